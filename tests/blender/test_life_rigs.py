"""The dragon's and the fairy's rigs: their named actions, and the artist's keys on top."""

import numpy as np
import pytest
from glades import change, evaluated, only, own_turns, with_key, world_points
from glb import Glb

from glade.glade_addon import scene as glade
from glade.glade_addon.blender.compat import assign_action, suit_strip
from glade.glade_addon.export import export_selected
from glade.glade_addon.geometry.maths import transformed
from glade.glade_addon.systems.creatures.dragon import actions as dragon_actions
from glade.glade_addon.systems.creatures.fairy import actions as fairy_actions
from glade.glade_addon.systems.creatures.rigs import stocked_actions

CREATURES = {"dragon": ("dragon", dragon_actions), "fairy": ("fairy/0", fairy_actions)}


def creature(kind):
    # With this seed the dragon curls to its right, as it does in its clips.
    scene, key = only(kind, seed=2), CREATURES[kind][0]
    return scene, with_key(scene.objects, key), with_key(scene.objects, f"{key}/rig")


def turns_at(scene, rig, frame):
    scene.frame_set(frame)
    return own_turns(rig)


@pytest.mark.every_blender
@pytest.mark.parametrize("kind", CREATURES)
def test_keys_on_every_bone_add_to_its_motion_and_outlast_a_rebuild(kind):
    scene, _, rig = creature(kind)
    assert glade.edited_parts(scene) == ([], [])
    before = {frame: turns_at(scene, rig, frame) for frame in (5, 390)}
    for bone in rig.pose.bones:
        bone.rotation_euler.x = 0.3
        bone.keyframe_insert("rotation_euler", frame=1)
    change(scene, **{f"{kind}__wings": "#ffffff"})
    for frame, plain in before.items():
        for name, turn in turns_at(scene, rig, frame).items():
            added = (plain[name].inverted() @ turn).to_euler()
            assert added[:] == pytest.approx((0.3, 0, 0), abs=2e-3), name
    assert glade.edited_parts(scene) == ([rig], [])


@pytest.mark.every_blender
@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("dragon", ("land", "look", "sleep", "roar", "sit", "take_off")),
        ("fairy", ("land", "wave", "sit", "cast", "stand", "take_off")),
    ],
)
def test_feet_stay_planted_through_strips_that_blend(kind, names):
    scene, root, rig = creature(kind)
    actions, stock, start = CREATURES[kind][1].ACTIONS, stocked_actions(root), 1
    assert stock.keys() == actions.keys()
    root.animation_data_create().action = None
    for name in names:
        strip = root.animation_data.nla_tracks.new().strips.new(name, start, stock[name])
        suit_strip(strip)
        strip.extrapolation, strip.blend_in = "HOLD_FORWARD", 10 * (start > 1)
        last, start = start, round(strip.frame_end)
    first = 1 + round(24 * actions["land"].on_ground[0])
    feet, hips = [], []
    for frame in range(first, last + int(24 * actions["take_off"].on_ground[1]), 2):
        scene.frame_set(frame)
        bones = evaluated(rig).pose.bones
        feet.append([bone.tail[:] for bone in bones if "foot" in bone.name])
        hips.append(bones["body"].head.z)
    assert np.ptp(feet, axis=0).max() * rig.scale.z < 0.03
    assert np.ptp(hips) > 0.3


def test_the_contact_shadow_shows_only_while_the_dragon_stands():
    scene, root, _ = creature("dragon")
    shadow = with_key(scene.objects, "dragon/contact")
    for frame in range(1, 481, 4):
        scene.frame_set(frame)
        alpha, height = evaluated(shadow).color[3], evaluated(root)["height"]
        assert alpha == 0 or height < 0.3
        assert alpha > 0.5 or not 347 < frame < 433


@pytest.mark.parametrize("kind", CREATURES)
def test_each_action_is_a_clip_that_poses_the_glb_as_its_strip_poses_the_rig(kind, tmp_path):
    scene, root, _ = creature(kind)
    actions, skin = (
        CREATURES[kind][1].ACTIONS,
        with_key(scene.objects, f"{root['glade_key']}/master"),
    )
    scene.frame_end = 4
    export_selected(scene, [root], tmp_path)
    glb = Glb(tmp_path / f"{root.name}.glb")
    clips = {clip["name"]: clip for clip in glb.json["animations"] if "extras" in clip}
    assert {n: c["extras"]["glade_loops"] for n, c in clips.items()} == {
        name: action.loops for name, action in actions.items()
    }

    def played(name, seconds):
        glb.play(seconds, name)
        return glb.points(glb.named(f"{skin.name} Skin"))

    for name, action in actions.items():
        if action.loops:
            assert np.allclose(played(name, 0), played(name, action.seconds), atol=2e-3), name
        if action.on_ground:
            assert played(name, action.on_ground[1])[:, 2].min() == pytest.approx(0, abs=0.03), name

    # In a loop as long as the clip, the scene's breath is in step with the clip's.
    name = "roar" if kind == "dragon" else "sit"
    change(scene, timeline__loop=actions[name].seconds)
    assign_action(root, stocked_actions(root)[name])
    scene.frame_set(37)
    points = transformed(evaluated(root).matrix_world.inverted(), world_points(skin))
    found, expected = np.ptp(played(name, 1.5), axis=0), np.ptp(points, axis=0)
    assert found == pytest.approx(expected, abs=0.01)
