"""The clearing's rocks, logs, ferns and toadstools, each of which is an object to pick."""

from collections import Counter

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered, drawn  # noqa: F401
from bpy_extras.object_utils import world_to_camera_view
from exports import exported, nearest, tiny
from glades import change, ground_height, only, with_role, world_points

from glade.glade_addon import scene as glade
from glade.glade_addon.systems.dressing.settings import BORDER_PLANTS


@pytest.fixture
def scene():
    return only("terrain", "pond", "dressing", "trees", trees__leaf_density=0.1)


def copies(scene, layer="Rocks"):
    shown = drawn(scene)
    return [o for o in with_role(scene, "prop") if o["glade_layer"] == layer and o.name in shown]


def places(scene):
    return {obj["glade_key"]: obj.location[:2] for obj in with_role(scene, "prop")}


@pytest.mark.every_blender
def test_each_copy_is_an_object_that_a_click_finds_and_they_share_a_few_meshes(scene):
    counts = Counter(obj["glade_layer"] for obj in with_role(scene, "prop"))
    assert counts == {"Rocks": 9, "Logs": 3, "Ferns": 44, "Toadstools": 7}
    assert len({obj.data for obj in with_role(scene, "prop")}) <= 8
    depsgraph = bpy.context.evaluated_depsgraph_get()
    for rock in copies(scene):
        x, y, z = rock.location
        assert z == pytest.approx(ground_height(scene, x, y), abs=2e-3)
        assert scene.ray_cast(depsgraph, (x, y, z + 2), (0, 0, -1))[4] == rock
    assert glade.edited_parts(scene) == ([], [])


def test_a_moved_copy_follows_the_ground_and_a_deleted_one_stays_gone(scene):
    moved, gone = copies(scene)[:2]
    before, key = places(scene), gone["glade_key"]
    moved.location.xy = 20, -21
    bpy.data.objects.remove(gone)
    change(scene, terrain__relief=6.0, dressing__rocks=12)
    del before[key], before[moved["glade_key"]]
    assert key not in places(scene)
    assert before.items() <= places(scene).items()
    for seed in (1, 2):
        change(scene, seed=seed)
        assert moved in copies(scene)
        assert moved.location[:] == pytest.approx(
            (20, -21, ground_height(scene, 20, -21)), abs=2e-3
        )
    for is_on in (False, True):
        change(scene, dressing__enabled=is_on)
        assert (moved in copies(scene)) == is_on


def test_a_duplicate_is_the_artists_and_follows_the_ground(scene):
    mine = copies(scene)[0].copy()
    scene.collection.objects.link(mine)
    mine.location.xy = 20, -21
    change(scene, terrain__relief=6.0, dressing__enabled=False)
    assert copies(scene) == [mine]
    assert mine.location.z == pytest.approx(ground_height(scene, 20, -21), abs=2e-3)


def test_an_edit_of_a_shared_mesh_outlasts_a_seed_and_a_switch_and_doubles_no_copy(scene):
    copies(scene, "Ferns")[0].data.vertices[0].co.z = 5
    change(scene, dressing__enabled=False)
    change(scene, dressing__enabled=True, seed=2, dressing__ferns=10)
    change(scene, seed=3)
    assert [fern.data.vertices[0].co.z for fern in copies(scene, "Ferns")] == [5] * 10


def test_a_drawn_feature_takes_away_only_what_it_covers(scene):
    before = places(scene)
    centre = np.array(copies(scene, "Ferns")[0].location.xy)
    bpy.ops.glade.add_feature(
        kind="pond", points=[{"name": "", "location": (*centre, 0), "pressure": 1}]
    )
    after = places(scene)
    assert after.items() < before.items()
    assert min(np.hypot(*(centre - each)) for each in after.values()) > 2.5
    assert max(np.hypot(*(centre - before[key])) for key in before.keys() - after.keys()) < 6


def test_a_border_frames_the_first_shot_and_leaves_its_middle_open():
    scene = only("terrain", "dressing", dressing__border=70, timeline__shot="path")
    sizes = set()
    for plant in BORDER_PLANTS:
        change(scene, dressing__border_plant=plant)
        sizes.add(len(copies(scene, "Border")[0].data.vertices))
    assert len(sizes) == len(BORDER_PLANTS)
    bpy.context.view_layer.update()
    feet = [obj.location for obj in copies(scene, "Border")]
    across, _, ahead = np.array([world_to_camera_view(scene, scene.camera, at) for at in feet]).T
    near = across[(ahead > 0) & (ahead < 6) & (across > 0) & (across < 1)]
    assert (len(feet), len(near) > 3) == (70, True)
    assert np.abs(near - 0.5).min() > 0.15


def test_land_that_is_not_composed_has_no_dressing(scene):
    change(scene, terrain__compose=False)
    assert not with_role(scene, "prop")


def test_each_copy_is_a_node_in_the_glb_but_for_a_headset_they_are_merged(tmp_path):
    scene = tiny("terrain", "dressing", terrain__resolution=33)
    rocks, count = np.vstack([*map(world_points, copies(scene))]), len(with_role(scene, "prop"))
    desktop, quest = (exported(scene, tmp_path / name, name) for name in ("desktop", "quest"))
    assert (len(desktop.glb.with_role("prop")), len(quest.glb.with_role("prop"))) == (count, 1)
    merged = quest.glb.named("Dressing")
    parts = [quest.glb.posed(merged, n)[0] for n in range(len(quest.glb.primitives(merged)))]
    assert nearest(rocks, np.vstack(parts))[1] < 1e-3
    runs = desktop.played.with_role("objects", "prop")
    assert len(runs) <= 8
    # The runtime's models are rounded to a millimetre along each axis, and then scaled.
    assert nearest(rocks, np.vstack([desktop.played.object_points(r, 1) for r in runs]))[1] < 2e-3
