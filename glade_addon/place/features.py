"""Lays features on the ground, each within its own bounds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..geometry.maths import Array, lifted, transformed
from .footprints import Footprint
from .ground import Ground
from .kinds import KINDS, WATER, Patch, mask_of
from .relief import grid_points


def with_features(
    ground: Ground, footprints: Sequence[Footprint], matrix: Array | None = None
) -> Ground:
    """The ground with these features too. Water comes first, so that the rest can give way to it.

    With a `matrix`, each is laid where it will be once the land has been moved by that matrix.
    """
    if not footprints:
        return ground
    matrix = np.eye(4) if matrix is None else matrix
    back = np.linalg.pinv(matrix)
    heights, levels = ground.heights.astype(float), dict(ground.levels)
    names = {WATER, *ground.masks, *map(mask_of, footprints)}
    masks = {name: np.array(ground.mask(name)) for name in names}
    waters = np.zeros_like(heights) if ground.waters is None else ground.waters.copy()

    def land(points: Array) -> Array:
        return ground.sample(ground.heights, transformed(back, lifted(points, 0))[:, :2])

    for footprint in sorted(footprints, key=lambda each: (mask_of(each) != WATER, each.id)):
        window = _window(ground.axis, footprint.bounds, back)
        flat = grid_points(ground.axis[window[1]], ground.axis[window[0]])
        points = transformed(matrix, lifted(flat, 0))[:, :2]
        distance, mask = footprint.shape.distance(points), masks[mask_of(footprint)][window]
        outside = distance.reshape(mask.shape)
        if kind := KINDS.get(footprint.kind):
            so_far = (each[window].flatten() for each in (heights, masks[WATER], waters))
            before, shore, near_levels = so_far
            is_solid = ground.covered is not None
            patch = Patch(points, distance, before, land, shore, near_levels, is_solid)
            change = kind.shaping(footprint, patch)
            heights[window] = change.heights.reshape(mask.shape)
            if change.level is not None:
                waters[window][outside < mask] = levels[footprint.id] = change.level
        np.minimum(mask, outside, out=mask)

    covered = None if ground.covered is None else ground.covered & (heights < ground.heights + 0.01)
    return replace(
        ground,
        heights=heights,
        covered=covered,
        footprints=(*ground.footprints, *footprints),
        masks=masks,
        levels=levels,
        waters=waters,
    )


def _window(axis: Array, bounds: Array, back: Array) -> tuple[slice, slice]:
    """The rows and the columns of the nodes within the bounds, and one more on each side."""
    corners = transformed(back, lifted(grid_points(*bounds.T), 0))
    first, last = (np.searchsorted(axis, each[:2]) for each in (corners.min(0), corners.max(0)))
    columns, rows = (slice(max(a - 1, 0), b + 1) for a, b in zip(first, last, strict=True))
    return rows, columns
