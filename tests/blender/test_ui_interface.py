"""The Glade tab in the real interface, worked with a simulated mouse and keyboard."""

import pytest
from sessions import check_session

pytestmark = pytest.mark.every_blender

SESSION = """
import bpy

import glade
from glade.glade_addon.recipe.pages import PAGES
from glade.glade_addon.scene import cameras
from glade.glade_addon.ui import CLASSES, rebuilds

bpy.context.preferences.view.show_splash = False
bpy.context.preferences.view.show_tooltips = False
bpy.context.preferences.view.render_display_type = "NONE"
bpy.context.preferences.system.viewport_aa = "OFF"
drawn = set()
panels = [cls for cls in CLASSES if issubclass(cls, bpy.types.Panel)]
for panel in panels:
    panel.bl_options = set()  # Open, so that a fault in any of them prints a traceback.
glade.register()
for panel in panels:
    panel.append(lambda self, context: drawn.add(type(self)))

window = bpy.context.window
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
sidebar = next(region for region in area.regions if region.type == "UI")


def state():
    scene = bpy.context.scene
    turn = cameras(scene)["orbit"].parent.animation_data.drivers[0].driver.expression
    return scene.glade.seed, tuple(cameras(scene)["wide"].location), scene.render.fps, turn


def find_field(name):
    x, top = sidebar.x + sidebar.width // 2, sidebar.y + sidebar.height
    for y in range(top - 30, top - 200, -10):
        window.event_simulate("MOUSEMOVE", "NOTHING", x=x, y=y)
        yield
        with bpy.context.temp_override(window=window, area=area, region=sidebar):
            if bpy.context.property and bpy.context.property[1].endswith(name):
                return x, y
    raise LookupError(name)


def undo(redo=False):
    for value in ("PRESS", "RELEASE"):
        window.event_simulate("Z", value, x=200, y=300, ctrl=True, shift=redo)
    yield from settle()


def session():
    area.spaces.active.show_region_ui = True
    area.spaces.active.overlay.show_overlays = False
    yield from until(lambda: sidebar.active_panel_category != "UNSUPPORTED")
    sidebar.active_panel_category = "Glade"
    area.tag_redraw()
    yield from until(lambda: drawn)

    scene = bpy.context.scene
    scene.render.engine, scene.cycles.use_denoising, scene.cycles.samples = "CYCLES", False, 99
    scene.render.resolution_percentage, scene.glade.quality = 1, "draft"
    samples = []
    bpy.app.handlers.render_post.append(lambda *_: samples.append(scene.cycles.samples))
    assert bpy.ops.glade.render("INVOKE_DEFAULT") == {"RUNNING_MODAL"}
    yield from until(lambda: not window.modal_operators)
    assert (samples, scene.cycles.samples) == ([8], 99)

    settings = scene.glade
    settings.terrain.resolution, settings.grass.blades, settings.trees.enabled = 33, 2000, False
    bpy.ops.glade.create("EXEC_DEFAULT", True, preset="summer_day")
    for page in PAGES:
        bpy.context.window_manager.glade_page = page
        area.tag_redraw()
        yield from until(lambda: drawn >= {p for p in panels if getattr(p, "page", "") == page})
    assert drawn == set(panels)
    created = state()

    x, y = yield from find_field("seed")
    window.event_simulate("LEFTMOUSE", "PRESS", x=x, y=y)
    for step in range(8):
        window.event_simulate("MOUSEMOVE", "NOTHING", x=x + 8 * step, y=y)
    window.event_simulate("LEFTMOUSE", "RELEASE", x=x + 56, y=y)
    yield from settle()
    dragged = state()
    assert dragged[0] > 2 and dragged[1] != created[1], dragged

    yield from undo()
    assert state() == created, "one undo takes back the whole drag and its rebuild"
    yield from undo(redo=True)
    assert state() == dragged

    bpy.ops.wm.context_set_int("EXEC_DEFAULT", True, data_path="scene.render.fps", value=60)
    yield from settle()
    assert "/60" in state()[3] and bpy.context.scene.frame_end == 1200
    yield from undo()
    assert state() == dragged

    manager, camera = bpy.context.window_manager, cameras(bpy.context.scene)["tree"]
    camera.data.lens = 90
    bpy.data.objects.remove(cameras(bpy.context.scene)["meadow"])
    area.tag_redraw()
    yield from until(lambda: len(manager.glade_edits) == 2)
    rows = [(row.state, row.key, row.parts) for row in manager.glade_edits]
    assert rows == [("edited", "camera/tree", "Focal Length"), ("deleted", "camera/meadow", "")]
    manager.glade_edit = 0
    assert bpy.context.view_layer.objects.active == camera and camera.select_get()
    bpy.ops.glade.reset_part(kind="objects", key="camera/tree")
    area.tag_redraw()
    yield from until(lambda: len(manager.glade_edits) == 1)
    assert manager.glade_edit == -1, "the choice does not pass to the next row"

    view, rotation = area.spaces.active, area.spaces.active.region_3d.view_rotation.copy()
    bpy.ops.glade.preview()
    view.shading.type = "SOLID"  # Without a GPU, EEVEE would take minutes.
    yield from until(lambda: bpy.context.scene.frame_current > 2)
    bpy.ops.glade.preview()
    assert not window.screen.is_animation_playing and view.region_3d.view_rotation == rotation
"""


def test_panels_draw_and_a_drag_rebuilds_as_one_undo_step(run_interface):
    check_session(run_interface, SESSION)
