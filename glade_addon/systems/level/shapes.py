"""Where plants grow on the artist's own meshes."""

import numpy as np

from ...geometry.maths import TAU, Array, polar, smoothstep
from ...geometry.triangles import Spots, Triangles
from ..grass.shapes import nearness

# A spot with less room above it than this is taken to be buried.
LEAST_HEADROOM = 0.35
PATH_SHARE = 0.7


def fertile_spots(rng: np.random.Generator, level: Triangles, count: int, slope: float) -> Spots:
    """Up to `count` spots, spread evenly over all that is gentle enough and not buried."""
    spots = level.scatter(rng, count, level.areas * level.gentler_than(slope))
    return spots[level.headroom(spots.of(level.corners)) > LEAST_HEADROOM]


def fertile_area(level: Triangles, slope: float) -> float:
    return float(level.areas[level.gentler_than(slope)].sum())


def grass_spots(
    rng: np.random.Generator,
    level: Triangles,
    density: float,
    most: int,
    slope: float,
    watched: Array | None,
) -> tuple[Spots, Array]:
    """Spots at `density`, and the width of their blades.

    Past `most`, they are fewer and wider, except round the `watched` 2D points.
    """
    wanted = round(density * fertile_area(level, slope))
    if wanted <= most or watched is None:
        spots = fertile_spots(rng, level, min(wanted, most), slope)
        return spots, np.full(len(spots), _widened(wanted / max(most, 1)))
    even = fertile_spots(rng, level, round(most * (1 - PATH_SHARE)), slope)
    count = most - len(even)
    round_about = polar(TAU * rng.random(count), rng.gamma(2, 4, count))
    _, near = level.crossings(rng.choice(watched, count) + round_about)
    near = near[level.gentler_than(slope)[near.triangles]]
    near = near[rng.permutation(len(near))[:count]]
    near = near[level.headroom(near.of(level.corners)) > LEAST_HEADROOM]
    spots = Spots(np.r_[even.triangles, near.triangles], np.r_[even.shares, near.shares])
    far = smoothstep(0.3, 0.02, nearness(spots.of(level.corners)[:, :2], watched))
    return spots, 1 + far * (_widened(wanted / max(len(even), 1)) - 1)


def _widened(thinning: float) -> float:
    return float(np.clip(thinning**0.42, 1, 3))
