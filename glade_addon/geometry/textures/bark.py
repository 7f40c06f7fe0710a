"""Bakes a detailed section of trunk onto a plain one, as maps that tile along and round a limb.

The detailed section is the plain one with every point moved along its normal. So each texel's
ray hits it at once, and the bake needs no ray tracer: it is exact, quick and the same everywhere.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from ..maths import Array, polar, smoothstep, stream, turns, unit
from ..mesh import rgba
from ..noise import cellular, fractal

BARK_TILE = 1.3
SIZE = 256
STEPS = np.arange(SIZE) / SIZE
TEXEL = np.array([1, 2]) * BARK_TILE / SIZE


@cache
def _furrowed() -> tuple[Array, Array]:
    """Long plates between wandering furrows: relief in metres, and where the bark is stained."""
    rng = stream(0, "furrowed bark")
    wander = 0.035 * fractal(rng, 4 * STEPS, 4 * STEPS, 3, period=4)
    nearest, second = cellular(rng, STEPS + wander, STEPS[:, None], 9, 3)
    grain = fractal(rng, 32 * STEPS, 8 * STEPS, 2, period=8)
    relief = 0.028 * smoothstep(0, 0.4, second - nearest) + 0.004 * grain
    return relief, 0.35 * smoothstep(0, 0.5, fractal(rng, 6 * STEPS, 2 * STEPS, 2, period=2))


@cache
def _pale() -> tuple[Array, Array]:
    """Smooth bark with dark scars and fine dashes across it."""
    rng = stream(0, "pale bark")
    # The broad noise keeps the knots from repeating within the tile.
    broad = fractal(rng, 3 * STEPS, 3 * STEPS, 2, period=3)
    knots = smoothstep(0.2, 0.24, fractal(rng, 3 * STEPS, 15 * STEPS, 4, period=3) + 0.6 * broad)
    dashes = smoothstep(0.38, 0.46, fractal(rng, 7 * STEPS, 56 * STEPS, 2, period=7))
    scars = np.maximum(knots, 0.6 * dashes)
    return 0.004 * (fractal(rng, 4 * STEPS, 8 * STEPS, 2, period=4) - scars), scars


DETAILS: dict[str, Callable[[], tuple[Array, Array]]] = {"furrowed": _furrowed, "pale": _pale}


def normal_map(kind: str) -> Array:
    """The bark's normal map in tangent space, with green along the limb."""
    relief, _ = DETAILS[kind]()
    slopes = [
        (np.roll(relief, 1, axis) - np.roll(relief, -1, axis)) / (2 * texel)
        for axis, texel in zip((1, 0), TEXEL, strict=True)
    ]
    return rgba(0.5 + 0.5 * unit(np.dstack([*slopes, np.ones_like(relief)])))


def masks(kind: str) -> Array:
    """The bark's masks of occlusion, curvature and stain, in red, green and blue.

    Red is 1 where it is open, and green is over 0.5 where it is convex.
    """
    relief, stain = DETAILS[kind]()
    around = sum(np.roll(relief, step, axis) for step in (-3, 3) for axis in (0, 1)) / 4
    curvature = np.clip(0.5 + 90 * (relief - around), 0, 1)
    return rgba(np.dstack([_openness(relief), curvature, stain]))


def _openness(relief: Array) -> Array:
    """The share of the sky that each point sees, from its horizon in eight directions."""
    seen = []
    for heading in polar(turns(8)):
        horizon = np.zeros_like(relief)
        for reach in (2, 4, 8, 14):
            offset = np.round(heading * reach).astype(int)
            rise = np.roll(relief, tuple(offset), (1, 0)) - relief
            horizon = np.maximum(horizon, rise / np.linalg.norm(offset * TEXEL))
        seen.append(1 / (1 + horizon**2))
    return np.mean(seen, axis=0)
