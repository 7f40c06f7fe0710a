"""From Blender's default file to a first picture, with nothing to delete or to look for."""

from itertools import product

import bpy
import numpy as np
import pytest
from artist import FINISHED, _no_traceback, _registered, drawn, state_of  # noqa: F401
from glades import with_role
from mathutils import Vector

from glade.glade_addon.blender.compat import SOLID_SHOWS_ATTRIBUTES
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.recipe import SECTIONS, load_preset
from glade.glade_addon.scene import cameras, find_root
from glade.glade_addon.scene.startup_objects import startup_objects
from glade.glade_addon.ui import rebuilds
from glade.glade_addon.ui.land_edge import land_edge
from glade.glade_addon.ui.section_panels import is_idle
from glade.glade_addon.ui.viewport import find_view


@pytest.fixture
def scene():
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    return bpy.context.scene


def create(**ticks):
    settings = bpy.context.scene.glade
    for name in set(SECTIONS) - {"look", "timeline", "terrain"}:
        getattr(settings, name).enabled = False
    settings.terrain.resolution = 17
    assert bpy.ops.glade.create(preset="blank", **ticks) == FINISHED


@pytest.mark.every_blender
def test_the_default_cube_and_light_are_hidden_on_request_until_the_glade_is_removed(scene):
    before, view = state_of(scene.objects), find_view(bpy.context)
    distance = view.region_3d.view_distance
    create()
    assert {"Cube", "Light"} <= drawn(scene)
    assert (view.region_3d.view_distance, view.shading.color_type) == (distance, "MATERIAL")
    create(hide_startup=True)
    assert drawn(scene) & {"Cube", "Light", "Camera"} == {"Camera"}
    assert not rebuilds.is_behind(scene)
    bpy.ops.glade.remove()
    assert state_of(scene.objects) == before
    assert scene.objects["Cube"].visible_get()


def test_a_cube_or_a_light_that_the_artist_has_touched_is_theirs(scene):
    changes = {
        lambda cube, _: setattr(cube.location, "z", 1): {"Light"},
        lambda cube, _: setattr(cube.data.vertices[0].co, "x", 2): {"Light"},
        lambda cube, _: cube.modifiers.new("Bevel", "BEVEL"): {"Light"},
        lambda cube, _: cube.keyframe_insert("location"): {"Light"},
        lambda _, light: setattr(light.data, "energy", 50): {"Cube"},
        lambda _, light: setattr(light.data, "type", "SUN"): {"Cube"},
        lambda cube, light: setattr(light, "parent", cube): set(),
        lambda cube, _: setattr(cube, "name", "Würfel"): {"Würfel", "Light"},
    }
    for change, left in changes.items():
        bpy.ops.wm.read_homefile(use_factory_startup=True)
        change(bpy.data.objects["Cube"], bpy.data.objects["Light"])
        assert {obj.name for obj in startup_objects(bpy.context.scene)} == left


def sees_all_the_land(scene, view):
    eye, half = view.region_3d, scene.glade.terrain.size / 2
    position = eye.view_location + eye.view_rotation @ Vector((0, 0, eye.view_distance))
    for x, y in product((-half, half), repeat=2):
        corner = find_root(scene).matrix_world @ Vector((x, y, 0))
        across, up, back = eye.view_rotation.inverted() @ (corner - position)
        # Blender's 50 mm view sees 0.72 to each side, and as far up in a square area.
        if max(abs(across), abs(up)) > -back * 0.8 or not view.clip_start < -back < view.clip_end:
            return False
    return True


@pytest.mark.every_blender
def test_create_and_overview_show_the_whole_land(scene):
    view = find_view(bpy.context)
    create(show_land=True)
    assert sees_all_the_land(scene, view)
    assert (view.shading.color_type == "VERTEX") == SOLID_SHOWS_ATTRIBUTES
    assert (view.shading.studio_light, view.shading.show_object_outline) == ("paint.sl", False)

    root = find_root(scene)
    root.location, root.rotation_euler.z, root.scale = (900, 0, 50), 2, (200, 200, 200)
    bpy.context.view_layer.update()
    assert not sees_all_the_land(scene, view)
    assert bpy.ops.glade.overview() == FINISHED
    assert sees_all_the_land(scene, view)


def test_the_draw_tool_traces_the_edge_of_the_land(scene):
    create()
    root = find_root(scene)
    root.location, root.scale = (100, 0, 7), (2, 2, 2)
    edge = land_edge(root, bpy.context.evaluated_depsgraph_get(), with_role(scene, "terrain"))
    edge = (edge - (100, 0, 7)) / 2
    assert np.abs(edge[:, :2]).max(axis=1) == pytest.approx(30, abs=0.2)
    assert np.linalg.norm(np.diff(edge, axis=0), axis=1).sum() == pytest.approx(240, abs=2)
    assert np.abs(edge[:, 2]).max() < 1


def test_a_camera_that_is_chosen_in_a_view_shows_in_it(scene):
    create()
    area = next(area for area in bpy.context.screen.areas if area.type == "VIEW_3D")
    with bpy.context.temp_override(area=area):
        bpy.ops.glade.use_camera(camera="wide")
    assert area.spaces.active.region_3d.view_perspective == "CAMERA"


@pytest.mark.every_blender
def test_a_new_scene_holds_another_place_of_the_same_film(scene):
    scene.render.fps, scene.render.resolution_x = 30, 1234
    create()
    before = state_of(scene.objects)
    assert bpy.ops.glade.new_scene() == FINISHED
    other = bpy.context.scene
    assert (other.render.fps, other.render.resolution_x, len(other.objects)) == (30, 1234, 0)
    create()
    assert other.camera == cameras(other)["wide"] != scene.camera
    assert state_of(scene.objects) == before


def test_settings_of_another_kind_of_land_are_grey(scene):
    keys = ("terrain.size", "terrain.staging", "terrain.erosion")
    assert [is_idle(scene, key) for key in keys] == [False, False, True]
    scene.glade.terrain.landform, scene.glade.terrain.heightmap = "valley", "/map.tif"
    assert [is_idle(scene, key) for key in keys] == [False, True, False]


@pytest.mark.parametrize(
    "name", ["river_valley", "old_forest", "harvest_fields", "sea_cliffs", "alpine_lake"]
)
def test_a_height_map_is_not_flat_on_any_land(name):
    terrain = load_preset(name)[Terrain]
    assert 0.05 < terrain.heightmap_height / terrain.size < 0.3
