"""A finer grid in some cells of the ground's own, so that a large land is fine only at features.

Each step of the ground's axis is split into equal parts, and a *node* is y × the length of that
fine axis + x. A split cell has a *block* of values, for its nodes but those on its north and east
sides. Everywhere else, the ground's own triangles give the values.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..geometry.maths import Array

# The fine shape fades into the coarse one over this share of the outermost cells.
_RIM = 0.35


def across_triangles(axis: Array, values: Callable[[Array, Array], Array], points: Array) -> Array:
    """Values at 2D points, from a function that gives them at rows and columns of a grid."""
    cell = np.clip(np.searchsorted(axis, points) - 1, 0, len(axis) - 2)
    within = (points - axis[cell]) / np.diff(axis)[cell]
    return _in_cells(values, *cell.T, *np.clip(within, 0, 1).T)


def _in_cells(
    values: Callable[[Array, Array], Array], i: Array, j: Array, u: Array, v: Array
) -> Array:
    first, last = values(j, i).T, values(j + 1, i + 1).T
    corner = values(j + (v > u), i + (v <= u)).T
    return (first + (corner - first) * np.maximum(u, v) + (last - corner) * np.minimum(u, v)).T


def split_axis(axis: Array, split: int) -> Array:
    if split == 1:
        return axis
    return np.interp(np.arange((len(axis) - 1) * split + 1) / split, np.arange(len(axis)), axis)


@dataclass(frozen=True)
class FineGrid:
    """`cells` are those that are split, in order. Each is named by its south-west corner's place
    in a flattened map of the ground."""

    coarse: Array
    split: int
    cells: Array

    @cached_property
    def axis(self) -> Array:
        return split_axis(self.coarse, self.split)

    @cached_property
    def slots(self) -> Array:
        """A map of each cell's place in `cells`, which is -1 if it is not split."""
        slots = np.full((len(self.coarse),) * 2, -1, np.int32)
        slots.put(self.cells, np.arange(len(self.cells)))
        return slots

    def nodes_in(self, cells: Array) -> Array:
        """The nodes of these cells' blocks, indexed [cell, y, x]."""
        rows, columns = np.divmod(cells.astype(np.int64), len(self.coarse))
        steps, count = np.arange(self.split), len(self.axis)
        return (self.split * (rows * count + columns))[:, None, None] + (
            steps[:, None] * count + steps
        )

    def corners(self, cells: Array) -> Array:
        """The node at the south-west corner of each cell."""
        rows, columns = np.divmod(cells.astype(np.int64), len(self.coarse))
        return self.split * (rows * len(self.axis) + columns)

    def corners_of(self, nodes: Array) -> tuple[Array, Array]:
        """The cell of each node, and whether the node is any but that cell's south-west corner."""
        rows = nodes // len(self.axis)
        columns = nodes - rows * len(self.axis)
        j, i = rows // self.split, columns // self.split
        return j * len(self.coarse) + i, (j * self.split != rows) | (i * self.split != columns)

    def points(self, nodes: Array) -> Array:
        rows, columns = np.divmod(nodes, len(self.axis))
        return np.stack([self.axis[columns], self.axis[rows]], axis=-1)

    def slots_at(self, points: Array) -> Array:
        columns, rows = (np.searchsorted(self.coarse, points) - 1).clip(0, len(self.coarse) - 2).T
        return self.slots[rows, columns]

    def between(self, values: Array, nodes: Array) -> Array:
        """A map of the ground's at nodes, across its triangles."""
        flat = values.reshape(-1, *values.shape[2:])
        if self.split == 1:
            return flat[nodes]
        corners, is_added = self.corners_of(nodes)
        found, at = flat[corners], np.array(np.divmod(nodes[is_added], len(self.axis)))
        j, i = cell = np.minimum(at // self.split, len(self.coarse) - 2)
        v, u = (at / self.split - cell).astype(np.float32)
        found[is_added] = _in_cells(lambda rows, columns: values[rows, columns], i, j, u, v)
        return found

    def held(self, blocks: Array, rows: Array, columns: Array) -> Array:
        """What the blocks hold at rows and columns of the fine grid, or 0 outside them."""
        (j, y), (i, x) = np.divmod(rows, self.split), np.divmod(columns, self.split)
        slots = self.slots[j, i]
        return (blocks[slots, y, x].T * (slots >= 0)).T

    def sample(self, blocks: Array, points: Array) -> Array:
        """The blocks' values at 2D points, across the fine triangles, or 0 outside them."""
        found = np.zeros((len(points), *blocks.shape[3:]))
        if len(rows := np.flatnonzero(self.slots_at(points) >= 0)):
            found[rows] = across_triangles(
                self.axis, lambda *at: self.held(blocks, *at), points[rows]
            )
        return found

    def straight(self, values: Array, cells: Array) -> Array:
        """Blocks for these cells that lie on the triangles of a map."""
        nodes = self.nodes_in(cells)
        return self.between(values, nodes.ravel()).reshape(*nodes.shape, *values.shape[2:])

    def curved(self, values: Array, cells: Array) -> Array:
        """Blocks for these cells that pass through a map's nodes with no crease."""
        rows, columns = np.divmod(cells, len(self.coarse))
        (ys, up), (xs, along) = self._spline(rows), self._spline(columns)
        return up @ values[ys[:, :, None], xs[:, None]] @ along.swapaxes(1, 2)

    def _spline(self, lines: Array) -> tuple[Array, Array]:
        """The four lines round each step of the axis, and their weights in a Catmull-Rom spline."""
        round_it = (lines[:, None] + np.arange(-1, 3)).clip(0, len(self.coarse) - 1)
        a, b, c, d = self.coarse[round_it].T[..., None]
        t = np.arange(self.split) / self.split
        eased = t * t * (3 - 2 * t)
        leaving, arriving = (
            t * (1 - t) ** 2 * (c - b) / (c - a),
            t * t * (t - 1) * (c - b) / (d - b),
        )
        weights = -leaving, 1 - eased - arriving, eased + leaving, arriving
        return round_it, np.stack(weights, axis=-1)

    @cached_property
    def inwardness(self) -> Array:
        """Blocks that are 0 where split cells meet whole ones, and 1 a little way in."""
        whole = np.pad(self.slots[:-1, :-1] < 0, 1, constant_values=True)
        rows, columns = np.divmod(self.cells, len(self.coarse))
        t = np.arange(self.split) / self.split
        gaps, nearest = (t, 0 * t, 1 - t), np.ones((len(self.cells), self.split, self.split))
        for north, east in np.ndindex(3, 3):
            beside = whole[rows + north, columns + east]
            away = np.hypot(gaps[north][:, None], gaps[east]) / _RIM
            nearest[beside] = np.minimum(nearest[beside], away)
        return nearest * nearest * (3 - 2 * nearest)


class FineMap:
    """A map on the fine grid that can be read and written by nodes, as an array can."""

    def __init__(self, grid: FineGrid, coarse: Array, blocks: Array) -> None:
        self.grid, self.coarse, self.blocks = grid, coarse, blocks

    def copy(self) -> "FineMap":
        return FineMap(self.grid, self.coarse.astype(float), self.blocks.copy())

    def take(self, nodes: Array) -> Array:
        return self[np.divmod(nodes, len(self.grid.axis))]

    def put(self, nodes: Array, values: Array) -> None:
        (j, y), (i, x) = (
            np.divmod(at, self.grid.split) for at in np.divmod(nodes, len(self.grid.axis))
        )
        is_corner, slots = (x == 0) & (y == 0), self.grid.slots[j, i]
        self.coarse[j[is_corner], i[is_corner]] = values[is_corner]
        self.blocks[tuple(each[slots >= 0] for each in (slots, y, x))] = values[slots >= 0]

    def __getitem__(self, at: tuple[Array, Array]) -> Array:
        (rows, columns), grid = at, self.grid
        (j, y), (i, x) = np.divmod(rows, grid.split), np.divmod(columns, grid.split)
        slots = grid.slots[j, i]
        found, is_held = np.empty(len(slots)), slots >= 0
        found[is_held] = self.blocks[slots[is_held], y[is_held], x[is_held]]
        found[~is_held] = grid.between(self.coarse, (rows * len(grid.axis) + columns)[~is_held])
        return found
