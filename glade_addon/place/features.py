"""Lays features on the ground, each within its own bounds."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from ..geometry.maths import Array, lifted, transformed
from .footprints import Footprint, near
from .ground import Ground
from .kinds import KINDS, WATER, Laid, Patch, mask_of
from .relief import grid_points

# Waters that come within twice this many metres of each other are one.
TOUCHING = 0.5

Window = tuple[slice, slice]


def with_features(
    ground: Ground, footprints: Sequence[Footprint], matrix: Array | None = None
) -> Ground:
    """The ground with these features too. Water comes first, so that the rest can give way to it.

    With a `matrix`, each is laid where it will be once the land has been moved by that matrix.
    """
    if not footprints:
        return ground
    matrix = np.eye(4) if matrix is None else matrix
    ordered = sorted(footprints, key=lambda each: (mask_of(each) != WATER, each.id))
    wet = [(each, *_patch(ground, each, matrix)) for each in ordered if mask_of(each) == WATER]
    dry = ((each, *_patch(ground, each, matrix)) for each in ordered if mask_of(each) != WATER)
    levels, bodies = _joined_waters(ground, wet)
    heights = ground.heights.astype(float)
    names = {WATER, *ground.masks, *map(mask_of, footprints)}
    masks = {name: np.array(ground.mask(name)) for name in names}
    waters = np.zeros_like(heights) if ground.waters is None else ground.waters.copy()
    for footprint, window, patch in chain(wet, dry):
        mask, is_wet = masks[mask_of(footprint)][window], mask_of(footprint) == WATER
        outside, level = patch.distance.reshape(mask.shape), levels[footprint.id] if is_wet else 0.0
        if kind := KINDS.get(footprint.kind):
            before, shore, beside = (m[window].flatten() for m in (heights, masks[WATER], waters))
            shaped = kind.shaping(footprint, patch, Laid(before, shore, beside, level))
            heights[window] = shaped.reshape(mask.shape)
        if is_wet:
            waters[window][outside < mask] = level
        np.minimum(mask, outside, out=mask)

    covered = None if ground.covered is None else ground.covered & (heights < ground.heights + 0.01)
    return replace(
        ground,
        heights=heights,
        covered=covered,
        footprints=(*ground.footprints, *footprints),
        masks=masks,
        levels=levels,
        bodies=bodies,
        waters=waters,
    )


def _patch(ground: Ground, footprint: Footprint, matrix: Array) -> tuple[Window, Patch]:
    def land(points: Array) -> Array:
        return ground.sample(ground.heights, transformed(back, lifted(points, 0))[:, :2])

    back = np.linalg.pinv(matrix)
    rows, columns = window = _window(ground.axis, footprint.bounds, back)
    nodes = lifted(grid_points(ground.axis[columns], ground.axis[rows]), 0)
    points = transformed(matrix, nodes)[:, :2]
    return window, Patch(points, footprint.shape.distance(points), land, ground.covered is not None)


def _joined_waters(
    ground: Ground, wet: Sequence[tuple[Footprint, Window, Patch]]
) -> tuple[dict[int, float], dict[int, int]]:
    """By id, each water's level, and the lowest id among the waters that it is one with.

    Joined waters take the level of one that the ground already has, or else their lowest.
    """
    natural, bodies = dict(ground.levels), dict(ground.bodies)
    earlier = [footprint for footprint, _ in ground.water_levels()]
    for footprint, _, patch in wet:
        find_level = KINDS[footprint.kind].natural_level
        assert find_level
        natural[footprint.id], bodies[footprint.id] = find_level(patch), footprint.id
        own = patch.points[patch.distance < TOUCHING]
        touched = [each for each in near(earlier, own) if each.shape.distance(own).min() < TOUCHING]
        if joined := {bodies[each.id] for each in touched}:
            joined.add(footprint.id)
            bodies |= {number: min(joined) for number, body in bodies.items() if body in joined}
        earlier.append(footprint)
    chosen: dict[int, float] = {}
    for number in sorted(bodies, key=lambda number: (number not in ground.levels, natural[number])):
        chosen.setdefault(bodies[number], natural[number])
    return {number: chosen[body] for number, body in bodies.items()}, bodies


def _window(axis: Array, bounds: Array, back: Array) -> Window:
    """The rows and the columns of the nodes within the bounds, and one more on each side."""
    corners = transformed(back, lifted(grid_points(*bounds.T), 0))
    first, last = (np.searchsorted(axis, each[:2]) for each in (corners.min(0), corners.max(0)))
    columns, rows = (slice(max(a - 1, 0), b + 1) for a, b in zip(first, last, strict=True))
    return rows, columns
