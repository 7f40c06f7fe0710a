"""The land as a composer sees it: coarse, and before any feature."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry.maths import Array
from ..relief import grid_points

# Along a side of the square, whatever its size.
NODES = 81


@dataclass(frozen=True)
class Survey:
    """Maps are indexed [y, x]. The far land holds the square, and goes on to the horizon."""

    far_axis: Array
    far_heights: Array
    # Whether a height map or the artist's mesh gave the square, and not the landform.
    is_own: bool = False

    @cached_property
    def axis(self) -> Array:
        """The even steps of the square's grid."""
        return self.far_axis[self._square]

    @cached_property
    def heights(self) -> Array:
        return self.far_heights[self._square, self._square].astype(float)

    @cached_property
    def points(self) -> Array:
        """The square's nodes as rows of x and y, in the order of a flattened map."""
        return grid_points(self.axis, self.axis)

    @property
    def half(self) -> float:
        return float(self.axis[-1])

    @property
    def spacing(self) -> float:
        return float(self.axis[1] - self.axis[0])

    @cached_property
    def inset(self) -> Array:
        """A map of the metres to the square's edge."""
        return self.half - np.maximum(np.abs(self.axis), np.abs(self.axis[:, None]))

    def away_from(self, point: Array) -> Array:
        """A map of the metres to a 2D point."""
        return np.hypot(self.axis - point[0], self.axis[:, None] - point[1])

    def at(self, values: Array, points: Array) -> Array:
        """A map of the square, read at 2D points. Past the edge it keeps the edge's values."""
        return _read(self.axis, values, points)

    def far_at(self, points: Array) -> Array:
        """The heights at 2D points, anywhere out to the horizon."""
        return _read(self.far_axis, self.far_heights, points)

    def holds(self, points: Array) -> Array:
        """Whether each 2D point is on the square."""
        return np.abs(points[..., :2]).max(axis=-1) <= self.half + 1e-6

    def node_at(self, points: Array) -> Array:
        """The nearest node to each 2D point, as an index into a flattened map."""
        steps = np.rint((points[..., :2] + self.half) / self.spacing).clip(0, NODES - 1)
        return (steps[..., 1] * NODES + steps[..., 0]).astype(np.intp)

    @property
    def _square(self) -> slice:
        margin = (len(self.far_axis) - NODES) // 2
        return slice(margin, margin + NODES)


def _read(axis: Array, values: Array, points: Array) -> Array:
    at = np.interp(points[..., :2], axis, np.arange(len(axis)))
    low = np.minimum(at.astype(np.intp), len(axis) - 2)
    column, row = low[..., 0], low[..., 1]
    east, north = at[..., 0] - column, at[..., 1] - row
    below = values[row, column] * (1 - east) + values[row, column + 1] * east
    above = values[row + 1, column] * (1 - east) + values[row + 1, column + 1] * east
    return below + (above - below) * north
