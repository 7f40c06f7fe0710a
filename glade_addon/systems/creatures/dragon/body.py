"""The dragon from its tail to its neck: hide, belly plates and ridge."""

import numpy as np

from ....geometry.maths import Array, blend, linear_rgb, smoothstep, turns, unit
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import (
    closed,
    loft,
    loft_rings,
    painted,
    ring_values,
    sheet,
    skinned,
    spline,
)
from .settings import Dragon
from .skeleton import BODY, SPINE

SIDES = 24
PLATES = 30


def dark_hide(dragon: Dragon) -> Array:
    """The hide's second tone, for the dragon's back and wing bones: deeper, and cooler."""
    return linear_rgb(dragon.hide) * (0.42, 0.36, 0.75)


def trunk(dragon: Dragon) -> Mesh:
    rings = loft_rings(BODY, SIDES, 4)
    back = smoothstep(0.55, 0.8, -np.sin(turns(SIDES))) * np.ones((len(rings), 1))
    colours = blend(linear_rgb(dragon.hide), dark_hide(dragon), 0.75 * back)
    return skinned(painted(closed(rings), ring_values(colours, SIDES)), SPINE)


def _frames(at: Array) -> tuple[Array, Array, Array]:
    """The body's section, its direction and its back, at fractional rows of `BODY`."""
    curve = spline(BODY, 60)
    along = unit(np.gradient(curve[:, :3], axis=0))
    rows = np.round(at * 60).astype(int)
    return curve[rows], along[rows], np.cross((1, 0, 0), along[rows])


def belly(dragon: Dragon) -> Mesh:
    """The belly's plates, which stand proud of the hide, each lapping the one behind it."""
    within = np.tile((0, 0.14, 0.8), PLATES)
    at = 1 + (np.arange(PLATES).repeat(3) + within) * (len(BODY) - 2.4) / PLATES
    section, _, up = _frames(at)
    across = np.array([-1, -0.9, -0.6, -0.3, 0, 0.3, 0.6, 0.9, 1])
    seam = (within == 0)[:, None]
    angle = across * np.interp(at, (1, 7, 9, 13), (0.8, 0.8, 0.95, 1.05))[:, None]
    angle *= 1 - 0.06 * seam
    proud = np.where(np.abs(across) == 1, -0.01, 0.035 - 0.015 * seam)
    wide, deep = section[:, 3:4] + proud, section[:, 4:5] + proud
    points = section[:, None, :3] - up[:, None] * (deep * np.cos(angle))[..., None]
    points[..., 0] -= wide * np.sin(angle)
    pale = linear_rgb(dragon.belly)
    colours = blend(pale, pale * linear_rgb(dragon.wings) ** 0.5, seam.repeat(len(across)) * 0.9)
    return skinned(painted(sheet(points), colours), SPINE)


def _fin(base: Array, up: Array, back: Array, size: float) -> Mesh:
    profile = ((-0.2, 0, 0.62), (0.35, 0.1, 0.46), (0.75, 0.36, 0.24), (1, 0.8, 0))
    sections = [
        (*base + (up * a + back * b) * size, 0.2 * c * size, c * size) for a, b, c in profile
    ]
    return loft(sections, 6, 2)


def ridge(dragon: Dragon) -> Mesh:
    at = np.r_[np.linspace(1, 8.2, 12), 9.7, 10.7, 11.5, 12.2, 12.8]
    sizes = np.interp(at, (1, 6, 8.5, 12.5), (0.15, 0.4, 0.3, 0.36))
    fins = [
        _fin(section[:3] + up * section[4], up, -along, size)
        for section, along, up, size in zip(*_frames(at), sizes, strict=True)
    ]
    # The tail ends in three leaves, like a flame.
    tip = BODY[0, :3] + (0, 0.2, 0)
    for slope, length in ((0.05, 0.95), (0.7, 0.68), (-0.6, 0.6)):
        leaf = ((0, 0.03), (0.4, 0.2), (0.7, 0.14), (1, 0))
        line = length * np.array([0, -np.cos(slope), np.sin(slope)])
        fins.append(loft([(*tip + a * line, 0.4 * b, b * length) for a, b in leaf], 8, 3))
    return skinned(painted(joined(fins), dragon.wings), SPINE)
