"""The ground as a grid, and the one surface query that all placement uses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .maths import Array, lifted, unit


@dataclass(frozen=True)
class Ground:
    """Maps are indexed [y, x] and share `axis` for both directions.

    The axis is even across the detailed square, and widens over `margin` steps to the horizon.
    """

    axis: Array
    margin: int
    heights: Array
    woods: Array

    @property
    def square(self) -> slice:
        return slice(self.margin, len(self.axis) - self.margin)

    @property
    def half_size(self) -> float:
        return -float(self.axis[self.margin])

    @cached_property
    def normals(self) -> Array:
        north, east = np.gradient(self.heights, self.axis, self.axis)
        return unit(np.stack([-east, -north, np.ones_like(east)], axis=-1))

    def sample(self, values: Array, points: Array) -> Array:
        """A map's values at 2D `points`, across the very triangles that are drawn."""
        cell = np.clip(np.searchsorted(self.axis, points) - 1, 0, len(self.axis) - 2)
        within = (points - self.axis[cell]) / np.diff(self.axis)[cell]
        (i, j), (u, v) = cell.T, np.clip(within, 0, 1).T
        first, last = values[j, i].T, values[j + 1, i + 1].T
        corner = values[j + (v > u), i + (v <= u)].T
        return (first + (corner - first) * np.maximum(u, v) + (last - corner) * np.minimum(u, v)).T

    def seat(self, points: Array) -> Array:
        """2D points, put on the surface."""
        return lifted(points, self.sample(self.heights, points))

    def above(self, point: Array) -> Array:
        """A point whose last coordinate is its height above the surface, in glade space."""
        return self.seat(point[None, :2])[0] + (0, 0, point[2])
