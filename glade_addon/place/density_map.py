"""A density that is given on a grid, in the form that the sampler takes."""

from dataclasses import dataclass

import numpy as np

from ..geometry.maths import Array
from .cells import SIDE
from .relief import grid_points


@dataclass(frozen=True)
class SquareGrid:
    """A grid of `count` by `count` squares, out to `reach` on each side of the origin."""

    reach: float
    count: int

    @property
    def step(self) -> float:
        return 2 * self.reach / self.count

    @property
    def centres(self) -> Array:
        """The middle of each square, row by row. A map has a value for each, in this order."""
        steps = (np.arange(self.count) + 0.5) * self.step - self.reach
        return grid_points(steps, steps)

    def read(self, values: Array, points: Array) -> Array:
        """A map's value at each 2D point, which is zero outside the grid."""
        column, row = self._index(points).T
        return values[row * self.count + column] * (np.abs(points).max(axis=1) < self.reach)

    def cells_of(self, values: Array) -> tuple[Array, Array]:
        """The sampler's cells in which a map is above zero, and its highest value in each."""
        lines = np.arange(np.floor(-self.reach / SIDE), np.ceil(self.reach / SIDE))
        first, last = self._index(lines * SIDE), self._index((lines + 1) * SIDE)
        highest, used = values.reshape(self.count, self.count), []
        for _ in "yx":
            highest = np.maximum(np.maximum.reduceat(highest, first), highest[last])
            # A camera far from the land makes the grid vast, and nearly all of it empty.
            used.append(lines[is_used := highest.any(axis=1)])
            highest = highest[is_used].T
        row, column = np.nonzero(highest)
        return np.c_[used[1][column], used[0][row]].astype(np.int32), highest[row, column]

    def _index(self, coordinates: Array) -> Array:
        return ((coordinates + self.reach) / self.step).astype(np.intp).clip(0, self.count - 1)
