"""Dry stone walls: courses that follow the ground, a row of coping stones, and piers."""

import numpy as np

from ...geometry.maths import UP, Array, counted_off, lifted, smoothstep, unit
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import painted, sheet
from ...geometry.tracks import divided, left_of, waves
from ...place.cells import draws, hashed
from ...place.ground import Ground
from ...place.kinds import PATH, WATER, is_clear_of
from ..cliffs.stone import Stone
from .legs import Leg
from .settings import WallFeature

# Metres by which the lowest stones reach into the ground.
FOOTING = 0.25
# The share of its width that a wall loses toward its top.
_BATTER = 0.22


def course_height(wall: WallFeature) -> float:
    """The height of one course of stones. Taller walls are of larger stones."""
    return 0.23 * max(wall.height / 1.1, 0.5) ** 0.55


def standing(wall: WallFeature, stone: Stone, points: Array) -> Array:
    """The share of a wall's height that is left at each 2D point."""
    decay = (
        0.5 + 0.55 * waves(stone.key + 1, points, 6.5) + 0.12 * waves(stone.key + 2, points, 1.3)
    )
    return 1 - (1.5 * wall.ruin * decay - 0.35 * (1 - wall.ruin) ** 2).clip(0, 0.85) * (
        wall.ruin > 0
    )


def dry_stone(wall: WallFeature, leg: Leg, ground: Ground, stone: Stone) -> Mesh:
    body = wall.height - 0.8 * course_height(wall)
    count = max(round(body / course_height(wall)), 1)
    rows, along = leg.track.at(leg.own_ends), leg.own_ends
    heights = (wall.height + 0.1) * standing(wall, stone, rows[:, :2])
    return joined(
        [
            _courses(wall, leg, ground, stone, body, count),
            _core(wall, leg, stone, body, count),
            _coping(wall, leg, stone, body),
            _fallen(wall, leg, ground, stone),
            piers(
                wall,
                rows[:, :2],
                leg.track.heading(along),
                rows[:, 2] + 0.06,
                heights,
                ground,
                stone,
            ),
        ]
    )


def _floor(ground: Ground, middles: Array, *axes: Array) -> Array:
    """The height that is below the ground at all four corners of each rectangle."""
    corners = np.array([middles + a * axes[0] + b * axes[1] for a in (-1, 1) for b in (-1, 1)])
    return ground.seat(corners.reshape(-1, 2))[:, 2].reshape(4, -1).min(axis=0) - FOOTING


def _courses(
    wall: WallFeature, leg: Leg, ground: Ground, stone: Stone, body: float, count: int
) -> Mesh:
    track, tall, courses = leg.track, body / count, np.arange(count)[:, None]
    # Joints are staggered, so that each stone rests on two.
    shifts = 0.62 * draws(hashed(leg.key, courses[:, 0]), 67) + 0.5 * (courses % 2) - 0.56
    cuts = divided(track, 0, track.length, 2.1 * course_height(wall), shifts)
    course, place = (each.ravel() for each in np.indices(cuts[:, 1:].shape))
    starts, ends = track.at(cuts[:, :-1].ravel()), track.at(cuts[:, 1:].ravel())
    ids, middles = hashed(leg.key + 1, course, place), (starts + ends) / 2
    is_left = course < np.maximum(standing(wall, stone, middles[:, :2]) * count - 0.3, 1)
    ids, course, starts, ends, middles = (a[is_left] for a in (ids, course, starts, ends, middles))

    shares, along = draws(ids + 1, 4) - 0.5, (ends - starts)[:, [0, 1, 3]] * 0.53
    halves = middles[:, 2] * (1 - _BATTER * course / count) * (1 + 0.16 * shares[:, 0])
    aside = left_of(unit(along[:, :2] + (1e-9, 0)))

    def bed(number: Array) -> Array:
        """Courses thicken and thin along the wall."""
        swell = waves(stone.key + 3, lifted(middles[:, :2], 1.7 * number), 1.6) * (number < count)
        return middles[:, 3] + tall * (number + 0.36 * swell)

    low, high = bed(course) - 0.06 * tall, bed(course + 1) + tall * (0.08 + 0.15 * shares[:, 1])
    first = course == 0
    low[first] = _floor(
        ground, middles[first, :2], along[first, :2], (aside * halves[:, None])[first]
    )
    along[:, 2] += 0.25 * tall * shares[:, 3]
    axes = np.stack([along, lifted(aside * halves[:, None], 0.0), np.outer(high - low, UP / 2)], 1)
    centres = lifted(
        middles[:, :2] + aside * (0.16 * halves * shares[:, 2])[:, None], (low + high) / 2
    )
    return stone.blocks(ids, centres, axes, 0.3, (1,))


def _core(wall: WallFeature, leg: Leg, stone: Stone, body: float, count: int) -> Mesh:
    """The dark filling, which keeps daylight out of the joints."""
    along = leg.track.steps(0.5)
    rows, aside = leg.track.at(along), left_of(leg.track.heading(along))
    left = np.min(
        [standing(wall, stone, leg.track.at(along + d)[:, :2]) for d in (-0.5, 0, 0.5)], 0
    )
    tops = rows[:, 3] + body * np.where(left < 1, left - 0.9 / count, 0.97)
    sides = np.array([-0.62, -0.5, 0.5, 0.62])[:, None, None] * aside * rows[:, 2:3]
    feet = np.minimum(rows[:, 3] - FOOTING, tops)
    return painted(
        sheet(lifted(rows[:, :2] + sides, np.stack([feet, tops, tops, feet]))), stone.shadow
    )


def _coping(wall: WallFeature, leg: Leg, stone: Stone, body: float) -> Mesh:
    """Stones on edge, which lean on one another."""
    size, track = course_height(wall), leg.track
    shifts = 0.5 * (draws(hashed(leg.key + 2, np.arange(53)), 1)[:, 0] - 0.5)
    rows = track.at(divided(track, 0, track.length, 1.05 * size, shifts))
    middles, along = (rows[1:] + rows[:-1]) / 2, np.diff(rows, axis=0)[:, [0, 1, 3]] * 0.55
    ids = hashed(leg.key + 3, np.arange(len(middles)))
    shares, ways = draws(ids + 1, 3), unit(along[:, :2] + (1e-9, 0))
    tall = size * (0.42 + 0.22 * shares[:, :1])
    across = lifted(left_of(ways), 0.0) * middles[:, 2:3] * (0.8 + 0.2 * shares[:, 1:2])
    axes = np.stack(
        [along, across, lifted(ways * (0.1 + 0.25 * shares[:, 2:]), 1.0) * tall], axis=1
    )
    centres = lifted(middles[:, :2], middles[:, 3] + body + 0.72 * tall[:, 0])
    is_left = (
        np.min([standing(wall, stone, middles[:, :2] + d * size * ways) for d in (-2, 0, 2)], 0)
        > 0.97
    )
    return stone.blocks(ids[is_left], centres[is_left], axes[is_left], 0.34, (1, 2))


def _fallen(wall: WallFeature, leg: Leg, ground: Ground, stone: Stone) -> Mesh:
    """The stones that have come off a ruin, which lie beside it, but not on a path or in water."""
    size = course_height(wall)
    ids = hashed(leg.key + 4, np.arange(int(leg.track.length / size * (wall.ruin > 0))))
    shares = draws(ids, 4)
    along, out = shares[:, 0] * leg.track.length, 2 * shares[:, 1] - 1
    rows, aside = leg.track.at(along), left_of(leg.track.heading(along))
    flat = rows[:, :2] + aside * (np.sign(out) * (rows[:, 2] + size + 3.5 * size * out**2))[:, None]
    sizes = size * (0.5 + 0.5 * shares[:, 2])
    is_fallen = shares[:, 3] < 0.7 * smoothstep(1, 0.3, standing(wall, stone, rows[:, :2]))
    is_fallen &= is_clear_of(ground.footprints, flat, 1.3 * sizes, (PATH, WATER))
    return stone.loose(ids[is_fallen], ground.seat(flat[is_fallen]), sizes[is_fallen])


def piers(
    wall: WallFeature,
    flat: Array,
    headings: Array,
    halves: Array,
    heights: Array,
    ground: Ground,
    stone: Stone,
    is_capped: bool = True,
) -> Mesh:
    """Square stacks of large blocks. One that has its full height gets a capstone."""
    counts = (heights / (1.3 * course_height(wall))).round().astype(int).clip(1)
    has_cap = is_capped & (heights >= wall.height)
    pier, level = counted_off(counts + has_cap)
    ids = hashed(stone.key, *np.round(flat[pier].T).astype(int), level)
    shares, is_cap = draws(ids + 1, 3) - 0.5, level == counts[pier]
    ways = unit(headings[pier] + 0.14 * left_of(headings[pier]) * shares[:, :1])
    sizes = halves[pier, None] * (1 + 0.1 * shares[:, 1:2] + 0.16 * is_cap[:, None])
    along, across = ways * sizes, left_of(ways) * sizes
    feet, tall = ground.seat(flat)[pier, 2], (heights / counts)[pier]
    low = np.where(
        level == 0, _floor(ground, flat[pier], along, across), feet + tall * (level - 0.04)
    )
    high = feet + tall * (level + np.where(is_cap, 0.55, 1.04))
    axes = np.stack([lifted(along, 0.0), lifted(across, 0.0), np.outer(high - low, UP / 2)], axis=1)
    return stone.blocks(ids, lifted(flat[pier], (low + high) / 2), axes, 0.22)
