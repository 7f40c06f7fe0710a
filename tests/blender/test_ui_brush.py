"""The brush and the Plant tool in the real interface, worked with a simulated mouse."""

import pytest
from sessions import check_session

pytestmark = pytest.mark.every_blender

SESSION = """
import bpy
from mathutils import Quaternion

import glade
from glade.glade_addon.rebuild.ledger import KINDS
from glade.glade_addon.ui import rebuilds, tools

bpy.context.preferences.view.show_splash = False
bpy.context.preferences.system.viewport_aa = "OFF"
glade.register()
rings = []
draw_ring = tools.draw_ring
tools.draw_ring = lambda *given: (draw_ring(*given), rings.append(1))


def window():
    return bpy.context.window_manager.windows[0]


def area():
    return next(area for area in window().screen.areas if area.type == "VIEW_3D")


def event(kind, value, x=0, y=0, **keys):
    middle = area().x + area().width // 2, area().y + area().height // 2
    window().event_simulate(kind, value, x=middle[0] + x, y=middle[1] + y, **keys)


def tap(key, **keys):
    event(key, "PRESS", **keys)
    event(key, "RELEASE", **keys)
    yield from settle()


def drag(y, release=True, **keys):
    event("MOUSEMOVE", "NOTHING", -60, y)
    event("LEFTMOUSE", "PRESS", -60, y, **keys)
    for x in (-20, 20, 60):
        event("MOUSEMOVE", "NOTHING", x, y, **keys)
        yield
    yield
    if release:
        event("LEFTMOUSE", "RELEASE", 60, y, **keys)
        yield from settle()


def blades():
    depsgraph = bpy.context.evaluated_depsgraph_get()
    return sum(len(obj.evaluated_get(depsgraph).data.vertices) for obj in with_role("grass")) // 7


def heights():
    return round(sum(vertex.co.z for vertex in with_role("terrain")[0].data.vertices), 2)


def census():
    return [getattr(bpy.data, kind).keys() for kind in KINDS]


def hold(tool):
    with bpy.context.temp_override(window=window(), area=area()):
        bpy.ops.wm.tool_set_by_id(name=tool)


def on_the_cube():
    view = area().spaces.active.region_3d
    view.view_rotation, view.view_distance = Quaternion(), 10
    area().spaces.active.overlay.show_overlays = False
    bpy.data.objects["Cube"].scale = (4, 4, 0.2)
    bpy.ops.ed.undo_push(message="Ready")
    hold("glade.brush")
    yield from settle()

    yield from drag(0, release=False)
    assert blades() > 100, "grass appears while the stroke is drawn"
    yield from tap("ESC")
    event("LEFTMOUSE", "RELEASE")
    assert len(bpy.context.scene.objects) == 3, "not even the glade is left"
    assert window().workspace.tools.from_space_view3d_mode("OBJECT").idname == "glade.brush"

    yield from drag(0)
    first = blades()
    yield from drag(60)
    second = blades()
    yield from drag(0, ctrl=True)
    assert blades() < second - 0.6 * first < second and rings, (first, second, blades(), rings)
    for redo, wanted in ((False, second), (False, first), (False, 0), (True, first)):
        yield from tap("Z", ctrl=True, shift=redo)
        assert blades() == wanted, (blades(), wanted)
    yield from drag(0, release=False, ctrl=True)
    yield from tap("ESC")
    event("LEFTMOUSE", "RELEASE")
    assert blades() == first

    for setting, keys in (("radius", {}), ("strength", {"shift": True})):
        before = getattr(bpy.context.scene.glade.brush, setting)
        event("MOUSEMOVE", "NOTHING")
        yield from tap("F", **keys)
        event("MOUSEMOVE", "NOTHING", 60)
        yield from tap("LEFTMOUSE", x=60)
        assert getattr(bpy.context.scene.glade.brush, setting) > 1.15 * before
    yield from tap("WHEELDOWNMOUSE")
    assert view.view_distance > 10 and blades() == first


def on_a_glade():
    settings = bpy.context.scene.glade
    settings.terrain.enabled, settings.terrain.resolution, settings.grass.blades = True, 65, 6000
    settings.flowers.count = 0
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    area().spaces.active.region_3d.view_distance = 25
    yield from settle()
    grown, flat = blades(), heights()
    settings.brush.mode, settings.brush.radius = "erase", 3
    yield from drag(-80)
    assert blades() < grown - 200
    yield from tap("Z", ctrl=True)
    assert blades() == grown

    bpy.context.scene.glade.brush.layer = "terrain"
    yield from drag(-80, release=False)
    assert heights() > flat + 1
    yield from tap("ESC")
    event("LEFTMOUSE", "RELEASE")
    assert heights() == flat
    yield from drag(-80)
    raised = heights()
    for redo, wanted in ((False, flat), (True, raised)):
        yield from tap("Z", ctrl=True, shift=redo)
        assert heights() == wanted

    bpy.context.scene.glade.brush.layer, bpy.context.scene.glade.brush.mode = "flowers", "add"
    before = census()
    yield from drag(-80, release=False)
    assert census() != before
    yield from tap("ESC")
    event("LEFTMOUSE", "RELEASE")
    assert census() == before, "an undo would crash on data that is in no step"

    hold("glade.plant")
    yield from tap("LEFTMOUSE", x=40)
    assert with_role("tree") == [bpy.context.view_layer.objects.active]
    yield from tap("Z", ctrl=True)
    assert not with_role("tree")
    bpy.ops.glade.remove("EXEC_DEFAULT", True)
    yield from tap("Z", ctrl=True)
    assert heights() == raised


def interrupted():
    hold("glade.brush")
    for interruption in (
        lambda: bpy.ops.ed.undo(),
        lambda: bpy.data.batch_remove(with_role("terrain") + with_role("grass")),
        lambda: bpy.ops.wm.read_homefile(load_ui=False),
    ):
        brush = bpy.context.scene.glade.brush
        brush.layer, brush.mode, brush.radius = "grass", "add", 0.5
        yield from drag(0, release=False)
        assert window().modal_operators
        interruption()
        event("MOUSEMOVE", "NOTHING", 30, 30)
        event("LEFTMOUSE", "RELEASE", 30, 30)
        yield from settle()
        assert not window().modal_operators
        if bpy.context.scene.glade.terrain.enabled and not with_role("terrain"):
            bpy.ops.mesh.primitive_plane_add(size=30)
    hold("glade.brush")
    glade.unregister()
    event("MOUSEMOVE", "NOTHING", 10)
    yield from tap("LEFTMOUSE")


def session():
    for part in (on_the_cube, on_a_glade, interrupted):
        yield from part()
"""


def test_strokes_paint_erase_sculpt_undo_redo_cancel_and_survive_interruptions(run_interface):
    check_session(run_interface, SESSION)
