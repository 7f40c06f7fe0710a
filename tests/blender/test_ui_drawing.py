"""The Draw tool with a simulated mouse, Make Feature, and the styles of crossings."""

import bpy
import pytest
from artist import FINISHED, _no_traceback, _registered  # noqa: F401
from glades import empty_scene
from sessions import check_session

from glade.glade_addon.rebuild.handles import handles, read_handle
from glade.glade_addon.recipe import SECTIONS
from glade.glade_addon.scene import find_root
from glade.glade_addon.systems.features.notes import noted_crossings


@pytest.fixture
def scene():
    scene = empty_scene()
    for name in SECTIONS:
        getattr(scene.glade, name).enabled = name in ("terrain", "pond")
    scene.glade.terrain.resolution = 33
    bpy.ops.glade.create(preset="blank")
    return scene


def with_role(role):
    return [obj for obj in bpy.context.scene.objects if obj.get("glade_role") == role]


def add(kind, *points):
    stroke = [{"name": "", "location": (*point, 0), "pressure": 1} for point in points]
    bpy.ops.glade.add_feature(kind=kind, points=stroke)
    return bpy.context.active_object


def state_of(curve):
    points = [point.co[:] for point in curve.data.splines[0].bezier_points]
    held = curve.parent, curve.users_collection, curve.data.dimensions, curve.hide_render
    return points, curve.matrix_world.copy(), held, [*curve.keys()]


@pytest.mark.parametrize("kind", ["pond", "path"])
@pytest.mark.parametrize("way_back", ["release_curve", "remove_feature", "remove"])
def test_a_curve_is_made_a_feature_and_given_back_unharmed(scene, kind, way_back):
    bpy.ops.curve.primitive_bezier_circle_add(radius=4, location=(3, 2, 5), rotation=(0, 0, 1))
    curve = bpy.context.active_object
    curve["mine"] = 1
    before = state_of(curve)
    assert bpy.ops.glade.make_feature(kind=kind) == FINISHED
    line = read_handle(find_root(scene), curve).lines[0]
    assert line[:, :2].mean(axis=0) == pytest.approx((3, 2), abs=0.1)
    assert scene.glade.features[curve.name].kind == kind
    getattr(bpy.ops.glade, way_back)()
    bpy.context.view_layer.update()
    assert state_of(curve) == before
    assert not [obj for obj in scene.objects if "glade_made_by" in obj]


def test_a_curve_that_would_make_nothing_is_refused(scene):
    bpy.ops.curve.primitive_nurbs_path_add()
    with pytest.raises(RuntimeError, match="three points that are not in a line"):
        bpy.ops.glade.make_feature(kind="pond")
    assert not handles(scene)


def test_a_crossing_is_restyled_taken_away_and_brought_back(scene):
    add("stream", (0, -9), (0, 9))
    path, root = add("path", (-8, 0), (8, 0)), find_root(scene)
    (bridge,) = with_role("bridge")
    name = bridge["glade_crossing"]
    add("path", (-20, 20), (-15, 20))
    assert noted_crossings(root, path) == [name]
    bpy.context.view_layer.objects.active = bridge
    assert [*scene.objects][scene.glade.feature_index] == path
    with pytest.raises(RuntimeError, match="must be one of"):
        bpy.ops.glade.style_crossing(style="rope")
    bpy.ops.glade.style_crossing(style="none")
    assert (with_role("bridge"), bpy.context.active_object) == ([], path)
    bpy.ops.glade.style_crossing(name=name, style="auto")
    assert len(with_role("bridge")) == 1
    path.location.x += 15
    bpy.ops.glade.rebuild()
    assert noted_crossings(root, path) == []


SESSION = """
import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d

import glade
from glade.glade_addon.recipe import SECTIONS
from glade.glade_addon.ui import rebuilds, sketches

bpy.context.preferences.view.show_splash = False
bpy.context.preferences.view.smooth_view = 0
bpy.context.preferences.system.viewport_aa = "OFF"
glade.register()
window = bpy.context.window
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
region = next(region for region in area.regions if region.type == "WINDOW")
view = area.spaces.active.region_3d


def send(kind, value, place, **held):
    x, y = location_3d_to_region_2d(region, view, (*place, 0)[:3])
    window.event_simulate(kind, value, x=round(x) + region.x, y=round(y) + region.y, **held)


def press(key, place=(0, 0), **held):
    send("MOUSEMOVE", "NOTHING", place)
    for value in ("PRESS", "RELEASE"):
        send(key, value, place, **held)
    yield
    yield


def click(*places):
    for place in places:
        yield from press("LEFTMOUSE", place)


def drag(places, release=True):
    send("MOUSEMOVE", "NOTHING", places[0])
    send("LEFTMOUSE", "PRESS", places[0])
    for place in places[1:]:
        send("MOUSEMOVE", "NOTHING", place)
    if release:
        send("LEFTMOUSE", "RELEASE", places[-1])
    yield from settle()


def settings():
    return bpy.context.scene.glade


def state():
    return sorted(bpy.context.scene.objects.keys()), with_role("root")[0]["glade_built"].to_dict()


def drawn(kind):
    (handle,) = with_role(kind)
    (spline,) = handle.data.splines
    places = [(handle.matrix_world @ point.co)[:2] for point in spline.bezier_points]
    return np.array(places), spline.use_cyclic_u


def session():
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    for name in SECTIONS:
        getattr(settings(), name).enabled = name in ("terrain", "pond")
    settings().terrain.resolution = 65
    bpy.ops.glade.create("EXEC_DEFAULT", True, preset="blank")
    view.view_location, view.view_distance = (0, 0, 0), 36
    view.view_rotation = (0.966, 0.259, 0, 0)
    with bpy.context.temp_override(window=window, area=area):
        bpy.ops.wm.tool_set_by_id(name="glade.draw")
    yield from settle()
    blank = state()

    settings().drawing, settings().next_feature.stream.width = "stream", 3
    wave = [(2 * np.sin(y / 3), y) for y in np.linspace(-8, 9, 40)]
    yield from drag(wave, release=False)
    (edge,) = sketches.in_hand[0].edges
    assert np.ptp(edge[:, 0]) > 6.5, "the outline is as wide as the stream will be"
    yield from press("ESC")
    send("LEFTMOUSE", "RELEASE", (0, 0))
    yield from settle()
    assert state() == blank and not sketches.in_hand

    yield from drag(wave)
    points, closed = drawn("stream")
    assert 3 <= len(points) <= 7 and not closed, points
    assert np.abs(points[:, 0] - 2 * np.sin(points[:, 1] / 3)).max() < 0.3
    assert settings().features["Stream"].width == 3 and len(with_role("water")) == 1
    watered = state()

    settings().drawing = "path"
    yield from click((-8, -1), (-4, 6))
    yield from press("BACK_SPACE")
    yield from press("WHEELDOWNMOUSE")
    assert view.view_distance > 36, "the view can be moved meanwhile"
    yield from click((-4, 0), (8, 1), (8, 1))
    yield from settle()
    assert np.abs(drawn("path")[0] - [(-8, -1), (-4, 0), (8, 1)]).max() < 0.3
    (bridge,) = with_role("bridge")
    assert bridge["glade_made_by"] == settings().features["Path"].id
    assert area.spaces.active.shading.color_type == "MATERIAL", "the view is left alone"
    assert not any(getattr(a.spaces.active, "filter_text", "") for a in window.screen.areas)
    if bpy.app.version >= (5, 2):
        bpy.ops.glade.true_colours()
        assert area.spaces.active.shading.color_type == "VERTEX"

    for wanted in (watered, blank):
        yield from press("Z", ctrl=True)
        yield from settle()
        assert state() == wanted, "one undo takes back a stroke and all that followed from it"

    settings().drawing = "fence"
    yield from click((-8, -4), (-3, -4), (-5, 3), (-8, -4))
    settings().drawing = "pond"
    yield from click((3, -4), (8, -4), (5, 3))
    yield from press("RET")
    settings().drawing = "cottage"
    yield from click((0, 8))
    yield from settle()
    assert drawn("fence")[1] and drawn("pond")[1]
    assert np.allclose(with_role("cottage")[0].location[:2], (0, 8), atol=0.3)

    settings().features.clear()
    bpy.ops.mesh.primitive_plane_add(size=50, location=(0, 0, 4))
    with_role("root")[0]["own_ground"] = bpy.context.active_object
    bpy.ops.glade.rebuild()
    settings().drawing = "path"
    yield from drag([(x, 2, 4) for x in range(-6, 7, 2)])
    assert np.abs(drawn("path")[0] - [(-6, 2), (6, 2)]).max() < 0.3, "on the artist's own ground"
"""


@pytest.mark.every_blender
def test_a_stream_and_a_path_are_drawn_with_the_mouse_and_undone(run_interface):
    check_session(run_interface, SESSION)
