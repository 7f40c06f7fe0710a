"""Use My Model."""

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    imported,
    on_a_farm,
    select,
    state_of,
)
from glades import evaluated, only, shared, with_role, world_points
from mathutils import Vector
from own_models import LEFT, NOSE, RIGHT, action, build_bird

from glade.glade_addon.blender.compat import assign_action

RESTING, FLYING = 390, 100


def landmarks(skin):
    """The indices of its nose and its wing tips, while it is as it was imported."""
    points = world_points(skin)
    return [np.linalg.norm(points - wanted, axis=1).argmin() for wanted in (NOSE, LEFT, RIGHT)]


def pose(scene, role, indices, frame):
    """Those points as the creature's motion root sees them."""
    scene.frame_set(frame)
    back = np.array(evaluated(with_role(scene, role)[0]).matrix_world.inverted())
    return world_points(scene.objects["Skin"])[indices] @ back[:3, :3].T + back[:3, 3]


@pytest.mark.parametrize("kind", ["glb", "fbx"])
def test_an_imported_dragon_flies_the_schedule_and_beats_the_chosen_bones(tmp_path, kind):
    bring = imported(build_bird, tmp_path, kind)
    scene = only("terrain", "dragon", "butterflies")
    parts = bring()
    before, names = state_of(parts.values()), [part.name for part in parts.values()]
    indices = landmarks(parts["Skin"])
    select(parts["Skin"])
    bpy.ops.glade.use_my_model(scale=2, foot=0.5, left_wing="Wing.L", right_wing="Wing.R")
    assert not any("Dragon" in skin.name for skin in with_role(scene, "skin"))
    with on_a_farm(scene, tmp_path) as scene:
        poses = np.array([pose(scene, "dragon", indices, frame) for frame in range(FLYING, 124, 2)])
        assert poses[:, 0] == pytest.approx(np.tile((0, 4, 2.5), (12, 1)), abs=1e-2)
        assert np.ptp(poses[:, 1, 2]) > 2
        assert poses[:, 1] * (-1, 1, 1) == pytest.approx(poses[:, 2], abs=1e-2)
        assert np.abs(poses[:, 1, 1]).max() < 1e-2, "about the forward axis"
        assert pose(scene, "dragon", indices, RESTING)[1, 2] > 6, "folded up, not into the ground"
        scene.frame_set(335)
        assert shared(scene, "downwash") > 0.2
    bpy.ops.glade.release_model()
    assert state_of(scene.objects[name] for name in names) == before
    assert any("Dragon" in skin.name for skin in with_role(scene, "skin"))


@pytest.mark.quick
@pytest.mark.every_blender
def test_a_dragon_plays_one_action_in_each_phase_on_any_frame_first(tmp_path):
    scene = only("terrain", "dragon")
    build_bird()
    rig, indices = scene.objects["Rig"], landmarks(scene.objects["Skin"])
    assign_action(rig, action("Idle", 0, 0))
    action("Beat", 0, 1, 0), action("Sleep", 5, 5)
    before = state_of([rig])
    bpy.ops.glade.use_my_model(circling="Sleep")  # A first try, which the second replaces.
    bpy.ops.glade.use_my_model(circling="Beat", resting="Sleep")
    with on_a_farm(scene, tmp_path) as scene:
        frames = (RESTING, 97, 109, 301, RESTING + 4800, 109 + 960)
        reach = [-pose(scene, "dragon", indices, frame)[1, 0] - 3 for frame in frames]
        assert reach == pytest.approx([5, 0, 1, 1, 5, 1], abs=0.02)
    bpy.ops.glade.remove()
    assert state_of([scene.objects["Rig"]]) == before


def test_the_artists_fairy_hovers_with_her_light_and_her_fireflies(tmp_path):
    scene = only("terrain", "fairy", "fireflies", fireflies__count=6)
    build_bird()
    indices = landmarks(scene.objects["Skin"])
    bpy.ops.glade.use_my_model(creature="fairy", scale=0.1, left_wing="Wing.L")
    with on_a_farm(scene, tmp_path) as scene:
        poses = np.array([pose(scene, "fairy", indices, frame) for frame in range(1, 80, 3)])
        assert np.ptp(poses[:, 0, 2]) == pytest.approx(0.1, abs=0.01)
        assert np.ptp(poses[:, 1, 1]) > 0.2 > 1e-3 > np.ptp(poses[:, 2, 1])
        nose = world_points(scene.objects["Skin"])[indices[0]]
        for obj in (*with_role(scene, "firefly"), *with_role(scene, "lamp")):
            assert np.linalg.norm(evaluated(obj).matrix_world.translation - Vector(nose)) < 4


def test_a_wrong_choice_is_named_and_changes_nothing():
    scene = only("dragon")
    build_bird()
    before = state_of(scene.objects)
    for options, cause in (
        ({"left_wing": "Arm"}, "has no bone 'Arm'"),
        ({"resting": "Nap"}, "no action 'Nap'"),
        ({"creature": "fairy"}, "no such fairy"),
    ):
        with pytest.raises(RuntimeError, match=cause):
            bpy.ops.glade.use_my_model(**options)
    assert state_of(scene.objects) == before
