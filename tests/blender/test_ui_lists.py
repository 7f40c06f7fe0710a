"""Features and layers through `bpy.ops.glade`, `scene.glade` and the command line."""

import bpy
import numpy as np
import pytest
from artist import FINISHED, _no_traceback, _registered  # noqa: F401
from glades import empty_scene, with_key
from mathutils import Vector
from sessions import check_session

from glade.glade_addon.blender.meshes import read_values
from glade.glade_addon.errors import InputError
from glade.glade_addon.rebuild.handles import handles, read_handle
from glade.glade_addon.recipe import SECTIONS, load_recipe
from glade.glade_addon.render.scene_digest import scene_digest
from glade.glade_addon.scene import find_root, read_recipe
from glade.glade_addon.scene.lists import whole_recipe
from glade.glade_addon.ui.operators import presets

COURSE = [(-8, 1, 0), (0, 4, 3), (7, -2, 0)]


def stroke(points):
    return [{"name": "", "location": point, "pressure": 1} for point in points]


def create():
    scene = empty_scene()
    for name in SECTIONS:
        getattr(scene.glade, name).enabled = False
    scene.glade.terrain.resolution = 17
    bpy.ops.glade.create(preset="blank")
    return scene


def draw_some():
    bpy.ops.glade.add_feature(kind="path", points=stroke(COURSE))
    bpy.ops.glade.add_feature(kind="pond")
    bpy.ops.glade.add_layer(asset="rock")
    settings = bpy.context.scene.glade
    settings.features["Path"].width, settings.layers[0].density = 2.5, 0.01
    bpy.ops.glade.rebuild()


def lists():
    recipe = whole_recipe(bpy.context.scene, find_root(bpy.context.scene))
    return recipe.features, recipe.layers


@pytest.fixture
def scene():
    return create()


@pytest.fixture(autouse=True)
def _own_presets(tmp_path, monkeypatch):
    folder = type(presets.preset_folder("scene"))
    monkeypatch.setattr(presets, "preset_folder", lambda kind: folder(tmp_path / kind))


def test_a_feature_is_added_through_points_in_the_world_or_at_the_cursor(scene):
    root = find_root(scene)
    root.location, root.rotation_euler.z, root.scale = (5, 6, 7), 1, (2, 2, 2)
    assert bpy.ops.glade.add_feature(kind="path", points=stroke(COURSE)) == FINISHED
    path = bpy.context.active_object
    assert (path["glade_role"], path.parent, path.hide_render) == ("path", root, True)
    wanted = [(root.matrix_world.inverted() @ Vector(point))[:2] for point in COURSE]
    assert np.allclose(read_handle(root, path).splines[0].points, wanted, atol=0.001)

    scene.cursor.location = (9, -4, 0)
    for count, kind in enumerate(("path", "pond", "pond"), 2):
        bpy.ops.glade.add_feature(kind=kind)
        handle = bpy.context.active_object
        assert bpy.context.selected_objects == [handle]
        assert handle.matrix_world.translation[:2] == pytest.approx((9, -4), abs=0.02)
        assert len({obj["glade_feature"] for obj in handles(scene)}) == count
    bpy.ops.glade.remove_feature()
    assert scene.glade.features.keys() == ["Path", "Path.001", "Pond"]


@pytest.mark.parametrize(
    ("kind", "points", "message"),
    [
        ("path", COURSE[:1], "needs 2 or more"),
        ("pond", COURSE[:2], "needs 3 or more"),
        ("path", [(0, 0, 0), (np.nan, 1, 0)], "point 2"),
        ("path", [(-9000, 0, 0), (9000, 0, 0), (-9000, 5, 0)], "the most is"),
    ],
)
def test_bad_points_are_refused_and_leave_no_handle(scene, kind, points, message):
    with pytest.raises(RuntimeError, match=message):
        bpy.ops.glade.add_feature(kind=kind, points=stroke(points))
    assert not handles(scene)
    assert not bpy.data.curves.get(kind.title())


@pytest.mark.every_blender
def test_layers_are_read_and_written_by_a_recipes_keys(scene):
    for _ in range(2):
        bpy.ops.glade.add_layer(asset="rock")
    layers = scene.glade.layers
    assert [layer.name for layer in layers] == ["Rock", "Rock 2"]
    first, number = layers[0], layers[0].id
    first.name, first.density, first.slope = "Scree", -5, np.array([25, 60], np.float32)
    layers["Scree"].slope[1] = 70
    layers[-1].name = "Scree"
    scene.glade.active_layer.size = (2, 1.3)
    one, two = read_recipe(find_root(scene)).layers
    assert (one.id, one.name, one.density, one.slope) == (number, "Scree", 0, (25, 70))
    assert (two.name, two.size) == ("Scree 2", (2, 2))
    with pytest.raises(InputError, match="'Scree', slope: must be"):
        first.slope = (60, 25)
    with pytest.raises(AttributeError, match="Did you mean 'density'"):
        first.densty = 1
    with pytest.raises(RuntimeError, match="Did you mean 'fern'"):
        bpy.ops.glade.add_layer(asset="frn")
    scene.glade.active_layer.asset = "fern"
    assert [layer.asset for layer in layers] == ["rock", "fern"]
    bpy.ops.glade.remove_layer(name="Scree")
    assert scene.glade.layers.keys() == ["Scree 2"]
    layers.remove(0)
    assert not scene.glade.layers


@pytest.mark.every_blender
def test_the_lists_are_right_after_undo_copy_load_and_append(scene, tmp_path):
    draw_some()
    drawn = lists()
    bpy.ops.ed.undo_push()
    scene.glade.layers.clear()
    scene.glade.features.remove("Pond")
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert (lists(), len(bpy.context.scene.glade.layers)) == (drawn, 1)
    bpy.ops.wm.save_as_mainfile(filepath=(path := str(tmp_path / "drawn.blend")), copy=True)

    first = bpy.context.scene
    bpy.ops.scene.new(type="FULL_COPY")
    copy = bpy.context.scene
    copy.glade.layers[0].density, copy.glade.features[0].width = 0.02, 4
    bpy.ops.glade.rebuild()
    assert [each.glade.layers[0].density for each in (first, copy)] == [0.01, 0.02]
    assert [each.glade.features[0].width for each in (first, copy)] == [2.5, 4]
    assert [each.id for each in copy.glade.features] == [each.id for each in drawn[0]]

    bpy.ops.wm.open_mainfile(filepath=path)
    assert lists() == drawn
    scene = empty_scene()
    with bpy.data.libraries.load(path) as (_, appended):
        appended.collections = ["Glade"]
    scene.collection.children.link(appended.collections[0])
    assert (lists(), scene.glade.layers["Rock"].density) == (drawn, 0.01)


def test_a_saved_preset_keeps_what_was_drawn(scene, tmp_path):
    draw_some()
    pond = scene.glade.features["Pond"].handle
    scene.collection.objects.link(copy := pond.copy())
    copy.location.x += 9
    bpy.ops.glade.save_preset(kind="scene", name="Mine")
    drawn = lists()
    assert len({feature.id for feature in drawn[0]}) == 3

    path = tmp_path / "scene/Mine.toml"
    text = path.read_text("utf-8")
    path.write_text(text.replace("width = 2.5", "width = 4"), "utf-8")
    copy.location.y += 3
    bpy.ops.glade.load_preset(kind="scene", name="Mine")
    assert (len(scene.glade.features), scene.glade.features["Path"].width) == (3, 4)
    assert copy.location.y == 3

    path.write_text(text, "utf-8")
    scene = empty_scene()
    bpy.ops.glade.load_preset(kind="scene", name="Mine")
    assert scene.glade.layers["Rock"].density == 0.01
    bpy.ops.glade.create()
    assert lists() == drawn
    scene.glade.preset = "foliage_only"
    bpy.ops.glade.random_seed()
    assert lists() == drawn


def test_a_saved_preset_keeps_a_new_route_for_the_composed_path(scene):
    def land():
        return read_values(with_key(bpy.data.meshes, "terrain").attributes["path"].data, "value", 1)

    scene.glade.terrain.enabled = scene.glade.terrain.compose = True
    scene.glade.terrain.landform, scene.glade.terrain.resolution = "clearing", 65
    bpy.ops.glade.rebuild()
    composed, path = land(), with_key(bpy.data.objects, "path")
    assert lists() == ((), ())
    for point in path.data.splines[0].bezier_points:
        point.co.x += 3
    bpy.ops.glade.rebuild()
    bpy.ops.glade.save_preset(kind="scene", name="Mine")
    rerouted, saved = land(), lists()
    assert not np.array_equal(rerouted, composed)
    path.location.x += 1
    bpy.ops.glade.load_preset(kind="scene", name="Mine")
    assert (path.location.x, handles(scene)) == (1, [])

    scene = empty_scene()
    bpy.ops.glade.load_preset(kind="scene", name="Mine")
    bpy.ops.glade.create()
    assert (lists(), handles(scene)) == (saved, [])
    assert np.array_equal(land(), rerouted)


def test_a_thing_that_a_pond_made_shows_that_ponds_settings(scene):
    scene.glade.terrain.enabled = scene.glade.pond.enabled = scene.glade.terrain.compose = True
    scene.glade.terrain.landform, scene.glade.terrain.resolution = "clearing", 65
    scene.cursor.location = (-15, -15, 0)
    bpy.ops.glade.add_feature(kind="pond")
    drawn, composed = bpy.context.active_object, with_key(bpy.data.objects, "pond")
    for handle in (composed, drawn):
        made = [o for o in scene.objects if o.get("glade_made_by") == handle["glade_feature"]]
        bpy.context.view_layer.objects.active = made[0]
        assert [*scene.objects][scene.glade.feature_index] == handle
    scene.glade.active_feature.pond.depth = 2
    assert scene.glade.features[drawn.name].depth == 2


def test_a_render_starts_again_after_a_change_to_an_entry(scene):
    draw_some()
    seen = [scene_digest(scene)]
    scene.glade.features["Pond"].depth = 2
    seen.append(scene_digest(scene))
    scene.glade.layers[0].size = (1, 2)
    assert len({*seen, scene_digest(scene)}) == 3


def test_the_command_line_keeps_and_changes_a_files_lists(scene, run_build, tmp_path):
    draw_some()
    features, layers = lists()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "drawn.blend"), copy=True)
    options = "--seeds", "3,4", "--set", "feature.Path.width=4", "--out", tmp_path
    done = run_build("build", tmp_path / "drawn.blend", *options)
    assert done.returncode == 0, done.stdout + done.stderr
    saved = load_recipe(tmp_path / "seed_0004/recipe.toml")
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "seed_0004/glade.blend"))
    assert lists() == (saved.features, saved.layers) == (saved.features, layers)
    assert [each.splines for each in saved.features] == [each.splines for each in features]
    assert saved.features[0].settings.width == 4


SESSION = """
import bpy

import glade
from glade.glade_addon.recipe import SECTIONS
from glade.glade_addon.ui import feature_panels, layers_panel, rebuilds

bpy.context.preferences.view.show_splash = False
bpy.context.preferences.system.viewport_aa = "OFF"
panels, drawn = {feature_panels.GLADE_PT_features, layers_panel.GLADE_PT_layers}, set()
for panel in panels:
    panel.bl_options = set()
glade.register()
for panel in panels:
    panel.append(lambda self, context: drawn.add(type(self)))
window = bpy.context.window
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
sidebar = next(region for region in area.regions if region.type == "UI")


def press(*keys, **held):
    for key in keys:
        for value in ("PRESS", "RELEASE"):
            window.event_simulate(key, value, x=200, y=300, **held)
        yield


def redraw():
    drawn.clear()
    for panel in panels:
        bpy.context.window_manager.glade_page = panel.page
        area.tag_redraw()
        yield from until(lambda: panel in drawn)


def ids():
    return {feature.name: feature.handle["glade_feature"] for feature in settings().features}


def settings():
    return bpy.context.scene.glade


def built():
    return with_role("root")[0]["glade_built"].to_dict()


def session():
    area.spaces.active.show_region_ui = True
    yield from until(lambda: sidebar.active_panel_category != "UNSUPPORTED")
    sidebar.active_panel_category = "Glade"
    for name in SECTIONS:
        getattr(settings(), name).enabled = name in ("terrain", "pond")
    settings().terrain.resolution = 33
    bpy.ops.glade.create("EXEC_DEFAULT", True, preset="blank")
    yield from settle()
    bpy.ops.glade.add_layer("EXEC_DEFAULT", True, asset="rock")
    bpy.ops.glade.add_feature("EXEC_DEFAULT", True, kind="pond")
    yield from settle()
    yield from redraw()
    before = ids(), built()
    bpy.ops.glade.add_feature("EXEC_DEFAULT", True, kind="path")
    yield from settle()
    yield from redraw()
    yield from press("Z", ctrl=True)
    yield from settle()
    assert (ids(), built()) == before, "one undo takes a new feature back"

    window.event_simulate("MOUSEMOVE", "NOTHING", x=200, y=300)
    yield from press("D", shift=True)
    assert rebuilds.is_busy(), "no rebuild runs while a duplicate is being moved"
    yield from press("X", "NINE", "RET")
    yield from settle()
    assert len({*ids().values()}) == 2 and before[0].items() < ids().items()
    assert built() != before[1]

    before = built()
    yield from press("TAB", "A")
    with bpy.context.temp_override(window=window, area=area):
        bpy.ops.transform.translate(value=(0, 2, 0))
    yield from press("TAB")
    yield from settle()
    assert bpy.context.mode == "OBJECT" and built() != before, "leaving Edit mode rebuilds"
    assert not rebuilds.is_behind(bpy.context.scene)

    (name,) = ids().keys() - {bpy.context.active_object.name}
    settings().feature_index = bpy.context.scene.objects.find(name)
    settings().active_feature.pond.depth = 2
    assert settings().features[name].depth == 2
    bpy.context.active_object["glade_feature_settings"]["depth"] = "deep"
    yield from redraw()
    yield from settle()
    yield from press("ESC", "ESC")  # An open message would keep Blender from quitting.
"""


def test_the_panels_draw_and_blenders_own_tools_rebuild(run_interface):
    check_session(run_interface, SESSION, size=(800, 1000))
