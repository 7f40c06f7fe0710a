"""The sea's surface, from its shore to the horizon."""

import numpy as np

from ...geometry.maths import Array, lifted, smoothstep, unit
from ...geometry.mesh import Mesh, grid_quads
from ...place.footprints import Shape
from ...place.ground import Ground
from ...place.relief import grid_points

# Metres between nodes on the square, if that takes no more than so many cells.
_CELL, _MOST_CELLS = 2.0, 256
# Every so many lines of the land beyond the square.
_FAR_STRIDE = 3
# Metres: how far the open sea reaches at least, and how far from the shore waves are followed.
OPEN_SEA, _OFFSHORE = 2400.0, 60.0
# Metres outside its outline up to which the wash may run.
_WASH = 2.0


def sea_sheet(shape: Shape, level: float, surf: float, ground: Ground) -> Mesh:
    """A sheet over an outline, and beyond the square over all lower ground that it leads to.

    Its attributes are those that `node_groups/systems/sea.py` reads.
    """
    axis = _axis(ground)
    points, size = grid_points(axis, axis), (len(axis), len(axis))
    depth = level - ground.heights_at(points.clip(ground.axis[0], ground.axis[-1])).reshape(size)
    outside = shape.distance(points).reshape(size)
    is_beyond = np.maximum(np.abs(axis), np.abs(axis)[:, None]) > ground.half_size
    is_sea = _flooded(outside < 0, (outside < 0) | (is_beyond & (depth > 0.05)))
    travel = _from_shore(axis, ~is_sea, depth)
    # A survey has no sea bed, so water also counts as deep where it is far from land.
    shown = np.maximum(depth, np.where(is_sea, 0.045 * travel, -0.6))
    is_washed = is_sea | (outside < _WASH)
    # Its rim is tucked under land that a bank keeps dry.
    heights = level - np.where(is_washed | is_beyond, 0, np.maximum(depth + 0.05, 0))
    if axis[-1] > ground.axis[-1]:
        is_rim = np.abs(points).max(axis=1) == axis[-1]
        points[is_rim] = unit(points[is_rim]) * axis[-1]
    values = {"depth": shown, "travel": travel, "foam": surf * smoothstep(-0.6, -0.3, depth)}
    values["foam"] = np.where(is_washed, surf, values["foam"] * is_beyond)
    flat = {name: each.ravel() for name, each in values.items()}
    return Mesh(lifted(points, heights.ravel()), [grid_quads(*size)], flat).where(is_washed.ravel())


def _axis(ground: Ground) -> Array:
    half = ground.half_size
    cells = int(np.clip(2 * half / _CELL, 64, _MOST_CELLS))
    far = ground.axis[ground.axis > half + 2 * half / cells][::-_FAR_STRIDE][::-1]
    far = np.r_[far, max(OPEN_SEA, 1.5 * ground.axis[-1])]
    return np.r_[-far[::-1], np.linspace(-half, half, cells + 1), far]


def _flooded(is_wet: Array, is_low: Array) -> Array:
    """The low nodes that a chain of low nodes joins to a wet one."""
    for _ in range(len(is_wet)):
        before = is_wet
        for _ in range(2):
            # Each unbroken run of low nodes along a row is wet if any of it is.
            runs = np.cumsum(np.pad(~is_low, ((0, 0), (1, 0)), constant_values=True))
            runs = runs.reshape(len(is_low), -1)[:, 1:]
            is_wet = (np.bincount(runs.ravel(), is_wet.ravel()) > 0)[runs] & is_low
            is_wet, is_low = is_wet.T, is_low.T
        if np.array_equal(before, is_wet):
            break
    return is_wet


def _from_shore(axis: Array, is_land: Array, depth: Array) -> Array:
    """Each node's distance from the land, up to _OFFSHORE."""
    north = np.minimum.accumulate(np.where(is_land, axis[:, None], np.inf)[::-1])[::-1]
    south = np.maximum.accumulate(np.where(is_land, axis[:, None], -np.inf))
    along = np.minimum(np.minimum(north - axis[:, None], axis[:, None] - south), _OFFSHORE) ** 2
    squared = along.copy()
    for shift in range(1, min(int(_OFFSHORE / np.median(np.diff(axis))) + 2, len(axis))):
        across = (axis[shift:] - axis[:-shift]) ** 2
        squared[:, shift:] = np.minimum(squared[:, shift:], along[:, :-shift] + across)
        squared[:, :-shift] = np.minimum(squared[:, :-shift], along[:, shift:] + across)
    # The shore runs between the nodes. In the shallows the depth says better where.
    away = np.minimum(np.sqrt(squared), 25 * np.maximum(depth, 0) + 0.8 * np.sqrt(squared))
    for _ in range(2):
        padded = np.pad(away, 1, "edge")
        beside = padded[2:, 1:-1] + padded[:-2, 1:-1] + padded[1:-1, 2:] + padded[1:-1, :-2]
        away = 0.4 * away + 0.15 * beside
    return np.maximum(away - 0.8, 0)
