"""The fairy, fireflies, snake and windmill, and what holds for all that moves."""

import json
from math import sin, tau
from types import SimpleNamespace

import bpy
import numpy as np
import pytest
from glades import (
    attribute,
    change,
    evaluated,
    ground_height,
    grow,
    grown,
    only,
    own_turns,
    show_designs,
    with_key,
    with_role,
)
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from once import made_once
from poses import pose

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.keys import keyed_curves
from glade.glade_addon.blender.tracks import push_down
from glade.glade_addon.geometry.maths import distance
from glade.glade_addon.recipe import presets
from glade.glade_addon.systems.creatures.snake.shapes import RINGS, SIDES, THROAT

BARE = {"grass__enabled": False, "trees__count": 1, "trees__bushes": 0}


def bones(scene, key="fairy/0/rig"):
    return evaluated(with_key(scene.objects, key)).pose.bones


def beat(scene, name):
    """How far one of the first fairy's wing bones is turned about its X axis."""
    return own_turns(with_key(scene.objects, "fairy/0/rig"))[name].to_euler().x


def pose_at(scene, frame):
    scene.frame_set(frame)
    return pose(scene)


@pytest.mark.quick
@pytest.mark.every_blender
def test_the_fairys_bones_follow_the_formulas_and_her_controls():
    scene = grown("fairy_night", **BARE)
    rig = with_key(scene.objects, "fairy/0/rig")
    assert rig.data.bones["wing_lower.L"].parent.name == "wing_upper.L"
    assert rig.data.bones["wing_upper.L"].parent.name == "body"
    # 10 and 2 radians a second, rounded to whole cycles in 20 s.
    for angle, lag, speed, height in ((0.5, 0.3, 32 * tau / 20, 0.05), (0.9, 1.0, tau, 0.2)):
        for frame in (1, 8, 133, 470):
            scene.frame_set(frame)
            t, posed = (frame - 1) / 24, bones(scene)
            for side in "LR":
                upper, lower = (beat(scene, f"wing_{p}.{side}") for p in ("upper", "lower"))
                assert upper == pytest.approx(angle * sin(speed * t), abs=1e-3)
                assert lower == pytest.approx(angle / 2 * sin(speed * t + lag), abs=1e-3)
            hover = posed["body"].head.z * rig.scale.z
            assert hover == pytest.approx(height * sin(6 * tau / 20 * t), abs=1e-3)
        rig["wing_angle"], rig["wing_lag"], rig["wing_speed"], rig["hover_height"] = (
            0.9,
            1.0,
            6.3,
            0.2,
        )
        rig.update_tag()
    change(scene, seed=4, fairy__size=1.2)
    assert (rig["wing_angle"], rig.scale.z) == pytest.approx((0.9, 1.2))


def test_the_fairy_starts_part_of_the_way_round_and_at_her_altitude():
    scene = grow("fairy_night", **BARE, fairy__start=0.0)
    (fairy,) = with_role(scene, "fairy")
    scene.frame_set(121)
    later = np.array(fairy.matrix_world.translation)
    change(scene, fairy__start=0.25, fairy__altitude=2.5)
    scene.frame_set(1)
    assert np.array(fairy.matrix_world.translation) == pytest.approx(later + (0, 0, 2), abs=0.01)


def test_fairies_face_along_paths_that_can_be_edited():
    scene = grow("fairy_night", **BARE, fairy__count=3)
    fairies = with_role(scene, "fairy")
    assert len(fairies) == 3
    for frame in range(1, 480, 40):
        scene.frame_set(frame)
        before = [fairy.matrix_world.copy() for fairy in fairies]
        scene.frame_set(frame + 1)
        for fairy, matrix in zip(fairies, before, strict=True):
            step = fairy.matrix_world.translation - matrix.translation
            assert step.normalized().dot(matrix.col[1].xyz) > 0.98
            assert matrix.translation.z > ground_height(scene, *matrix.translation.xy) + 0.8
    for point in fairies[0].parent.data.splines[0].bezier_points:
        point.co.z += 10
    change(scene, seed=2)
    scene.frame_set(1)
    assert fairies[0].matrix_world.translation.z > 10


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_eight_nearest_fireflies_carry_lights_that_fade_as_they_change_hands(seed):
    scene = grow("fairy_night", **BARE, seed=seed)
    (fairy,), flies, lamps = (with_role(scene, r) for r in ("fairy", "firefly", "firefly_light"))
    assert (len(flies), len(lamps)) == (50, 8)
    earlier, handovers, lit = None, 0, 0
    for frame in range(1, 200):
        scene.frame_set(frame)
        centre = np.array(fairy.matrix_world.translation)
        places, lights = (np.array([o.matrix_world.translation for o in s]) for s in (flies, lamps))
        power = np.array([max(evaluated(lamp.data).color) for lamp in lamps])
        assert distance(places, centre).max() < 2.8
        nearest = places[np.argsort(distance(places, centre))[:8]]
        assert (distance(lights[:, None], nearest).min(axis=1)[power > 0.02] < 0.02).all()
        if earlier is not None:
            jumped = distance(lights - centre, earlier) > 0.15
            assert (power[jumped] < 0.02).all()
            handovers += jumped.sum()
        earlier, lit = lights - centre, lit + (power > 0.02).sum()
    assert handovers > 3
    assert lit > 199 * 4


@pytest.mark.parametrize(("seed", "species"), [(1, "blossom"), (2, "thick"), (3, "slender")])
def test_the_snake_hugs_the_trunk_and_keeps_its_length(seed, species):
    scene = grow(**BARE, seed=seed, trees__great_tree=species)
    show_designs()
    (snake,), (tree,), (trunk,) = (with_role(scene, r) for r in ("snake", "tree", "trunk"))
    bpy.context.view_layer.update()
    wood = [tree.matrix_world @ vertex.co for vertex in trunk.data.vertices]
    bark = BVHTree.FromPolygons(wood, [face.vertices for face in trunk.data.polygons])
    # Its neck is reared, and so off the track.
    behind = -np.array([vertex.co.y for vertex in snake.data.vertices])[3 : RINGS * SIDES : SIDES]
    lying = behind > THROAT
    heights, length = [], np.ptp(behind[lying])
    for frame in range(1, 481, 20):
        scene.frame_set(frame)
        belly = attribute(snake, "position")[: RINGS * SIDES].reshape(RINGS, SIDES, 3)[:, 3]
        belly = belly[lying]
        assert distance(belly[1:], belly[:-1]).sum() == pytest.approx(length, rel=0.03)
        for point in map(Vector, belly[::5]):
            heights.append(point.z - ground_height(scene, *point.xy))
            gap = bark.find_nearest(point)[3]
            # From inside the wood, a ray away from the trunk leaves through the back of a face.
            away = (point - tree.matrix_world.translation).xy.normalized().to_3d()
            normal = bark.ray_cast(point, away)[1]
            assert heights[-1] > -0.03
            assert gap < 0.05 or normal is None or normal.dot(away) < 0
            assert heights[-1] < 0.7 or gap < 0.17
    assert min(heights) < 0.03
    assert max(heights) > 1.3


def test_the_sails_turn_only_in_a_wind():
    scene = grown(**BARE)
    (sails,) = with_role(scene, "sails")

    def turn():
        angles = []
        for frame in (1, 25):
            scene.frame_set(frame)
            angles.append(sails.rotation_euler.y)
        return angles[0] - angles[1]

    assert turn() == pytest.approx(tau / 10, abs=1e-3)
    change(scene, wind__strength=0.0)
    assert turn() == 0


@pytest.mark.quick
@pytest.mark.parametrize("delay", [0, 300], ids=["keys", "a strip that was moved"])
def test_the_sails_coast_to_rest_in_a_keyed_calm_and_start_again_from_there(delay):
    scene = only("windmill", "wind")
    root, (sails,) = glade.find_root(scene), with_role(scene, "sails")
    for frame, strength in ((40, 1.0), (60, 0.0), (140, 0.0), (160, 1.0)):
        root["wind_strength"] = strength
        root.keyframe_insert('["wind_strength"]', frame=frame)
    if delay:
        track = push_down(root)
        root.animation_data.nla_tracks[track].strips[0].frame_start_ui = 40 + delay
    glade.rebuild(scene)
    angles = []
    for frame in range(1, 220):
        scene.frame_set(frame + delay)
        angles.append(sails.rotation_euler.y)
    steps = -np.diff(angles) / (tau / 240)
    assert steps[[5, 120, 215]] == pytest.approx((1, 0, 1), abs=0.01)
    assert np.abs(np.diff(steps)).max() < 0.05
    scene.frame_set(100 + delay)
    assert glade.rebuild(scene) == []
    keyed_curves(root)[0].keyframe_points[2].co.x -= 20
    assert glade.rebuild(scene) == ["windmill"]


def test_a_fairys_speeds_are_settings_and_her_phases_are_keyed():
    scene = only("fairy", fairy__wing_speed=0.0, fairy__hover_speed=0.0)
    (rig,) = with_role(scene, "rig")
    for name in ("wing_phase", "hover_phase"):
        for frame, phase in ((400, 0.0), (440, 1.0)):
            rig[name] = phase
            rig.keyframe_insert(f'["{name}"]', frame=frame)
    for frame, phase in ((300, 0), (420, 0.5), (460, 1)):
        scene.frame_set(frame)
        posed = bones(scene)
        assert beat(scene, "wing_upper.L") == pytest.approx(0.5 * sin(phase), abs=1e-3)
        assert posed["body"].head.z * rig.scale.z == pytest.approx(0.05 * sin(phase), abs=1e-3)
    # Glade 0.1.0 offered the speeds for keying.
    rig["hover_speed"] = tau
    rig.keyframe_insert('["hover_speed"]', frame=1)
    change(scene, fairy__wing_speed=tau, fairy__hover_speed=1.0)
    scene.frame_set(7)
    assert beat(scene, "wing_upper.L") == pytest.approx(0.5, abs=1e-3)
    assert bones(scene)["body"].head.z * rig.scale.z == pytest.approx(0.05, abs=1e-3)


@made_once
def saved(folder, seed, preset):
    """A file of the preset, another with a shower keyed, and the poses of that before saving."""
    scene = grow(preset, **BARE, seed=seed, sky__cycle=seed == 1)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "dry.blend"), copy=True, compress=False)
    glade.key_weather(scene, "rain", 200, 480)
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "wet.blend"), copy=True, compress=False)
    poses = [pose_at(scene, frame) for frame in (300, 17, 390)]
    return SimpleNamespace(
        dry=str(folder / "dry.blend"), wet=str(folder / "wet.blend"), poses=poses
    )


@pytest.mark.parametrize(("seed", "preset"), list(enumerate(presets())))
def test_any_frame_can_come_first_and_the_loop_closes(seed, preset):
    bpy.ops.wm.read_homefile(filepath=saved(seed, preset).dry, load_ui=False)
    scene = bpy.context.scene
    frames = list(range(1, 482, 24))
    in_order = {frame: pose_at(scene, frame) for frame in frames}
    for frame in np.random.default_rng(seed).permutation(frames):
        assert np.array_equal(pose_at(scene, int(frame)), in_order[frame])
    assert np.allclose(in_order[1], in_order[481], atol=2e-3)
    assert np.allclose(in_order[25], pose_at(scene, 505), atol=2e-3)
    assert not np.allclose(in_order[1], in_order[25], atol=0.1)


def test_the_same_second_gives_the_same_pose_at_any_frame_rate():
    scene = grown("fairy_night", **BARE)
    seconds = (0, 3.5, 12, 16, 19.5)
    expected = [pose_at(scene, 1 + int(24 * t)) for t in seconds]
    for fps in (30, 60):
        scene.render.fps = fps
        glade.rebuild(scene)
        assert scene.frame_end == 20 * fps
        for t, at_24 in zip(seconds, expected, strict=True):
            assert np.allclose(pose_at(scene, 1 + int(fps * t)), at_24, atol=2e-3)


def test_saved_presets_animate_alike_without_the_add_on(tmp_path, run_blender, repository):
    glades = [saved(seed, preset) for seed, preset in enumerate(presets())]
    here = [each for one in glades for each in one.poses]
    script = f"""
import bpy, json, runpy, sys
pose = runpy.run_path({str(repository / "tests/support/poses.py")!r})["pose"]
poses = []
for path in {[one.wet for one in glades]}:
    bpy.ops.wm.open_mainfile(filepath=path, use_scripts=False)
    for frame in (300, 17, 390):
        bpy.context.scene.frame_set(frame)
        poses.append(pose(bpy.context.scene).tolist())
    assert "glade" not in sys.modules and not bpy.app.autoexec_fail
open("poses.json", "w").write(json.dumps(poses))
"""
    arguments = ["--factory-startup", "--disable-autoexec", "--python-expr", script]
    done = run_blender(*arguments, cwd=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    there = json.loads((tmp_path / "poses.json").read_text())
    assert np.allclose(np.concatenate(there), np.concatenate(here), atol=1e-5)


@pytest.mark.parametrize(
    "values",
    [
        {"fireflies__count": 0, "butterflies__count": 0, "trees__enabled": False},
        {"fairy__enabled": False, "dragon__enabled": False, "fireflies__count": 3},
        {"terrain__size": 10.0, "terrain__clearing": 10.0, "terrain__resolution": 17},
        {"dragon__circling": 1.0, "dragon__diving": 1.0, "timeline__looping": False},
        {"trees__size": 3.0, "timeline__enabled": False},
    ],
)
def test_odd_settings_give_a_sensible_scene(values):
    scene = grow("fairy_night", **values)
    for frame in (1, 200, 400):
        assert np.isfinite(pose_at(scene, frame)).all()
        for obj in with_role(scene, "firefly") + with_role(scene, "dragon"):
            x, y, z = obj.matrix_world.translation
            assert z > ground_height(scene, x, y) - 0.05
    assert glade.edited_parts(scene) == ([], [])
