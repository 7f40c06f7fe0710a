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
from ...place.kinds import WATER
from ..grass.land import Land
from .settings import Flowers

FLOWERS_PER_DRIFT = 95
# Metres that a flower keeps from a feature.
ROOM = 0.25
# On the artist's meshes: the side of the cell that holds one drift, and the share that it covers.
DRIFT_CELL = 4.0
DRIFT_COVER = 0.2


def flower_points(
    seed: int, flowers: Flowers, planned: Land, actual: Land
) -> dict[str, tuple[Mesh, Array]]:
    """By kind: the points on the `actual` land, and the 2D points that the `planned` one has.

    Each drift has one kind and one colour.
    """
    half, clearing = planned.ground.half_size, planned.composition.clearing
    drifts = stream(seed, "drifts").random((max(flowers.count // FLOWERS_PER_DRIFT, 6), 7))
    order = np.arange(len(drifts))
    # A spiral from the wide shot's foreground spreads the drifts evenly, but thins them far off.
    # With so few in view, the sampler would leave that foreground bare for some seeds.
    reach = max(half, clearing) * 1.15 * ((order + 0.5) / len(drifts)) ** 0.75
    bearing = order * GOLDEN_ANGLE + TAU * drifts[0, 0] + 0.5 * drifts[:, 1]
    centres = np.clip(polar(bearing, reach) + (0, -0.55 * clearing), -0.9 * half, 0.9 * half)

    draws = stream(seed, "flowers").random((6 * flowers.count, 8))
    drift = (draws[:, 0] * len(drifts)).astype(int)
    spread = (0.6 + 0.45 * drifts[drift, 2] + reach[drift] / 40) * np.sqrt(-np.log1p(-draws[:, 1]))
    points = centres[drift] + polar(TAU * draws[:, 2], spread) * (1.5, 0.9)

    rows = np.flatnonzero(_has_room(planned, points))
    is_counted = planned.is_clear_of_trunks(points[rows])
    is_within_count = np.cumsum(is_counted) - is_counted < flowers.count
    rows, is_counted = rows[is_within_count], is_counted[is_within_count]
    flat, looks = points[rows], drifts[drift[rows], 3:5]
    is_kept = (actual.room(flat) > ROOM) & actual.is_clear_of_trunks(flat)
    found = _flowers(flowers, actual.ground.seat(flat), looks, draws[rows, 3:])
    kinds = _kinds(flowers, looks).items()
    return {kind: (found.picked(own & is_kept), flat[own & is_counted]) for kind, own in kinds}


def _has_room(land: Land, points: Array) -> Array:
    is_free = (land.room(points) > ROOM) & (np.abs(points).max(axis=1) < land.ground.half_size)
    # None stands just south of the composed pond, where it would hide the water.
    for north in (1.2, 2.6):
        is_free &= land.ground.distance(WATER, points + (0, north)) >= 0.3
    for disc in land.composition.landmarks:
        is_free &= disc.clearance(points) > 0.4
    return is_free


def drifts_among(seed: int, flowers: Flowers, positions: Array) -> dict[str, Mesh]:
    """By kind, the DRIFT_COVER of evenly spread positions that fall in drifts."""
    cell, within = np.divmod(positions[:, :2] / DRIFT_CELL, 1)
    drifts = stream(seed, "level drifts").random((32, 32, 4))[*(cell.astype(int) % 32).T]
    draws = stream(seed, "level flowers").random((len(positions), 6))
    reach = np.sqrt(-DRIFT_COVER / np.pi * np.log1p(-draws[:, 5]))
    kept = distance(within, 0.3 + 0.4 * drifts[:, 2:]) < reach
    found = _flowers(flowers, positions[kept], drifts[kept], draws[kept])
    return {kind: found.picked(rows) for kind, rows in _kinds(flowers, drifts[kept]).items()}


def flowers_on(positions: Array, tint: Array, draws: Array) -> Mesh:
    """The source points of flowers at these positions, given five random `draws` for each."""
    attributes = {
        "tint": rgba(np.broadcast_to(tint, positions.shape)),
        # Most turn to the south, where the sun and the cameras are.
        "yaw": -TAU / 4 + np.pi * (2 * draws[:, 1] - 1) ** 3,
        "lean": unit(lifted(polar(TAU * draws[:, 2], 0.22 * draws[:, 0]), 1)),
        "size": 0.72 + 0.5 * draws[:, 3],
        "rank": draws[:, 4],
    }
    return Mesh(positions, attributes=attributes)


def _kinds(flowers: Flowers, drifts: Array) -> dict[str, Array]:
    is_polar = drifts[:, 0] < flowers.polar_share
    return {"polar": is_polar, "garden": ~is_polar}


def _flowers(flowers: Flowers, positions: Array, drifts: Array, draws: Array) -> Mesh:
    """The source points of flowers, each in its drift's colour.

    `drifts` holds the two random numbers that give each flower's drift its kind and colour.
    """
    is_polar, shade = _kinds(flowers, drifts)["polar"], drifts[:, 1]
    hue = np.clip(shade + 0.25 * (draws[:, 0] - 0.5), 0, 1)
    garden = np.array([linear_rgb(c) for c in (flowers.pale, flowers.golden, flowers.bright)])
    pink_to_purple = blend(linear_rgb(flowers.pink), linear_rgb(flowers.purple), hue)
    tint = np.where(is_polar[:, None], pink_to_purple, garden[(3 * shade**1.4).astype(int)])
    return flowers_on(positions, tint, draws)
