"""The fairy's pose, as formulas of her controls. At rest she hovers."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike

from ....geometry.maths import Array, distance, unit
from ....geometry.modelling import SIDES
from ....geometry.posing import aimed_turns, euler_matrices, knee_between
from ..formulas import Amounts, Channel, Clock, Formulas, less
from .skeleton import BLINK, BONES, FEET_BELOW, LEAN, LEGS, SMILE

# The turns of the upper and the lower wings, in which `{wing}` is the angle of the beat.
WINGS = ("wing_angle*sin({wing})", "wing_angle/2*sin({wing}+wing_lag)")
# What trails her bobbing: radians of swing for each metre of it, and the lag in radians.
FOLLOW_THROUGH = {
    "head": (0.8, 0.6),
    "hair.1": (-2.4, 0.9),
    "hair.2": (-4, 1.7),
    "skirt": (1.6, 1.1),
    "upper_arm.R": (-1.6, 0.6),
    "forearm.R": (-2.4, 1.3),
    "upper_arm.L": (-2.6, 0.9),
    "forearm.L": (-3, 1.6),
    "thigh.R": (1.4, 0.7),
    "shin.R": (3.2, 1.4),
    "thigh.L": (1, 1.3),
    "shin.L": (2.2, 2),
}
ALOFT = "(1-stance)"
# A crouch is the first part of sitting down, so one path keeps her feet planted in both.
SINKING = "(sit+.3*crouch)"
BREATH_SPEED = 1.6
ANKLE_HEIGHT = 0.029
# Where each ankle stands, and which way its foot points.
STANDING_FEET = {"R": ((0.032, 0.012), (0.25, 1, -0.28)), "L": ((-0.04, 0.004), (-0.3, 1, -0.28))}

# By bone: where it points, and where its Z faces, as seen from her level motion root.
Aims = Mapping[str, tuple[ArrayLike, ArrayLike]]
_UP = (0, 0, 1)
STANDING_ARMS: Aims = {
    "upper_arm.R": ((0.42, -0.12, -1), (1, 0, 0.4)),
    "forearm.R": ((0.6, 0.75, -0.15), _UP),
    "upper_arm.L": ((-0.38, -0.12, -1), (-1, 0, 0.4)),
    "forearm.L": ((-0.55, 0.2, -1), (-1, 0, 0.5)),
}
SEATED_ARMS: Aims = {
    "upper_arm.R": ((0.4, 0.2, -1), (1, 0, 0.5)),
    "forearm.R": ((0.3, 1, 0), (0.5, 0, 1)),
    "upper_arm.L": ((-0.35, 0.3, -1), (-1, 0, 0.5)),
    "forearm.L": ((0.1, 1, -0.35), (-0.5, 0, 1)),
}
WAVING_ARM: Aims = {
    "upper_arm.L": ((-1, 0.25, 0.15), (0, -0.3, 1)),
    "forearm.L": ((-0.45, 0.2, 1), (0.3, -1, 0.3)),
}
WAND_BACK: Aims = {
    "upper_arm.R": ((1, 0, 0.25), _UP),
    "forearm.R": ((0.75, 0.3, 0.75), (0.2, -0.6, 1)),
}
WAND_OUT: Aims = {
    "upper_arm.R": ((0.45, 1, 0.1), (0.3, 0, 1)),
    "forearm.R": ((0.25, 1, 0.3), (-0.3, 0, 1)),
}
DASH_LEAN = -0.95
DASHING: Aims = {
    "upper_arm.R": ((0.9, 0.1, -0.4), _UP),
    "forearm.R": ((0.7, 0.8, -0.2), (0, 0.5, 1)),
    "upper_arm.L": ((-0.7, -0.7, -0.3), (-0.4, 0, 1)),
    "forearm.L": ((-0.65, -0.8, 0), _UP),
    "thigh.R": ((0, -0.55, -0.8), (0, 0.8, -0.6)),
    "shin.R": ((0.1, -1, 0.35), (0, -0.3, -1)),
    "thigh.L": ((0, -0.9, -0.5), (0, 0.5, -0.9)),
    "shin.L": ((0.05, -1, -0.15), (0, 0.1, -1)),
}
_TO_RIG = euler_matrices((LEAN, 0, 0))


def fairy_pose(clock: Clock, size: float) -> Formulas:
    pose = Formulas()
    _flight(pose, clock, size)
    _ground(pose, clock)
    _gestures(pose, clock)
    return pose


def _aimed(aims: Aims, lean: float) -> dict[str, Array]:
    """The turns for these aims, and for a body that leans back by this angle."""
    _, ahead, up = euler_matrices((lean, 0, 0)).T
    every = {"body": (up, ahead), **aims}
    in_rig = {bone: (_TO_RIG @ along, _TO_RIG @ face) for bone, (along, face) in every.items()}
    return aimed_turns([bone for bone in BONES if bone.name in every], in_rig)


def _limbs(aims: Aims) -> dict[str, Array]:
    return {bone: turn for bone, turn in _aimed(aims, 0).items() if bone in aims}


def _flight(pose: Formulas, clock: Clock, size: float) -> None:
    wing, hover = (f"{clock.angle(f'{name}_speed')}+{name}_phase" for name in ("wing", "hover"))
    for side in SIDES:
        upper, lower = f"wing_upper.{side}", f"wing_lower.{side}"
        for bone, formula in zip((upper, lower), WINGS, strict=True):
            pose.add_term(Channel(bone, "turn", 0), f"{ALOFT}*{formula.format(wing=wing)}")
        # At rest they are half closed behind her, and fan slowly.
        pose.add(f"stance*(1+.3*{clock.wave(BREATH_SPEED, 1)})", {upper: 0.28})
        pose.add("dash", {upper: 0.45})
    # The rig is scaled, and the hover is in metres.
    pose.add_term(Channel("body", "shift", 1), f"{ALOFT}*hover_height*sin({hover})/{size:.6g}")
    for bone, (swing, lag) in FOLLOW_THROUGH.items():
        pose.add(f"{ALOFT}*hover_height*sin({hover}-{lag})", {bone: swing})
    pose.add("dash", _aimed(DASHING, DASH_LEAN))
    pose.add("dash", {"head": -0.62, "hair.1": 0.05, "skirt": 0.1})
    for n, bone in enumerate(("hair.1", "hair.2"), 1):
        pose.add(f"dash*{clock.wave(7, 1.2 * n)}", {bone: 0.08 * n})
        pose.add("bank", {bone: (0, 0, -0.4 * n)})


def _sunk(share: float) -> tuple[Amounts, Amounts]:
    """The turns of her body and legs, and her body's shift, between standing and kneeling."""
    lean = -1.5 * share * (1 - share)
    waist = np.array([0.008, 0.035 * share - 0.1 * share * (1 - share), -0.32 * share**1.35])
    aims = {}
    for side, leg in LEGS.items():
        spot, toes = STANDING_FEET[side]
        hip = waist + euler_matrices((lean, 0, 0)) @ leg[0]
        ankle, out = np.array([*spot, ANKLE_HEIGHT - FEET_BELOW]), 0.1 * SIDES[side]
        knee = knee_between(hip, ankle, distance(leg[1:3], leg[:2]), (out, 1, 0))
        for part, along in (("thigh", knee - hip), ("shin", ankle - knee)):
            aims[f"{part}.{side}"] = along, np.cross((1, -out, 0), unit(along))
        aims[f"foot.{side}"] = toes, _UP
    x, y, z = _TO_RIG @ waist
    return _aimed(aims, lean), {"body": (-x, z, y)}


def _ground(pose: Formulas, clock: Clock) -> None:
    turns, shifts = zip(*map(_sunk, np.linspace(0, 1, 8)), strict=True)
    pose.add("stance", turns[0])
    pose.add("stance", shifts[0], "shift")
    pose.add_path(SINKING, turns)
    pose.add_path(SINKING, shifts, "shift")
    standing = _limbs(STANDING_ARMS)
    pose.add("stance", standing)
    pose.add("sit", less(_limbs(SEATED_ARMS), standing))
    # Her hair falls, and her arms go out for balance as she dips.
    pose.add("stance", {"hair.1": -0.55, "hair.2": -0.5, "head": 0.14})
    pose.add("crouch", {"upper_arm.R": 0.45, "upper_arm.L": 0.55, "hair.2": 0.3, "head": -0.15})
    pose.add(SINKING, {"skirt": (0.35, -0.45, 0.3)}, "swell")
    pose.add("sit", {f"wing_lower.{side}": (0, 0, 0.3 * sign) for side, sign in SIDES.items()})
    breath = f"stance*{clock.wave(BREATH_SPEED)}"
    pose.add(breath, {"head": -0.025, "upper_arm.R": 0.03, "upper_arm.L": 0.04, "hair.2": 0.04})


def _gestures(pose: Formulas, clock: Clock) -> None:
    standing = _limbs(STANDING_ARMS)
    pose.add("wave", less(_limbs(WAVING_ARM), standing))
    pose.add("wave*swish", {"forearm.L": (0, 0, 0.25), "hand.L": (0, 0, 0.45)})
    pose.add("(1-wave)", {"fingers.L": -0.5})
    pose.add("max(-cast,0)", less(_limbs(WAND_BACK), standing) | {"hand.R": -0.6})
    pose.add("max(cast,0)", less(_limbs(WAND_OUT), standing) | {"hand.R": -0.9})
    pose.add("abs(cast)*swish", {"hand.R": (0.3, 0, 0.5)})
    pose.add("abs(cast)", {"upper_arm.L": 0.5})
    pose.add("(look_turn+.6*bank+.25*min(cast,0))", {"head": (0, 1)})
    pose.add("look_up", {"head": -1})
    pose.add("(1-.6*stance+wave-dash)", {"head": (0, 0, 0.14)})
    pose.add(f"max({clock.blink(3)},.15*smile)", {"eyelids": (0, BLINK)}, "shift")
    pose.add("smile", {"smile": (0, SMILE)}, "shift")
