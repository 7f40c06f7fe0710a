"""Runs a script's generator `session()` in the real interface, one step between redraws.

The script imports `bpy` and Glade's `rebuilds`, and may use the functions below. It waits while a
rebuild runs, unless it sets SEES_PROGRESS.
"""

_RUNNER = '''
import time
import traceback


def until(condition):
    give_up = time.monotonic() + 600  # Only there to end a session that hangs.
    yield
    while not condition():
        assert time.monotonic() < give_up
        yield


def settle():
    timers = rebuilds._rebuild_waiting, rebuilds._undo, rebuilds._redo
    yield
    yield
    yield from until(lambda: not any(map(bpy.app.timers.is_registered, timers)))


def with_role(role):
    return [obj for obj in bpy.context.scene.objects if obj.get("glade_role") == role]


def hide_meshes():
    """For a session that neither clicks nor sees them: without a GPU, each redraw would be slow."""
    for area in bpy.context.window_manager.windows[0].screen.areas:
        if area.type == "VIEW_3D":
            area.spaces.active.show_object_viewport_mesh = False


def advance(steps=session()):
    if rebuilds.progress.is_running() and not globals().get("SEES_PROGRESS"):
        return 0.03
    try:
        next(steps)
        return 0.03
    except StopIteration:
        print("The session ended well")
    except Exception:
        traceback.print_exc()
    bpy.ops.wm.quit_blender()


bpy.app.timers.register(advance, persistent=True)
'''


def check_session(run_interface, source, size=(800, 600), **options):
    # A session draws many frames with a few shaders, so here it pays to optimise them.
    options["environment"] = {"GALLIVM_PERF": ""}
    done = run_interface(source + _RUNNER, "--window-geometry", 0, 0, *size, **options)
    output = done.stdout + done.stderr
    assert "The session ended well" in output, output
    assert done.returncode == 0
    for complaint in ("Traceback", "property not found", "unknown operator"):
        assert complaint not in output, output
