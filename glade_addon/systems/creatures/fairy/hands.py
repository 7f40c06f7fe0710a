"""The fairy's hands and her wand, each modelled in the space of its hand's bone."""

from dataclasses import replace

import numpy as np

from ....geometry.maths import smoothstep, unit
from ....geometry.mesh import Mesh, joined, lathe
from ....geometry.modelling import loft, painted, turned
from ....geometry.posing import on_bone
from .skeleton import FINGERS, HAND_BONES, SKIN

# From the wrist to the knuckles: x, y, z, half width, half depth.
PALM = [(0, -0.008, 0, 0.007, 0.007), (0, 0.012, 0, 0.014, 0.008), (0, 0.034, 0, 0.015, 0.0055)]
# From the little finger to the first: where each lies across the palm, and its length.
DIGITS = ((-1, 0.023), (-0.34, 0.029), (0.34, 0.032), (1, 0.029))


def hands() -> Mesh:
    return joined([_open_hand(), on_bone(joined([_fist(), _wand()]), HAND_BONES["R"])])


def _digit(*joints: tuple[float, float, float]) -> Mesh:
    return loft(np.c_[joints, np.linspace(0.0048, 0.003, len(joints))], 5, 2)


def _open_hand() -> Mesh:
    """Her left hand, whose fingers can curl."""
    fingers = [
        _digit(*((at * (0.0105 + 0.008 * out), 0.03 + length * out, 0) for out in (0, 0.55, 1)))
        for at, length in DIGITS
    ]
    thumb = _digit((0.007, 0.006, -0.002), (0.021, 0.017, -0.005), (0.029, 0.031, -0.006))
    hand = painted(joined([loft(PALM, 8, 2), *fingers, thumb]), SKIN, "radiant")
    curl, bone = smoothstep(0.03, 0.052, hand.positions[:, 1]), HAND_BONES["L"]
    return replace(on_bone(hand, bone), weights={bone.name: 1 - curl, FINGERS.name: curl})


def _fist() -> Mesh:
    """Her right hand, closed round the wand with her thumb on top."""
    fingers = [
        _digit((-0.0105 * at, 0.03, 0), (-0.011 * at, 0.042, -0.009), (-0.01 * at, 0.031, -0.019))
        for at, _ in DIGITS
    ]
    thumb = _digit((-0.007, 0.006, -0.003), (-0.017, 0.017, -0.011), (-0.018, 0.03, -0.016))
    return turned(painted(joined([loft(PALM, 8, 2), *fingers, thumb]), SKIN, "radiant"), 1, 1.9)


def _wand() -> Mesh:
    grip, line = np.array([-0.008, 0.031, 0.003]), unit(np.array([0.35, 0.3, 1]))
    stem = loft([(*grip - 0.035 * line, 0.0035), (*grip + 0.15 * line, 0.0022)], 5, 1)
    star = lathe(np.outer((0, 1, 0), np.tile((0.03, 0.013), 5)), np.c_[[-0.011, 0, 0.011]])
    star = turned(turned(star, 0, np.pi / 2), 2, 0.6, grip + 0.162 * line)
    return joined([painted(stem, "#c9a070", "radiant"), painted(star, "#ffe27a", "lamp")])
