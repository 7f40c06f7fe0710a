"""The ground as a grid, and the one surface query that all placement uses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..geometry.maths import Array, lifted, unit
from ..geometry.triangles import Triangles
from .footprints import REACH, Footprint, distance_to
from .kinds import WATER, is_clear_of, mask_of


@dataclass(frozen=True)
class Ground:
    """Maps are indexed [y, x] and share `axis` for both directions.

    The axis is even across the detailed square, and widens over `margin` steps to the horizon.
    """

    axis: Array
    margin: int
    heights: Array
    woods: Array
    # Where the artist's own mesh is the surface, if they have one.
    covered: Array | None = None
    # The land as it is drawn, where the artist has taken it off the grid.
    drawn: Triangles | None = None
    footprints: tuple[Footprint, ...] = ()
    # By name, a map of the distance outside the edges of some features.
    masks: Mapping[str, Array] = field(default_factory=dict)
    # By a feature's id, the height of its water. `waters` is a map of the nearest such height.
    levels: Mapping[int, float] = field(default_factory=dict)
    waters: Array | None = None
    # By a feature's id, the lowest id among the waters that its own is joined to.
    bodies: Mapping[int, int] = field(default_factory=dict)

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

    def mask(self, name: str) -> Array:
        """A map of the distance outside the nearest feature with this mask, up to REACH."""
        return self.masks.get(name, np.broadcast_to(REACH, self.heights.shape))

    def distance(self, name: str, points: Array) -> Array:
        """The same distance at 2D points, exact however coarse the grid is."""
        return distance_to([each for each in self.footprints if mask_of(each) == name], points)

    def is_free(self, points: Array, margin: float | Array = 0.0) -> Array:
        """Whether each 2D point is more than `margin` from all paths and water."""
        return is_clear_of(self.footprints, points, margin)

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
        floor = self.seat(flat[:, :2])[:, 2]
        for water, level in self.water_levels():
            is_over = distance_to([water], flat[:, :2]) < 0
            floor = np.where(is_over, np.maximum(floor, level), floor)
        return lifted(flat[:, :2], floor + flat[:, 2]).reshape(points.shape)

    def water_levels(self) -> list[tuple[Footprint, float]]:
        """Each feature that holds water, and the height of that water."""
        found = (each for each in self.footprints if mask_of(each) == WATER)
        return [(each, self.levels[each.id]) for each in found]
