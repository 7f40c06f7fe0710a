"""Which nodes of the ground a feature reaches, and which other features."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..geometry.maths import Array, lifted, transformed
from .cells import cells_over, centres_of
from .fine_grid import FineGrid
from .footprints import REACH, Footprint
from .relief import grid_points

_SOUTH, _WEST = np.array([[0], [0], [1], [1]]), np.array([[0], [1], [0], [1]])


@dataclass(frozen=True)
class Reach:
    """The nodes of the ground that one feature reaches.

    `nodes` are those of the ground's fine grid. `points` and `distance` have a row for each.
    """

    nodes: Array
    points: Array
    distance: Array
    spacing: float
    # Two features that share none of these are too far apart to meet.
    cells: frozenset[tuple[int, int]]
    # The lines of the grid that is drawn here, which may be the fine or the coarse one.
    axis: Array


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
    shared = frozenset(map(tuple, cells.tolist()))
    return Reach(nodes, points[is_near], distance[is_near], spacing, shared, axis)


def cells_round(nodes: Array, axis: Array) -> Array:
    """The cells that have one of a map's nodes at a corner."""
    rows, columns = np.divmod(nodes, len(axis))
    rows, columns = (
        (each - step).clip(0, len(axis) - 2) for each, step in ((rows, _SOUTH), (columns, _WEST))
    )
    return np.unique(rows * len(axis) + columns)


def edge_cells(reach: Reach) -> Array:
    """The cells along a feature's edge. The middle of a lake or of a shelf needs none."""
    away = np.abs(reach.distance)
    return cells_round(reach.nodes[away < REACH], reach.axis)


def finer_reach(
    footprint: Footprint, reach: Reach, grid: FineGrid, cells: Array, matrix: Array
) -> Reach:
    """A reach on the coarse grid as one on the fine grid, with the nodes of these cells too."""
    added = grid.nodes_in(cells).reshape(len(cells), grid.split**2)[:, 1:].ravel()
    points = transformed(matrix, lifted(grid.points(added), 0))[:, :2]
    distance = footprint.shape.distance(points)
    is_near = (footprint.extent.distance(points) if footprint.extent else distance) < REACH
    own = (grid.corners(reach.nodes), reach.points, reach.distance)
    rows = [
        np.concatenate([a, b[is_near]]) for a, b in zip(own, (added, points, distance), strict=True)
    ]
    order = np.argsort(rows[0])
    return replace(reach, nodes=rows[0][order], points=rows[1][order], distance=rows[2][order])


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
