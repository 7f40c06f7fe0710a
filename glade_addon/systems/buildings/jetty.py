"""A jetty that runs toward -Y: planks on bearers, on posts that reach the bed."""

import numpy as np

from ...geometry.maths import Array, blend, linear_rgb, smoothstep
from ...geometry.mesh import Mesh, joined, repeated_faces
from ...geometry.modelling import loft, moved, painted
from ..magic.home import TIMBER, lantern
from .carpentry import Footing, beams, blocks, edges, points, shades
from .settings import JettyFeature

# In metres: the deck's height over water and over land, a plank's width, and the span of a bay.
OVER_WATER, OVER_LAND, PLANK, BAY = 0.42, 0.1, 0.24, 1.6
# The steepest that the deck slopes.
_RAMP = 0.3
_WEED, _ROPE = "#3d5a40", "#e0cb98"


def deck_heights(y: Array, width: float, footing: Footing, water: Footing) -> Array:
    """The heights of a jetty's deck: level over water, and ramped as gently as clears the land."""
    rows = points(np.array([[-0.5], [0], [0.5]]) * width, y, 0)[:, :2]
    least = np.fmax(footing(rows) + OVER_LAND, water(rows) + OVER_WATER).reshape(3, -1).max(axis=0)
    return (least - _RAMP * np.abs(y[:, None] - y)).max(axis=1)


def jetty(
    settings: JettyFeature,
    span: tuple[float, float],
    footing: Footing,
    water: Footing,
    rng: np.random.Generator,
) -> tuple[Mesh, Array]:
    """The jetty between two values of y, the lower at its tip, and the place of its lantern."""
    (tip, start), half = span, settings.width / 2
    count = int(np.clip((start - tip) / PLANK, 3, 600))
    y = np.linspace(start, tip, 2 * count + 1)[1::2]
    z = np.convolve(
        np.pad(deck_heights(y, settings.width, footing, water), 1, "edge"),
        (0.25, 0.5, 0.25),
        "valid",
    )
    slip = rng.uniform(-1, 1, (count, 4))
    sizes = points(settings.width + 0.1 * slip[:, 0], (start - tip) / count - 0.022, 0.055)
    axes = edges(sizes, 0, np.arctan(np.gradient(z, y))) @ edges((1, 1, 1), 2, 0.022 * slip[:, 1])
    centres = points(0.04 * slip[:, 2], y, z + 0.007 * slip[:, 3])
    planks = blocks(centres, axes, shades(settings.timber, count, rng, 0.2))

    sides, marks = (
        np.array([[-1], [1]]),
        np.linspace(0, count - 1, max(count // 3, 2)).round().astype(int),
    )
    starts, ends = (
        points(sides * (half - 0.14), y[at], z[at] - 0.1) for at in (marks[:-1], marks[1:])
    )
    bearers = beams(starts, ends, 0.14, 0.1, TIMBER, (1, 0, 0))
    bays = np.linspace(1, count - 2, max(round((start - tip) / BAY), 1) + 1).round().astype(int)
    tops = points(sides * (half + 0.02), y[bays], z[bays] + rng.uniform(0.3, 0.5, (2, len(bays))))
    tops[-1, 2] = z[-1] + 1.75
    left, right = (points(x, y[bays] + 0.1, z[bays] - 0.22) for x in (-half - 0.16, half + 0.16))
    ties = beams(
        left,
        right,
        0.13,
        0.08,
        TIMBER,
    )
    tops[:, :2] += rng.uniform(-0.035, 0.035, (len(tops), 2))
    feet = points(sides * (half + 0.04), y[bays], 0)
    feet[:, 2] = footing(feet[:, :2]) - 0.3

    hook = tops[-1] + (-0.42, 0, -0.1)
    arm = beams(
        [hook + (-0.08, 0, 0.02), hook + (0.16, 0, 0)],
        [hook + (0.5, 0, 0), hook + (0.42, 0, -0.3)],
        0.055,
        0.055,
        TIMBER,
    )
    coil = blocks(
        tops[len(bays) - 1] - np.outer((0.12, 0.17, 0.22), (0, 0, 1)),
        edges((0.2, 0.2, 0.055), 2, (0, 0.5, 1)),
        _ROPE,
        True,
    )
    parts = [planks, bearers, ties, _posts(feet, tops, water), arm, coil, moved(lantern(), hook)]
    return joined(parts), hook - (0.3, 0, 0.4)


def _posts(feet: Array, tops: Array, water: Footing) -> Mesh:
    """A jetty's round posts, which are dark with weed up to a little over the waterline."""
    shares = (0, 0.5, 0.6, 0.96, 1)
    one = loft(
        [(0, 0, z, r) for z, r in zip(shares, (0.095, 0.09, 0.09, 0.085, 0.06), strict=True)], 7, 1
    )
    level = np.fmax(water(feet[:, :2]), feet[:, 2] + 0.2)[:, None]
    rings = np.hstack([feet[:, 2:], level + 0.05, level + 0.2, tops[:, 2:] - 0.03, tops[:, 2:]])
    z = rings[:, np.abs(one.positions[:, 2:] - shares).argmin(axis=1)]
    along = (z - feet[:, 2:]) / np.maximum(tops[:, 2:] - feet[:, 2:], 0.01)
    positions = (
        feet[:, None] + (tops - feet)[:, None] * along[..., None] + one.positions * (1, 1, 0)
    )
    faces = repeated_faces(one.faces, len(feet), len(one.positions))
    colours = blend(
        linear_rgb(_WEED), 1.5 * linear_rgb(TIMBER), smoothstep(0.05, 0.2, z - level).ravel()
    )
    return painted(Mesh(positions.reshape(-1, 3), faces), colours)
