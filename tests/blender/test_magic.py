"""The fairy's home, the circle, glowing life, set dressing and the finishes."""

import bpy
import numpy as np
import pytest
from glades import (
    change,
    differing,
    evaluated,
    ground_height,
    look_from,
    only,
    render,
    with_key,
    with_role,
    world_points,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon import scene as glade
from glade.glade_addon.geometry.maths import distance
from glade.glade_addon.rebuild.root import new_root
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.systems.build import Build
from glade.glade_addon.systems.dressing import layers as dressing
from glade.glade_addon.systems.terrain.composition import composition_of
from glade.glade_addon.systems.trees.planned import tree_sites

MAGIC = {"magic__circle": True, "magic__mushrooms": 6, "magic__flowers": 4}
DRESSED = (dressing.ROCKS, dressing.LOGS, dressing.FERNS, dressing.TOADSTOOLS, dressing.MUSHROOMS)


@settings(max_examples=12)
@given(st.integers(0, 2**31 - 1))
def test_any_seed_keeps_its_landmarks_apart_and_its_cameras_free(seed):
    recipe = load_preset("fairy_night").changed({"seed": seed, "terrain.resolution": 33})
    build = Build(bpy.context.scene, new_root(), recipe)
    composition, habitats = composition_of(build), dressing.habitats_of(build)
    trees = np.array([tree.point for tree in tree_sites(build)])
    for disc in composition.landmarks:
        assert disc.clearance(trees).min() > 1
        assert (
            min(composition.pond_clearance(*disc.centre), composition.path_clearance(*disc.centre))
            > 1.4
        )
    for shot in composition.shots.values():
        assert distance(trees, shot.eye[:2]).min() > 2
        assert min(disc.clearance(shot.eye[:2]) for disc in composition.landmarks) > 2
    assert np.abs(composition.orbit.clearance(trees)).min() > 1.4
    for disc in composition.landmarks:
        assert composition.orbit.clearance(disc.centre) > disc.radius + 0.5
    assert composition.orbit.clearance(composition.landing.centre) > 3
    assert (
        composition.orbit.clearance(composition.fairy_ring.centre)
        < -composition.fairy_ring.radius - 1
    )
    for habitat in (each.habitat for each in DRESSED):
        places, _ = habitats.places("test", 3, habitat)
        assert len(places) >= 1
        assert composition.pond_clearance(*places.T).min() > habitat.room
        assert composition.path_clearance(*places.T).min() > habitat.room
        assert places[:2] == pytest.approx(habitats.places("test", 2, habitat)[0])


@pytest.mark.quick
def test_everything_stands_on_the_ground_also_after_the_home_is_moved():
    scene = only("terrain", "magic", "dressing", "grass", grass__blades=20_000, **MAGIC)
    home = with_role(scene, "home")[0]
    home.location.xy = -6, -9
    change(scene, seed=6)
    for obj in (home, with_role(scene, "circle")[0]):
        assert obj.location.z == pytest.approx(ground_height(scene, *obj.location.xy), abs=2e-3)
    grass = np.vstack([world_points(tile) for tile in with_role(scene, "grass")])
    assert distance(grass[::7, :2], (-6, -9)).min() > 1.1
    for key in ("rocks", "logs", "ferns", "toadstools", "glowing mushrooms", "lantern flowers"):
        copies = [obj for obj in with_role(scene, "prop") if obj["glade_layer"] == key.title()]
        points = np.vstack([*map(world_points, copies)])[::23]
        heights = np.array([z - ground_height(scene, x, y) for x, y, z in points])
        assert -0.9 < heights.min() < 0.2, key
        assert 0.3 < heights.max() < 2.2, key


def test_the_runes_turn_and_loop_and_the_lanterns_wake_at_dusk():
    scene = only("terrain", "magic", "sky", **MAGIC)
    runes, poses = with_role(scene, "runes")[0], []
    for frame in (1, 60, 481):
        scene.frame_set(frame)
        poses.append(world_points(runes))
    assert np.abs(poses[1] - poses[0]).max() > 0.5
    assert poses[2] == pytest.approx(poses[0], abs=1e-3)
    for hour, is_lit in ((12.0, False), (19.0, True), (3.0, True)):
        change(scene, sky__hour=hour)
        assert {evaluated(lamp.data).energy > 50 for lamp in with_role(scene, "lamp")} == {is_lit}


def test_wisps_show_only_after_dusk_and_drift(tmp_path):
    scene = only("magic", "pond", "sky", sky__stars=0.0, sky__clouds=0.0, magic__wisps=30)
    wisps, (x, y, z) = with_key(scene.objects, "wisps"), with_role(scene, "pond")[0].location
    for obj in scene.objects:
        obj.hide_render = obj != wisps
    look_from(scene, (x, y - 6, z), (x, y, z + 1))
    scene.eevee.use_raytracing = False

    def shown(hour, frame):
        change(scene, sky__hour=hour)
        scene.frame_set(frame)
        return render(scene, tmp_path)

    assert np.abs(np.diff(shown(12.0, 1), axis=1)).max() < 0.05
    night = shown(21.0, 1)
    assert (night.min(axis=-1) > 0.7).sum() > 20
    assert differing(night, shown(21.0, 90)) > 0.02


def test_ink_draws_a_dark_line_round_a_prop_and_strokes_break_up_its_bands(tmp_path):
    scene = only("magic", "sky", sky__clouds=0.0)
    home = with_role(scene, "home")[0]
    look_from(scene, np.add(home.location, (0, -7, 1.5)), np.add(home.location, (0, 0, 2)))
    scene.eevee.use_shadows = False
    plain, faces = render(scene, tmp_path, (240, 135)), len(home.data.polygons)
    change(scene, look__ink=4.0)
    inked = render(scene, tmp_path, (240, 135))
    changed = np.abs(inked - plain).max(axis=-1) > 0.1
    assert 0.005 < changed.mean() < 0.08
    assert inked[changed].mean() < 0.4 < plain[changed].mean()
    change(scene, look__ink=0.0, look__painterly=1.0)
    assert (len(home.data.polygons), len(home.data.materials)) == (faces, 1)
    assert 0.01 < differing(plain, render(scene, tmp_path, (240, 135))) < 0.2
    assert glade.edited_parts(scene) == ([], [])
