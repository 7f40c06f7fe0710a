"""The fairy's four wings."""

import numpy as np

from ....geometry.maths import blend, linear_rgb
from ....geometry.mesh import Mesh
from ....geometry.modelling import both_sides, painted, sheet, skinned, turned
from .settings import Fairy
from .skeleton import WING_BONES, WING_ROOT, WING_SWEEP


def wings(fairy: Fairy) -> Mesh:
    upper, lower = _wing(fairy, 0.48, 0.64, 0.14), _wing(fairy, -0.42, 0.45, 0.09)
    return both_sides([skinned(upper, WING_BONES[:1]), skinned(lower, WING_BONES[1:])])


def _wing(fairy: Fairy, raised: float, length: float, width: float) -> Mesh:
    """One wing, a teardrop whose tip sweeps away from the other wing to a point."""
    out, across = np.meshgrid(np.sin(np.linspace(0, np.pi / 2, 20)), np.linspace(0, 1, 7))
    outline = np.abs(np.sin(np.pi * out**1.5)) ** 0.9
    curl = np.sign(raised) * 0.24 * length * out**5
    flat = np.stack([out * length, 0 * out, (across * 2 - 1) * width * outline + curl], axis=-1)
    wing = turned(turned(sheet(flat), 1, -raised), 2, WING_SWEEP, WING_ROOT)
    colours = blend(linear_rgb("#ffd6f2"), linear_rgb(fairy.wings), out.ravel() ** 0.6)
    return painted(wing, colours, "veins", np.stack([out, across], axis=-1).reshape(-1, 2))
