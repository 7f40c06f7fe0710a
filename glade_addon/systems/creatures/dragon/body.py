"""The dragon from its tail to its neck: hide, belly plates and ridge."""

from dataclasses import replace

import numpy as np

from ....geometry.maths import Array, blend, linear_rgb, smoothstep, stream, turns, unit
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import (
    closed,
    loft_rings,
    painted,
    ring_values,
    sheet,
    skinned,
    spline,
)
from .coat import hide_tones, scaled, tuft
from .settings import Dragon
from .skeleton import BODY, CHEST, SPINE, TORSO

SIDES = 20
PLATES = 26


def trunk(dragon: Dragon) -> Mesh:
    rings = loft_rings(BODY, SIDES, 4)
    form, back = closed(rings), -np.sin(turns(SIDES))
    # Stripes run down from its dark back, and its tail darkens toward the tip.
    along = np.arange(len(rings))[:, None]
    depth = 1.15 * back + 0.3 * np.cos(along * np.pi / 2) * (back > -0.1) + smoothstep(22, 0, along)
    colours = hide_tones(dragon, form.positions, ring_values(depth - 0.15, SIDES))
    return _on_spine(scaled(painted(form, colours), SIDES, 16))


def _on_spine(part: Mesh) -> Mesh:
    """A part that bends with the spine, and swells with the ribs."""
    weights = dict(skinned(part, SPINE).weights)
    is_free = np.count_nonzero([*weights.values()], axis=0) < 4
    ribs = weights[TORSO.name] * smoothstep(-1.1, -0.3, part.positions[:, 1]) * is_free
    weights |= {TORSO.name: weights[TORSO.name] - ribs, CHEST.name: ribs}
    return replace(part, weights=weights)


def _frames(at: Array) -> tuple[Array, Array, Array]:
    """The body's section, its direction and its back, at fractional rows of `BODY`."""
    curve = spline(BODY, 60)
    along = unit(np.gradient(curve[:, :3], axis=0))
    rows = np.round(at * 60).astype(int)
    return curve[rows], along[rows], np.cross((1, 0, 0), along[rows])


def belly(dragon: Dragon) -> Mesh:
    """The belly's plates, which stand proud of the hide, each lapping the one behind it."""
    within = np.tile((0, 0.14, 0.8), PLATES)
    at = 2 + (np.arange(PLATES).repeat(3) + within) * (len(BODY) - 3.4) / PLATES
    section, _, up = _frames(at)
    across = np.array([-1, -0.85, -0.45, 0, 0.45, 0.85, 1])
    seam = (within == 0)[:, None]
    angle = across * np.interp(at, (2, 7, 9, 13), (0.5, 0.8, 0.9, 1.0))[:, None]
    angle *= 1 - 0.1 * seam
    proud = np.where(np.abs(across) == 1, -0.01, 0.026 - 0.006 * seam)
    wide, deep = section[:, 3:4] + proud, section[:, 4:5] + proud
    points = section[:, None, :3] - up[:, None] * (deep * np.cos(angle))[..., None]
    points[..., 0] -= wide * np.sin(angle)
    # It warms toward its edges, and so melts into the hide.
    warmth = 0.3 * seam + 0.65 * across**2 + 0.4 * smoothstep(8, 3, at)[:, None]
    colours = blend(linear_rgb(dragon.belly), linear_rgb(dragon.wings), warmth.clip(0, 1).ravel())
    return _on_spine(painted(sheet(points), colours))


def ridge(dragon: Dragon) -> Mesh:
    """A crest of tufts down its back, which is a mane on its neck and a plume on its tail."""
    rng, tufts = stream(0, "mane"), []
    at = np.r_[np.linspace(0.9, 8.6, 19), np.linspace(9.4, 13.6, 11)]
    sizes = np.interp(at, (1, 3, 6, 8.5, 10.5, 13), (0.4, 0.42, 0.62, 0.55, 0.85, 0.9))
    for row, size, section, along, up in zip(at, sizes, *_frames(at), strict=True):
        for side in (0, -1, 1) if row > 9.5 else (0,):
            out = unit(up + (0.8 * side + rng.uniform(-0.15, 0.15), 0, 0))
            line = (
                (0.55 * out - 0.85 * along) * size * rng.uniform(0.75, 1.15) * (1 - 0.2 * side**2)
            )
            root = section[:3] + 0.8 * out * section[4]
            tufts.append(tuft(dragon, root, line, out, rng.uniform(0, 0.5) * (side == 0)))
    for n, around in enumerate(np.arange(10) * 2.4):
        out = np.array([np.sin(around), 0, np.cos(around)])
        line = (0, 0.035 * n - 1, 0) + 0.025 * n * out
        tufts.append(tuft(dragon, BODY[0, :3] + (0, 0.2 + 0.045 * n, 0), line, out, 0.7 - 0.07 * n))
    return _on_spine(joined(tufts))
