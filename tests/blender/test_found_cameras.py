"""The cameras that a landform starts with, and Find Cameras."""

from dataclasses import replace

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered  # noqa: F401
from glades import add_ball, change, empty_scene, look_from, small_recipe
from mathutils import Vector
from sight_checks import splitting_trunks, view_faults

from glade.glade_addon import scene as glade
from glade.glade_addon.recipe import SECTIONS
from glade.glade_addon.recipe.toml import with_table
from glade.glade_addon.systems.cameras.built_scenery import built_scenery
from glade.glade_addon.systems.cameras.kept_views import kept_views
from glade.glade_addon.systems.cameras.planned_views import open_views, planned_views
from glade.glade_addon.systems.layers.standing import woody_rows
from glade.glade_addon.systems.variations.charts import chart_of
from glade.glade_addon.ui.operators.variations import place_to_vary

FOUND = ["found_1", "found_2", "found_3", "found_4"]
BARE = {f"{name}__enabled": name in ("terrain", "timeline", "trees") for name in SECTIONS}
DRAWN = {
    "feature": [
        {"kind": "path", "points": [[-28, -20], [-5, -6], [8, 6]]},
        {"kind": "cottage", "at": [10, 11]},
        {"kind": "pond", "at": [-10, 12], "radius": 6},
    ],
    "layer": [{"name": "Firs", "asset": "conifer", "density": 0.012}],
}


def made(lists, **values):
    scene = empty_scene()
    glade.create(scene, with_table(small_recipe("blank", **BARE | values), lists, "The test"))
    return scene


def poses(scene, names):
    cameras = map(glade.cameras(scene).get, names)
    return [(*each.location, *each.rotation_euler, each.data.lens) for each in cameras]


def check_clear(scene, views):
    """Each camera is where its view says, and neither the scene's land nor its trees block it."""
    scenery, surface = built_scenery(glade.open_build(scene))
    land = next(obj for obj in scene.objects if obj.get("glade_role") == "terrain")
    for name, view in views.items():
        camera = glade.cameras(scene)[name]
        ahead = camera.rotation_euler.to_matrix() @ Vector((0, 0, -1))
        assert ahead.angle(Vector(view.looks_at - view.eye)) < 0.01
        assert view_faults(replace(view, eye=camera.location[:]), surface, scenery.bodies) == []
        assert not land.ray_cast(camera.location - Vector((0, 0, 1)), (0, 0, 1))[0]
    return scenery


def test_a_landform_starts_with_found_cameras_that_no_tree_blocks_and_no_edit_moves():
    thicket = {"layer": [{"name": "Thicket", "asset": "conifer", "density": 0.03}]}
    scene = made(thicket, terrain__landform="valley", terrain__compose=True, terrain__size=128.0)
    names = ["wide", "view_2", "view_3", "view_4"]
    assert scene.camera == glade.cameras(scene)["wide"]
    views = dict(zip(names, planned_views(glade.open_build(scene)), strict=True))
    bodies = check_clear(scene, views).bodies
    assert len(bodies) > 250
    assert not any(splitting_trunks(view, bodies) for view in views.values())
    build = glade.open_build(scene)
    seconds, trees = open_views(build)[len(views) :], woody_rows(build, "tree", lambda _: 0)
    bodies = bodies[np.isin(bodies[:, 0], trees[:, 0])]
    assert seconds
    for view in seconds:
        assert view_faults(view, lambda at: np.full(len(at), -1e3), bodies) == []
    before = poses(scene, names)
    change(scene, sky__hour=8.0, sky__turn=90.0)
    bpy.ops.glade.add_layer(asset="bush")
    assert poses(scene, names) == before


@pytest.mark.every_blender
def test_find_cameras_frames_what_was_drawn_and_spares_the_artists_cameras():
    scene = made(DRAWN)
    usual = poses(scene, ["wide"])
    assert bpy.ops.glade.find_cameras() == {"FINISHED"}
    views = kept_views(glade.open_build(scene))
    assert [*views] == FOUND
    assert scene.camera == glade.cameras(scene)["found_1"]
    assert {"cottage", "pond"} & {view.subject.name for view in views.values()}
    check_clear(scene, views)
    assert glade.edited_parts(scene) == ([], [])

    found = poses(scene, FOUND)
    change(scene, sky__hour=9.0, grass__enabled=True)
    assert poses(scene, FOUND) == found
    cameras, own = glade.cameras(scene), look_from(scene, (1, 2, 30), (0, 0, 0))
    cameras["found_1"].location.x += 1
    cameras["found_3"].data.lens = 80
    bpy.data.objects.remove(cameras["found_2"])
    spared = poses(scene, ["found_1", "found_3"])
    bpy.ops.glade.find_cameras()
    assert poses(scene, ["found_1", "found_3", "wide"]) == spared + usual
    assert scene.camera == own
    assert own.location[:] == (1, 2, 30)
    views = kept_views(glade.open_build(scene))
    check_clear(scene, {f"found_{n}": views[f"found_{n}"] for n in (2, 4, 5, 6)})


def test_find_cameras_works_on_blank_land_a_height_map_and_the_artists_own_ground(tmp_path):
    scene = made({})
    bpy.ops.glade.find_cameras()
    check_clear(scene, kept_views(glade.open_build(scene)))

    x, y = np.meshgrid(*[np.linspace(-3, 3, 33)] * 2)
    ((np.sin(2 * x) * np.cos(y) + 1) * 32000).astype("<u2").tofile(tmp_path / "hills.r16")
    change(scene, terrain__heightmap=str(tmp_path / "hills.r16"), terrain__heightmap_height=25.0)
    for camera in map(glade.cameras(scene).get, FOUND):
        surface = built_scenery(glade.open_build(scene))[1]
        assert camera.location.z > surface(np.array([camera.location[:2]]))[0] + 1
    bpy.ops.glade.find_cameras()
    check_clear(scene, kept_views(glade.open_build(scene)))

    change(scene, terrain__heightmap="")
    dome, tower = add_ball(scene, (0, 0, -32), 40, None), add_ball(scene, (14, 3, 9), 5, None)
    glade.find_root(scene)["own_ground"] = dome
    bpy.ops.glade.find_cameras()
    views = kept_views(glade.open_build(scene))
    assert len(views) == 4
    depsgraph = bpy.context.evaluated_depsgraph_get()
    for view in views.values():
        eye, way = Vector(view.eye), Vector(view.target) - Vector(view.eye)
        assert (eye - dome.location).length > 41
        assert (eye - tower.location).length > 6
        assert not scene.ray_cast(depsgraph, eye, way.normalized(), distance=0.3 * way.length)[0]


def test_find_cameras_needs_a_glade():
    empty_scene()
    with pytest.raises(RuntimeError, match="glade"):
        bpy.ops.glade.find_cameras()


def test_variations_reads_a_height_map_before_create_as_it_does_after(tmp_path):
    x, y = np.meshgrid(*[np.linspace(-3, 3, 33)] * 2)
    ((np.sin(2 * x) * np.cos(y) + 1) * 32000).astype("<u2").tofile(tmp_path / "hills.r16")
    settings = empty_scene().glade
    settings.preset, settings.terrain.heightmap = "blank", str(tmp_path / "hills.r16")
    settings.terrain.erosion, settings.terrain.resolution, settings.grass.enabled = 0.8, 33, False
    before = chart_of(*place_to_vary(bpy.context)).heights
    assert not bpy.data.images
    bpy.ops.glade.create()
    assert np.allclose(chart_of(*place_to_vary(bpy.context)).heights, before)
