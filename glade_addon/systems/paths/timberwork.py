"""Handrails and lanterns, which bridges and steps share."""

import numpy as np

from ...geometry.maths import UP, Array, linear_rgb
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import ellipsoid, loft, painted, turned
from .pieces import Palette, poles

GLOW, IRON = "#ffb84e", "#4a3a38"
RAIL = 0.88


def handrail(feet: Array, heads: Array, is_railed: Array, palette: Palette) -> Mesh:
    """Posts from `feet` to `heads`. `is_railed` says which have rails to the next."""
    count = len(feet)
    heads = heads + palette.jitter(0.03, count, 3)
    upward = (heads - feet) / np.linalg.norm(heads - feet, axis=1, keepdims=True)
    is_end = np.r_[False, is_railed] != np.r_[is_railed, False]
    is_used = np.r_[False, is_railed] | np.r_[is_railed, False]
    tops = heads + upward * np.where(is_end, 0.2, 0.1)[:, None]
    joints = np.stack([feet, heads - 0.4 * upward, tops - 0.035 * upward, tops], axis=1)
    joints[:, 1] += palette.jitter(0.012, count, 3)
    radii = np.where(is_end, 1.35, 1)[:, None] * (0.068, 0.058, 0.058, 0.038)
    parts = [poles(joints[is_used], radii[is_used], palette.timber(count, 0.1)[is_used], 7)]
    for drop, radius, bleached in ((0, 0.045, 0.45), (0.42, 0.03, 0.25)):
        holds = heads - drop * upward + palette.jitter(0.06 * drop, count, 1) * UP
        starts, ends = holds[:-1][is_railed], holds[1:][is_railed]
        middles = (starts + ends) / 2 + palette.jitter(0.022, len(starts), 3)
        rails = np.stack([starts, middles, ends], axis=1)
        parts.append(poles(rails, radius, palette.timber(len(rails), bleached)))
    return joined(parts)


def lantern(foot: Array, toward: Array, palette: Palette) -> Mesh:
    """A crook that stands at `foot`, with a lantern hung from it in a 2D direction."""
    crook = [
        (0, -0.1, 0.04),
        (-0.05, 0.45, 0.035),
        (0, 0.9, 0.028),
        (0.2, 1.08, 0.022),
        (0.4, 0.98, 0.014),
    ]
    post = loft([(x, 0, z, r) for x, z, r in crook], 6, 3, (0, 1, 0))
    hat = np.array([[(0.39, 0, z) for z in (0.74, 0.83, 0.85, 0.99)]])
    base = np.array([[(0.39, 0, z) for z in (0.5, 0.55)]])
    iron = linear_rgb(IRON)[None]
    parts = [
        painted(post, palette.timber(1)[0]),
        poles(hat, (0.13, 0.035, 0.008, 0.008), iron),
        poles(base, (0.04, 0.075), iron),
        painted(ellipsoid((0.39, 0, 0.65), (0.09, 0.09, 0.125), 8), GLOW, "lamp"),
    ]
    return turned(joined(parts), 2, float(np.arctan2(toward[1], toward[0])), foot)
