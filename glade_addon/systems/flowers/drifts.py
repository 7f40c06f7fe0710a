"""The drifts in which flowers grow."""

import numpy as np

from ...geometry.maths import (
    GOLDEN_ANGLE,
    TAU,
    Array,
    blend,
    distance,
    lifted,
    linear_rgb,
    polar,
    stream,
    unit,
)
from ...geometry.mesh import Mesh, rgba
from ...place.ground import Ground
from ...place.landforms.composer import Composition
from ..grass.shapes import can_grow
from .settings import Flowers

FLOWERS_PER_DRIFT = 95
# On the artist's meshes: the side of the cell that holds one drift, and the share that it covers.
DRIFT_CELL = 4.0
DRIFT_COVER = 0.2


def flower_points(
    seed: int, flowers: Flowers, composition: Composition, ground: Ground, trunks: Array
) -> dict[str, Mesh]:
    """Source points by kind. Each drift has one kind and one colour."""
    drifts = stream(seed, "drifts").random((max(flowers.count // FLOWERS_PER_DRIFT, 6), 7))
    order = np.arange(len(drifts))
    # A spiral from the wide shot's foreground spreads the drifts evenly, but thins them far off.
    reach = (
        max(ground.half_size, composition.clearing) * 1.15 * ((order + 0.5) / len(drifts)) ** 0.75
    )
    bearing = order * GOLDEN_ANGLE + TAU * drifts[0, 0] + 0.5 * drifts[:, 1]
    centres = polar(bearing, reach) + (0, -0.55 * composition.clearing)
    centres = np.clip(centres, -0.9 * ground.half_size, 0.9 * ground.half_size)

    rng = stream(seed, "flowers")
    draws = rng.random((6 * flowers.count, 8))
    drift = (draws[:, 0] * len(drifts)).astype(int)
    spread = (0.6 + 0.45 * drifts[drift, 2] + reach[drift] / 40) * np.sqrt(-np.log1p(-draws[:, 1]))
    points = centres[drift] + polar(TAU * draws[:, 2], spread) * (1.5, 0.9)
    # None stands just south of the pond, where it would hide the water.
    hiding = composition.pond_clearance(points[:, :1], points[:, 1:] + (1.2, 2.6)).min(axis=1) < 0.3
    free = can_grow(points, composition, trunks, 0.25) & (
        np.abs(points).max(axis=1) < ground.half_size
    )
    for disc in composition.landmarks:
        free &= disc.clearance(points) > 0.4
    kept = np.flatnonzero(free & ~hiding)[: flowers.count]
    return _by_kind(flowers, ground.seat(points[kept]), drifts[drift[kept], 3:5], draws[kept, 3:])


def drifts_among(seed: int, flowers: Flowers, positions: Array) -> dict[str, Mesh]:
    """By kind, the DRIFT_COVER of evenly spread positions that fall in drifts."""
    cell, within = np.divmod(positions[:, :2] / DRIFT_CELL, 1)
    drifts = stream(seed, "level drifts").random((32, 32, 4))[*(cell.astype(int) % 32).T]
    draws = stream(seed, "level flowers").random((len(positions), 6))
    reach = np.sqrt(-DRIFT_COVER / np.pi * np.log1p(-draws[:, 5]))
    kept = distance(within, 0.3 + 0.4 * drifts[:, 2:]) < reach
    return _by_kind(flowers, positions[kept], drifts[kept, :2], draws[kept, :5])


def flowers_on(positions: Array, tint: Array, draws: Array) -> Mesh:
    """Source points. `draws` holds five random numbers for each."""
    attributes = {
        "tint": rgba(np.broadcast_to(tint, positions.shape)),
        # Most turn to the south, where the sun and the cameras are.
        "yaw": -TAU / 4 + np.pi * (2 * draws[:, 1] - 1) ** 3,
        "lean": unit(lifted(polar(TAU * draws[:, 2], 0.22 * draws[:, 0]), 1)),
        "size": 0.72 + 0.5 * draws[:, 3],
        "rank": draws[:, 4],
    }
    return Mesh(positions, attributes=attributes)


def _by_kind(flowers: Flowers, positions: Array, drifts: Array, draws: Array) -> dict[str, Mesh]:
    """`drifts` holds the two random numbers that give each flower's drift its kind and colour."""
    is_polar, shade = drifts[:, 0] < flowers.polar_share, drifts[:, 1]
    hue = np.clip(shade + 0.25 * (draws[:, 0] - 0.5), 0, 1)
    garden = np.array([linear_rgb(c) for c in (flowers.pale, flowers.golden, flowers.bright)])
    pink_to_purple = blend(linear_rgb(flowers.pink), linear_rgb(flowers.purple), hue)
    tint = np.where(is_polar[:, None], pink_to_purple, garden[(3 * shade**1.4).astype(int)])
    points = flowers_on(positions, tint, draws)
    return {"polar": points.picked(is_polar), "garden": points.picked(~is_polar)}
