"""Creatures that an artist edited in 0.1.0 move as they did, and gain what fits their edits."""

import json
from pathlib import Path

import bpy
import numpy as np
import pytest
from artist import _no_traceback, _registered  # noqa: F401
from glades import change, evaluated, own_turns, with_key, world_points

from glade.glade_addon import scene as glade

FIRST = Path(__file__).parent / "0.1.0"


def part(key):
    return with_key(bpy.data.objects, key)


def edited(scene):
    return {block["glade_key"] for block in glade.edited_parts(scene)[0]}


@pytest.mark.every_blender
def test_edited_creatures_keep_their_motion_and_their_skins_stay_on():
    bpy.ops.wm.open_mainfile(filepath=str(FIRST / "creatures.blend"))
    scene, sculpted = bpy.context.scene, len(part("dragon/master").data.vertices)
    change(scene, fairy__dress="#2040ff")
    assert len(part("dragon/master").data.vertices) == sculpted
    assert edited(scene) == {
        "dragon",
        "dragon/master",
        "fairy/3",
        *(f"fairy/{n}/rig" for n in range(3)),
    }
    for key, frames in json.loads((FIRST / "creatures.json").read_bytes()).items():
        for frame, tails in frames.items():
            scene.frame_set(int(frame))
            rig = evaluated(part(key))
            # The head's tilt, the tuck of the legs and the tail's sway have improved.
            for name in (n for n in tails if n.startswith(("body", "wing", "forearm", "finger"))):
                tail = rig.matrix_world @ rig.pose.bones[name].tail
                assert tail[:] == pytest.approx(tails[name], abs=0.01), (key, name)
    # The last fairy's edited armature has no eyelids or hands, but all of her skin still bobs.
    assert "hand.L" not in part("fairy/3/rig").data.bones
    assert {*part("fairy/3/master").vertex_groups.keys()} <= {
        *part("fairy/3/rig").data.bones.keys()
    }

    before = world_points(part("fairy/0/master"))
    part("fairy/0")["wave"] = 1.0
    part("fairy/0").update_tag()
    assert np.abs(world_points(part("fairy/0/master")) - before).max() > 0.1

    glade.reset(scene, [part("fairy/1/rig")])
    assert "fairy/1/rig" not in edited(scene)
    scene.frame_set(5)
    assert own_turns(part("fairy/1/rig"))["wing_upper.R"].angle > 0.3
