"""Painted maps in glade space. They hold only the cells that were painted, so they have no edge."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from .maths import Array

CELL = 0.15
# Bits for each coordinate of a cell's code, which reach 150 km either way.
_BITS = 21


def cell_codes(cells: Array) -> Array:
    """One sortable number for each row of whole coordinates."""
    # The default integer would not do: NumPy 1's has 32 bits on Windows.
    places = np.array([2 ** (_BITS * axis) for axis in range(cells.shape[1])], np.int64)
    return (cells.astype(np.int64) + 2 ** (_BITS - 1)) @ places


def cells_at(points: Array, size: float = CELL) -> Array:
    return np.round(points / size).astype(np.int32)


def distinct(cells: Array) -> Array:
    return cells[np.unique(cell_codes(cells), return_index=True)[1]]


def cells_in_square(centre: Array, radius: float) -> Array:
    steps = (np.arange(*cells_at(np.array([c - radius, c + radius + CELL]))) for c in centre)
    return np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, len(centre))


def cells_round(points: Array) -> Array:
    """The cells of each block of five a side that holds one of the points."""
    blocks = distinct(cells_at(points, 5 * CELL))
    within = np.array([*product(range(-2, 3), repeat=points.shape[1])], np.int32)
    return (5 * blocks[:, None] + within).reshape(-1, points.shape[1])


@dataclass(frozen=True)
class CellMap:
    """A sparse map, with a row of `values` for each row of `cells`, sorted by `codes`.

    Every other cell is zero.

    With two coordinates it lies on the ground at any height. With three it tells floors apart.
    """

    cells: Array
    values: Array
    codes: Array

    @classmethod
    def of(cls, cells: Array, values: Array) -> "CellMap":
        """A map of these cells, which may come in any order."""
        codes = cell_codes(cells)
        if (np.diff(codes) > 0).all():
            return cls(cells, values, codes)
        # On Windows, Glade 0.1.0 sorted cells without their height, and read each column's first.
        if (np.diff(columns := cell_codes(cells[:, :2])) >= 0).all():
            values = values[np.searchsorted(columns, columns)]
        codes, rows = np.unique(codes, return_index=True)
        return cls(cells[rows], values[rows], codes)

    @classmethod
    def blank(cls, dimensions: int, channels: int) -> "CellMap":
        return cls.of(np.empty((0, dimensions), np.int32), np.empty((0, channels), np.float32))

    @property
    def dimensions(self) -> int:
        return self.cells.shape[1]

    def read(self, cells: Array) -> Array:
        rows, present = self._rows(cell_codes(cells))
        found = np.zeros((len(cells), self.values.shape[1]), np.float32)
        found[present] = self.values[rows[present]]
        return found

    def nearest(self, points: Array) -> Array:
        return self.read(cells_at(points[:, : self.dimensions]))

    def smooth(self, points: Array) -> Array:
        """The map's values at points, interpolated between cells."""
        low, share = np.divmod(points / CELL, 1)
        return np.sum(
            [
                self.read(low + corner) * np.where(corner, share, 1 - share).prod(1, keepdims=True)
                for corner in product((0, 1), repeat=self.dimensions)
            ],
            axis=0,
        )

    def written(self, cells: Array, values: Array) -> "CellMap":
        """A copy with these values in these cells, no two of which are the same."""
        codes = cell_codes(cells)
        rows, present = self._rows(codes)
        updated = self.values.copy()
        updated[rows[present]] = values[present]
        new = np.flatnonzero(~present)
        new = new[np.argsort(codes[new])]
        pairs = (self.cells, cells), (updated, values), (self.codes, codes)
        return CellMap(*(np.insert(old, rows[new], added[new], axis=0) for old, added in pairs))

    def _rows(self, codes: Array) -> tuple[Array, Array]:
        rows = np.searchsorted(self.codes, codes)
        present = rows < len(self.codes)
        present[present] = self.codes[rows[present]] == codes[present]
        return rows, present
