"""The fairy's flying pose, and her bones."""

from dataclasses import replace

import numpy as np

from ....geometry.maths import lifted, polar, unit
from ....geometry.mesh import Mesh
from ....geometry.modelling import Bone, chain, turned, with_left_bones

SKIN = "#f6c3a4"
HEAD = np.array([0, 0.014, 0.275])
HEAD_SCALE = 0.8
WING_ROOT = np.array([0.012, -0.02, 0.105])
WING_SWEEP = -0.42
# Shoulder, elbow and wrist. One hand holds up a wand, and the other trails.
ARMS = {
    "R": np.array([(0.047, 0.012, 0.142), (0.12, 0.02, 0.065), (0.2, 0.07, 0.1)]),
    "L": np.array([(-0.047, 0.006, 0.15), (-0.12, -0.025, 0.08), (-0.205, -0.025, 0.02)]),
}
# Hip, knee, ankle and toe. One knee is drawn up across the other.
LEGS = {
    "R": np.array(
        [(0.02, -0.015, -0.06), (0.0, 0.075, -0.235), (0.055, -0.1, -0.3), (0.075, -0.17, -0.345)]
    ),
    "L": np.array(
        [(-0.042, -0.02, -0.05), (-0.03, -0.02, -0.26), (0.0, -0.1, -0.44), (0.012, -0.135, -0.52)]
    ),
}

BODY = Bone("body", (0, 0, 0), (0, 0, 0.17), up=(0, 1, 0))
HEAD_BONE = Bone("head", (0, 0.01, 0.18), (0, 0.01, 0.42), "body", (0, 1, 0))
HAIR_BONES = chain(["hair.1", "hair.2"], [(0, -0.08, 0.3), (0, -0.2, 0.2), (0, -0.4, 0.15)], "head")
SKIRT_BONE = Bone("skirt", (0, 0, 0.02), (0, 0, -0.18), "body", (0, 1, 0))
ARM_BONES = {
    side: chain([f"upper_arm.{side}", f"forearm.{side}"], arm, "body") for side, arm in ARMS.items()
}
LEG_BONES = {
    side: chain([f"thigh.{side}", f"shin.{side}"], leg[:3], "body", (0, 1, -0.5))
    for side, leg in LEGS.items()
}
# Their local X is upright, so that a turn about it beats the wing back and forth.
WING_BONES = [
    Bone(name, root, root + lifted(polar(WING_SWEEP, 0.25), 0), parent, (0, -1, 0))
    for name, root, parent in (
        ("wing_upper.R", WING_ROOT, "body"),
        ("wing_lower.R", WING_ROOT - (0, 0, 0.03), "wing_upper.R"),
    )
]
HAND_BONES = {
    side: Bone(f"hand.{side}", wrist, wrist + 0.032 * unit(wrist - elbow), f"forearm.{side}")
    for side, (_, elbow, wrist) in ARMS.items()
}
# Her right hand holds the wand, so only the fingers of her left one move.
_KNUCKLES = np.asarray(HAND_BONES["L"].tail)
FINGERS = Bone("fingers.L", _KNUCKLES, 2 * _KNUCKLES - ARMS["L"][2], "hand.L")
FOOT_BONES = {
    side: Bone(f"foot.{side}", leg[2], leg[3], f"shin.{side}", (0, 1, -0.5))
    for side, leg in LEGS.items()
}
# Each slides along itself, down her face: to close her eyes, and to open her lips.
LIDS = Bone("eyelids", (0, 0.09, 0.29), (0, 0.094, 0.25), "head", (0, 1, 0))
LIPS = Bone("smile", (0, 0.1, 0.23), (0, 0.0935, 0.21), "head", (0, 1, 0))
BLINK, SMILE = 0.0315, 0.009
# Her rig leans forward by this angle. Standing, her soles are this far below her motion root.
LEAN = 0.2
FEET_BELOW = 0.48
BONES = [
    *with_left_bones([BODY, HEAD_BONE, *HAIR_BONES, SKIRT_BONE, *WING_BONES]),
    *(bone for limb in (*ARM_BONES.values(), *LEG_BONES.values()) for bone in limb),
    *(*HAND_BONES.values(), FINGERS, *FOOT_BONES.values(), LIDS, LIPS),
]


def on_shoulders(part: Mesh) -> Mesh:
    """Move a part from the head's own space onto her shoulders, with her chin lifted."""
    part = replace(part, positions=part.positions * HEAD_SCALE)
    return turned(part, 0, 0.13, HEAD)
