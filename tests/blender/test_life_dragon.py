"""The dragon, and how the world reacts to it."""

import bpy
import numpy as np
import pytest
from glades import (
    change,
    evaluated,
    ground_height,
    grow,
    grown,
    shared,
    with_key,
    with_role,
    world_points,
)
from mathutils.kdtree import KDTree

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.meshes import read_attribute
from glade.glade_addon.geometry.maths import distance, unit

BARE = {"grass__enabled": False, "trees__count": 1, "trees__bushes": 0}
DIVE, REST, TAKE_OFF = 241, 347, 433


def matrices(scene, frames):
    (dragon,) = with_role(scene, "dragon")
    found = []
    for frame in frames:
        scene.frame_set(frame)
        found.append(np.array(dragon.matrix_world))
    return np.array(found)


def downwash(scene, frame):
    scene.frame_set(frame)
    return shared(scene, "downwash")


def leaves():
    """The middle of every leaf card near the clearing."""
    found = []
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.object.get("glade_role") == "canopy":
            cards = read_attribute(instance.object.data.attributes["position"]).reshape(-1, 12, 3)
            matrix = np.array(instance.matrix_world)
            found.append(cards.mean(axis=1) @ matrix[:3, :3].T + matrix[:3, 3])
    points = np.concatenate(found)
    tree = KDTree(len(points))
    for index, point in enumerate(points):
        tree.insert(point, index)
    tree.balance()
    return tree


@pytest.mark.parametrize(("seed", "species"), [(1, "blossom"), (2, "thick"), (3, "conifer")])
def test_the_dragon_flies_smoothly_and_clear_of_ground_and_crowns(seed, species):
    forest = {"trees__count": 50, "trees__bushes": 36, "trees__great_tree": species}
    scene = grow(seed=seed, grass__enabled=False, terrain__resolution=257, **forest)
    track = matrices(scene, range(483))
    velocity = np.diff(track[:, :3, 3], axis=0) * 24
    forward = track[1:, :3, 1]
    assert distance(velocity, 0).max() < 22
    assert distance(np.diff(velocity, axis=0), 0).max() < 2
    assert distance(np.diff(forward, axis=0), 0).max() < 0.14
    under_way = distance(velocity[:, :2], 0) > 2
    assert (unit(velocity[:, :2]) * unit(forward[:, :2])).sum(axis=1)[under_way].min() > 0.9

    cards, skin = leaves(), with_key(scene.objects, "dragon/master")
    for frame in [*range(1, 260, 7), *range(260, 481, 2)]:
        scene.frame_set(frame)
        points = world_points(skin)
        assert min(cards.find(point)[2] for point in points[::40]) > 0.3, frame
        x, y, z = points[points[:, 2].argmin()]
        assert z > ground_height(scene, x, y) - 0.03, frame
        if REST <= frame < TAKE_OFF:
            assert z < ground_height(scene, x, y) + 0.03
            assert np.allclose(track[frame, :3, 2], (0, 0, 1), atol=1e-3)
            assert np.allclose(track[frame, :3, 3], track[REST, :3, 3], atol=1e-3)


@pytest.mark.quick
def test_its_feet_stay_planted_as_it_takes_its_weight_sits_and_leaps():
    scene = grown(**BARE)
    rig, feet, hips = with_key(scene.objects, "dragon/rig"), [], {}
    for frame in range(REST, TAKE_OFF + 7):
        scene.frame_set(frame)
        bones = evaluated(rig).pose.bones
        feet.append([bone.tail[:] for bone in bones if "foot" in bone.name])
        hips[frame] = bones["body"].head.z
    assert np.shape(feet)[1] == 4
    assert np.ptp(feet, axis=0).max() < 0.03
    standing = rig.data.bones["body"].head_local.z
    assert max(hips[REST + 5], hips[390], hips[TAKE_OFF + 5]) < standing - 0.25
    assert hips[REST + 16] > hips[REST + 5] + 0.05


def test_phases_are_marked_and_scaled_to_the_loop():
    scene = grown(**BARE)
    scene.timeline_markers.new("Mine", frame=7)

    def marked():
        return sorted(marker.frame for marker in scene.timeline_markers)

    assert marked() == [1, 7, DIVE, REST, TAKE_OFF]
    change(scene, dragon__circling=1, dragon__diving=1, dragon__resting=1, dragon__leaving=1)
    assert marked() == [1, 7, 121, 241, 361]
    glade.remove(scene)
    assert marked() == [7]


def test_the_schedule_can_start_anywhere():
    scene = grown(**BARE)
    expected = matrices(scene, [361, 461, 81])
    change(scene, dragon__start=0.75)
    assert np.allclose(matrices(scene, [1, 101, 201]), expected, atol=2e-3)


def test_it_can_land_once_at_a_chosen_frame_and_spot():
    scene = grown(**BARE)
    usual = matrices(scene, [REST])[0, :2, 3]
    change(scene, dragon__lands_once=True, dragon__landing_frame=900, dragon__landing_y=-4.0)
    places = matrices(scene, [1, 2, 420, 880, 900, 1000, 5000])[:, :3, 3]
    assert (places[:3, 2] > 15).all()
    assert distance(places[0], places[1]) > 0.2
    assert places[3, 2] > places[4, 2] + 0.5
    assert np.allclose(places[4:, :2], usual + (0, -4), atol=0.01)


def test_the_gust_needs_a_low_dragon_with_beating_wings():
    scene = grown(**BARE)
    assert downwash(scene, 150) == 0
    assert downwash(scene, REST - 8) > 0.8
    assert downwash(scene, 390) == 0
    assert downwash(scene, TAKE_OFF + 12) > 0.8


@pytest.mark.quick
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_butterflies_flee_the_landing(seed):
    scene = grow(**BARE, seed=seed)

    def places(frame):
        scene.frame_set(frame)
        return np.array([fly.matrix_world.translation for fly in with_role(scene, "butterfly")])

    dragon = matrices(scene, [REST])[0, :3, 3]
    fleeing, afterwards = places(REST), places(150)
    change(scene, dragon__enabled=False)
    assert (distance(fleeing, dragon) > distance(places(REST), dragon) + 2).all()
    assert np.allclose(afterwards, places(150), atol=1e-4)


@pytest.mark.every_blender
def test_reactions_follow_a_dragon_that_the_artist_has_keyed():
    scene = grown(**BARE)
    (dragon,), (flock,) = with_role(scene, "dragon"), with_role(scene, "flock")
    dragon.animation_data_clear()
    dragon["flap"] = 0.5
    for frame, place in ((1, (3, 4, 40)), (150, (3, 4, dragon["ground"]))):
        dragon.location = place
        dragon.keyframe_insert("location", frame=frame)
    for _ in range(2):
        assert downwash(scene, 1) == 0 == evaluated(flock)["scatter"]
        assert downwash(scene, 150) == pytest.approx(0.5, abs=0.02)
        assert evaluated(flock)["scatter"] > 0.8
        assert shared(scene, "dragon_position")[:2] == pytest.approx((3, 4))
        change(scene, dragon__radius=20.0)


def test_the_world_calms_down_when_the_dragon_is_deleted():
    scene = grown(**BARE)
    scene.frame_set(REST - 8)
    bpy.data.objects.remove(*with_role(scene, "dragon"))
    glade.rebuild(scene)
    assert not with_role(scene, "dragon")
    assert downwash(scene, REST - 8) == 0 == evaluated(*with_role(scene, "flock"))["scatter"]
