"""Exact distances to features, beyond the REACH of their masks."""

from collections.abc import Sequence

import numpy as np

from ..geometry.distances import is_inside, outside_ribbon
from ..geometry.maths import Array, lifted, rows_inside, turns
from .footprints import REACH, Course, Footprint, Outline, Ring, Shape, Union
from .spots import Spot

_OUTLINE_POINTS = 192
# Segments that are passed over together, where a point is nearer to some others.
_STRETCH = 8


def within_reach(footprints: Sequence[Footprint], box: Array, reach: float) -> list[Footprint]:
    """The features that may come within `reach` of a box, which is its two corners."""
    low, high = box[0] - reach, box[1] + reach
    return [f for f in footprints if ((f.shape.box[0] < high) & (f.shape.box[1] > low)).all()]


def far_distance(footprints: Sequence[Footprint], points: Array, reach: float) -> Array:
    """How far each 2D point is outside the nearest feature, from `-reach` inside to `reach`."""
    nearest = np.full(len(points), float(reach))
    if len(points):
        box = np.array([points.min(axis=0), points.max(axis=0)])
        for footprint in within_reach(footprints, box, reach):
            rows = rows_inside(points, footprint.shape.box + np.array([[-reach], [reach]]))
            nearest[rows] = np.minimum(nearest[rows], _to(footprint.shape, points[rows], reach))
    return np.maximum(nearest, -reach)


def _to(shape: Shape, points: Array, reach: float) -> Array:
    match shape:
        case Course():
            return np.min([_to_ribbon(line, points, reach) for line in shape.lines], axis=0)
        case Outline():
            away = np.min([_to_ribbon(lifted(r, 0), points, reach) for r in shape.rings], axis=0)
            return np.where(is_inside(shape.rings, points), -away, away)
        case Union():
            return np.min([_to(part, points, reach) for part in shape.shapes], axis=0)
        case Spot():
            return shape.distance(points, reach)
        case _:
            assert isinstance(shape, Ring)
            return _to(Outline.through([shape.edge(turns(_OUTLINE_POINTS))]), points, reach)


def _to_ribbon(line: Array, points: Array, reach: float) -> Array:
    """The distances of `outside_ribbon`, which alone is slow when all of a line is in reach."""
    if reach < 2 * REACH:
        return outside_ribbon(line, points, reach)[0]
    stretches = [line[first : first + _STRETCH + 1] for first in range(0, len(line) - 1, _STRETCH)]
    (x, y), nearest = np.ascontiguousarray(points.T), np.full(len(points), float(reach))
    for east, north, half in (stretch[len(stretch) // 2] for stretch in stretches):
        np.minimum(nearest, np.sqrt((x - east) ** 2 + (y - north) ** 2) - half, out=nearest)
    for stretch in stretches:
        (west, south, _), (east, north, half) = stretch.min(axis=0), stretch.max(axis=0)
        to_box = np.sqrt((x - x.clip(west, east)) ** 2 + (y - y.clip(south, north)) ** 2)
        if len(rows := np.flatnonzero(to_box - half < nearest)):
            nearest[rows] = np.minimum(
                nearest[rows], outside_ribbon(stretch, points[rows], reach)[0]
            )
    return nearest
