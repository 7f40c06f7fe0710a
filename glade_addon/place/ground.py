"""The ground as a grid, and the one surface query that all placement uses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..geometry.maths import Array, lifted, unit
from ..geometry.triangles import Triangles


@dataclass(frozen=True)
class Ground:
    """Maps are indexed [y, x] and share `axis` for both directions.

    The axis is even across the detailed square, and widens over `margin` steps to the horizon.
    """

    axis: Array
    margin: int
    heights: Array
    woods: Array
    # Distance outside the pond, and the height of its water.
    shore: Array
    water: float
    # Where the artist's own mesh is the surface, if they have one.
    covered: Array | None = None
    # The land as it is drawn, where the artist has taken it off the grid.
    drawn: Triangles | None = None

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
        heights = self.sample(self.heights, points)
        if self.drawn and len(points):
            top = self.drawn.near(points).span(points)[1]
            heights = np.where(np.isnan(top), heights, top)
        return lifted(points, heights)

    def above(self, points: Array) -> Array:
        """Points whose last coordinate is height above the ground or the water, in glade space."""
        flat = points.reshape(-1, 3)
        soil = self.seat(flat[:, :2])[:, 2]
        floor = np.where(
            self.sample(self.shore, flat[:, :2]) < 0, np.maximum(soil, self.water), soil
        )
        return lifted(flat[:, :2], floor + flat[:, 2]).reshape(points.shape)
