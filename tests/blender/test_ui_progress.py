"""Long rebuilds in the real interface: their progress, and Esc."""

from sessions import check_session

SESSION = """
import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d

import glade
from glade.glade_addon.rebuild.ledger import KINDS
from glade.glade_addon.recipe import SECTIONS
from glade.glade_addon.scene import edited_parts, read_recipe
from glade.glade_addon.ui import progress, rebuilds

SEES_PROGRESS = True
bpy.context.preferences.view.show_splash = False
bpy.context.preferences.system.viewport_aa = "OFF"
glade.register()
window = bpy.context.window
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
region = next(region for region in area.regions if region.type == "WINDOW")
USUAL = progress.QUICK_SECONDS, progress.SLICE_SECONDS
ADVANCE = progress._advance
hook = [ADVANCE]
progress._advance = lambda: hook[0]()


def settings():
    return bpy.context.scene.glade


def press(key, place=(0, 0), **held):
    x, y = location_3d_to_region_2d(region, area.spaces.active.region_3d, (*place, 0))
    for kind, value in (("MOUSEMOVE", "NOTHING"), (key, "PRESS"), (key, "RELEASE")):
        window.event_simulate(kind, value, x=round(x) + region.x, y=round(y) + region.y, **held)
    yield


def rest():
    yield from settle()
    yield from until(lambda: not progress.is_running())
    yield from settle()


def state():
    scene, graph = bpy.context.scene, bpy.context.evaluated_depsgraph_get()
    roots = with_role("root")
    return {
        "data": {kind: sorted(getattr(bpy.data, kind).keys()) for kind in KINDS},
        "scene": (sorted(scene.keys()), scene.camera.name, scene.render.engine),
        "shapes": {
            obj.name: (
                np.round(obj.matrix_world, 4).tolist(),
                obj.type == "MESH" and sum(sum(v.co) for v in obj.data.vertices[:50]),
            )
            for obj in graph.objects
        },
        "recipe": roots and read_recipe(roots[0]),
        "features": [repr(feature) for feature in settings().features],
        "built": roots and roots[0]["glade_built"].to_dict(),
    }


def assert_is(before):
    now = state()
    assert now == before, [(now[key], before[key]) for key in now if now[key] != before[key]]
    assert not rebuilds.is_behind(bpy.context.scene)


def slowly():
    progress.QUICK_SECONDS, progress.SLICE_SECONDS = 0, (0, 0)


def escape(share=0.3):
    '''Press Esc once this share of the rebuild is done.'''
    pressed = []

    def advance():
        wait = ADVANCE()
        if not pressed and progress._jobs[0].progress.share >= share:
            pressed.extend(press("ESC"))
        return wait

    # A session's own timer might come too late.
    hook[0] = advance
    yield from until(lambda: pressed)
    yield from rest()
    progress.QUICK_SECONDS, progress.SLICE_SECONDS = USUAL


def invoke(operator, **options):
    with bpy.context.temp_override(window=window, area=area, region=region):
        operator("INVOKE_DEFAULT", True, **options)


def slide(group, name, value):
    setattr(group, name, value)
    bpy.ops.ed.undo_push(message=name)


def undo(**held):
    yield from press("Z", ctrl=True, **held)
    yield from rest()


def session():
    for name in SECTIONS:
        getattr(settings(), name).enabled = name in ("terrain", "pond", "grass", "sky")
    settings().terrain.resolution, settings().grass.blades = 33, 500
    view = area.spaces.active.region_3d
    view.view_location, view.view_distance, view.view_rotation = (0, 0, 0), 36, (1, 0.2, 0, 0)
    # Work that is in no undo step.
    bpy.data.objects["Cube"].location.z = 7
    yield from rest()
    empty = state()

    slowly()
    invoke(bpy.ops.glade.create, preset="blank")
    yield from until(progress.is_long)
    yield from press("DEL")
    yield from escape()
    assert_is(empty)
    assert settings().terrain.resolution == 33

    invoke(bpy.ops.glade.create, preset="blank")
    yield from rest()
    assert edited_parts(bpy.context.scene) == ([], [])
    assert bpy.ops.glade.rebuild() == {"FINISHED"} and not progress.is_running()
    yield from undo()
    assert_is(empty)
    yield from undo(shift=True)
    assert with_role("terrain")

    settings().layers.add("rock").density = 0.02
    bpy.ops.glade.add_feature("EXEC_DEFAULT", True, kind="path")
    assert with_role("path") and not progress.is_running(), "a script waits for its rebuild"
    yield from rest()
    bpy.data.objects["Cube"].location.x = 3
    bpy.ops.ed.undo_push(message="Move")
    yield from rest()
    before = state()

    slowly()
    slide(settings().terrain, "swell", settings().terrain.swell + 0.3)
    yield from escape()
    assert_is(before)
    yield from undo()
    assert bpy.data.objects["Cube"].location.x == 0, "undo takes back what came before"
    yield from undo(shift=True)
    assert_is(before)

    def recolour():
        with_role("root")[0]["look_meadow"] = 0.9, 0.1, 0.1
        with_role("root")[0].update_tag()

    def draw():
        with bpy.context.temp_override(window=window, area=area):
            bpy.ops.wm.tool_set_by_id(name="glade.draw")
        settings().drawing = "stream"
        yield
        before.update(state())
        for key, place in (("LEFTMOUSE", (5, -6)), ("LEFTMOUSE", (6, 5)), ("RET", (6, 5))):
            yield from press(key, place)

    for change in (
        lambda: slide(settings(), "preset", "summer_day"),
        lambda: setattr(settings(), "seed", 77),
        lambda: slide(settings().features[0], "width", 3),
        lambda: slide(settings().layers[0], "density", 0.05),
        recolour,
        lambda: invoke(bpy.ops.glade.add_layer, asset="fern"),
        lambda: slide(settings().new_layer, "rocks", "pebbles"),
        lambda: invoke(bpy.ops.glade.random_seed),
        draw,
    ):
        slowly()
        yield from change() or ()
        yield from escape(0.1)
        assert_is(before)

    # The artist's own edit stays, and the glade waits.
    slowly()
    with_role("path")[0].location.y += 4
    yield from escape(0.1)
    assert with_role("path")[0].location.y == 4 and state()["built"] == before["built"]
    assert rebuilds.refusal(bpy.context.scene) == rebuilds.STOPPED
    invoke(bpy.ops.glade.rebuild)
    yield from rest()
    assert not rebuilds.refusal(bpy.context.scene) and not rebuilds.is_behind(bpy.context.scene)

    bpy.context.preferences.edit.use_global_undo = False
    before = state()
    slowly()
    settings().seed = 78
    yield from escape()
    assert_is(before)
"""


def test_esc_leaves_the_scene_its_settings_and_its_history_as_they_were(run_interface):
    check_session(run_interface, SESSION, size=(640, 400))
