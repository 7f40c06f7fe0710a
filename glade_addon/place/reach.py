"""Which nodes of the ground a feature reaches, and which other features."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..geometry.maths import Array, lifted, transformed
from .cells import cells_over, centres_of
from .footprints import REACH, Footprint
from .relief import grid_points


@dataclass(frozen=True)
class Reach:
    """The nodes of the ground that one feature reaches.

    `nodes` index a flattened map. `points` and `distance` have a row for each of them.
    """

    nodes: Array
    points: Array
    distance: Array
    spacing: float
    # Two features that share none of these are too far apart to meet.
    cells: frozenset[tuple[int, int]]


def reach_of(footprint: Footprint, axis: Array, matrix: Array) -> Reach:
    """What a feature reaches on a grid that `matrix` will move."""
    corners = transformed(np.linalg.pinv(matrix), lifted(grid_points(*footprint.bounds.T), 0))
    first, last = (np.searchsorted(axis, each[:2]) for each in (corners.min(0), corners.max(0)))
    # One more node on each side, so that even a feature between the nodes has some.
    columns, rows = (
        np.arange(len(axis))[max(a - 1, 0) : b + 1] for a, b in zip(first, last, strict=True)
    )
    points = transformed(matrix, lifted(grid_points(axis[columns], axis[rows]), 0))[:, :2]
    extent = footprint.extent or footprint.shape
    distance = extent.distance(points)
    is_near = distance < max(REACH, distance.min() + 1.01)
    nodes = (rows[:, None] * len(axis) + columns).ravel()[is_near]
    nearest = np.searchsorted(axis, points[distance.argmin()]).clip(1, len(axis) - 1)
    if footprint.extent:
        distance = footprint.shape.distance(points)

    cells = cells_over(*footprint.bounds)
    cells = cells[extent.distance(centres_of(cells)) < REACH]
    spacing = float(np.diff(axis)[nearest - 1].max())
    return Reach(
        nodes, points[is_near], distance[is_near], spacing, frozenset(map(tuple, cells.tolist()))
    )


class Neighbourhood:
    """Finds the features that are near one another, by the cells that they share."""

    def __init__(self, placed: Iterable[tuple[Footprint, Reach]]) -> None:
        self._footprints: list[Footprint] = []
        self._in_cell: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
        for index, (footprint, reach) in enumerate(placed):
            self._footprints.append(footprint)
            for cell in reach.cells:
                self._in_cell[cell].append(index)

    def around(self, footprint: Footprint, reach: Reach) -> tuple[Footprint, ...]:
        return tuple(each for each in self.within(reach.cells) if each.key != footprint.key)

    def within(self, cells: Iterable[tuple[int, ...]]) -> list[Footprint]:
        found = {index for cell in cells for index in self._in_cell.get(cell, ())}
        return [self._footprints[index] for index in sorted(found)]
