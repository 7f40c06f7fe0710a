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
    (i, u), (j, v) = (steps_of(axis, each) for each in points.T)
    first, last = values(j, i).T, values(j + 1, i + 1).T
    corner = values(j + (v > u), i + (v <= u)).T
    return _mixed(first, corner, last, np.maximum(u, v), np.minimum(u, v)).T


def steps_of(axis: Array, values: Array) -> tuple[Array, Array]:
    """The step of the axis that each value lies in, and how far along it, from 0 to 1."""
    # A search is quickest through values that lie next to one another, in memory and in size.
    steps = np.searchsorted(axis[1:-1], np.ascontiguousarray(values))
    low = axis.take(steps)
    return steps, ((values - low) / (axis.take(steps + 1) - low)).clip(0, 1)


def _mixed(first: Array, corner: Array, last: Array, more: Array, less: Array) -> Array:
    """Values in a cell's triangle, which has the cell's first and last corner, and one between."""
    return first + (corner - first) * more + (last - corner) * less


def _shares(x: Array, y: Array, split: int) -> list[Array]:
    """The `more` and `less` of `_mixed`, for nodes so many steps from their cell's first corner."""
    return [(each / split).astype(np.float32) for each in (np.maximum(x, y), np.minimum(x, y))]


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
        found = Nodes(self, nodes)
        return found.cells, found.is_added

    def points(self, nodes: Array) -> Array:
        rows = nodes // len(self.axis)
        return np.stack([self.axis[nodes - rows * len(self.axis)], self.axis[rows]], axis=-1)

    def slots_at(self, points: Array) -> Array:
        columns, rows = (np.searchsorted(self.coarse[1:-1], each) for each in points.T)
        return self.slots[rows, columns]

    def between(self, values: Array, nodes: Array) -> Array:
        """A map of the ground's at nodes, across its triangles."""
        return Nodes(self, nodes).between(values)

    def held(self, blocks: Array, rows: Array, columns: Array) -> Array:
        """What the blocks hold at rows and columns of the fine grid, or 0 outside them."""
        return Nodes(self, rows * len(self.axis) + columns).held(blocks)

    def sample(self, blocks: Array, points: Array) -> Array:
        """The blocks' values at 2D points, across the fine triangles, or 0 outside them."""
        found = np.zeros((len(points), *blocks.shape[3:]))
        if len(rows := np.flatnonzero(self.slots_at(points) >= 0)):
            found[rows] = across_triangles(
                self.axis, lambda *at: self.held(blocks, *at), points.take(rows, axis=0)
            )
        return found

    def straight(self, values: Array, cells: Array) -> Array:
        """Blocks for these cells that lie on the triangles of a map."""
        flat, count = values.reshape(-1, *values.shape[2:]), len(self.coarse)
        first, east, north, last = (flat[cells + to][..., None] for to in (0, 1, count, count + 1))
        v, u = np.divmod(np.arange(self.split**2), self.split)
        shares = _shares(u, v, self.split)
        blocks = _mixed(first, np.where(v > u, north, east), last, *shares)
        return np.moveaxis(blocks, -1, 1).reshape(-1, self.split, self.split, *values.shape[2:])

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


class Nodes:
    """Some nodes of a fine grid. Where each lies is worked out once, for any number of maps."""

    def __init__(self, grid: FineGrid, numbers: Array) -> None:
        self.grid, self.numbers = grid, numbers
        # Dividing and multiplying back is several times as quick as `divmod`.
        rows = numbers // len(grid.axis)
        columns = numbers - rows * len(grid.axis)
        j, i = rows // grid.split, columns // grid.split
        self._y, self._x = rows - j * grid.split, columns - i * grid.split
        self.cells = (j * len(grid.coarse) + i).astype(np.intp)

    @cached_property
    def is_added(self) -> Array:
        """Whether each is any but its cell's south-west corner."""
        return (self._y | self._x) > 0

    @cached_property
    def in_blocks(self) -> tuple[Array, Array]:
        """The rows of the nodes that are in split cells, and their places in flattened blocks."""
        slots, split = self.grid.slots.take(self.cells), self.grid.split
        rows = np.flatnonzero(slots >= 0)
        return rows, (slots[rows] * split + self._y[rows]) * split + self._x[rows]

    @cached_property
    def _triangles(self) -> tuple[Array, list[Array], list[Array]]:
        """The rows of the added nodes, the corners of their triangles, and their shares in it."""
        rows, count = np.flatnonzero(self.is_added), len(self.grid.coarse)
        first, y, x = self.cells[rows], self._y[rows], self._x[rows]
        # A corner past the map's edge has no share, so any value does for it.
        corners = first, first + np.where(y > x, count, 1), first + count + 1
        return (
            rows,
            [each.clip(max=count**2 - 1) for each in corners],
            _shares(x, y, self.grid.split),
        )

    def between(self, values: Array) -> Array:
        """A map of the ground's at these nodes, across its triangles."""
        flat, (rows, corners, shares) = values.reshape(-1, *values.shape[2:]), self._triangles
        found = flat[self.cells]
        if len(rows):
            found[rows] = _mixed(*(flat[each].T for each in corners), *shares).T
        return found

    def held(self, blocks: Array) -> Array:
        """What the blocks hold at these nodes, or 0 outside them."""
        rows, places = self.in_blocks
        found = np.zeros((len(self.cells), *blocks.shape[3:]), blocks.dtype)
        found[rows] = blocks.reshape(-1, *blocks.shape[3:]).take(places, axis=0)
        return found


class FineMap:
    """A map on the fine grid that can be read and written by nodes."""

    def __init__(self, grid: FineGrid, coarse: Array, blocks: Array) -> None:
        self.grid, self.coarse, self.blocks = grid, coarse, blocks

    def copy(self) -> "FineMap":
        return FineMap(self.grid, np.array(self.coarse, float, order="C"), self.blocks.copy())

    def take(self, nodes: Nodes) -> Array:
        found, (rows, places) = nodes.between(self.coarse).astype(float), nodes.in_blocks
        found[rows] = self.blocks.take(places)
        return found

    def put(self, nodes: Nodes, values: Array) -> None:
        rows, places = nodes.in_blocks
        self.coarse.put(nodes.cells[~nodes.is_added], values[~nodes.is_added])
        self.blocks.put(places, values[rows])

    def __getitem__(self, at: tuple[Array, Array]) -> Array:
        return self.take(Nodes(self.grid, at[0] * len(self.grid.axis) + at[1]))
