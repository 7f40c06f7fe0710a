"""One line of a path on the finished ground, with places given as metres along and across it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.distances import lengths_along, outside_ribbon
from ...geometry.maths import Array, blend, lifted, unit
from ...geometry.tracks import left_of
from ...place.footprints import Course, Footprint, distance_to
from ...place.ground import Ground
from ...place.kinds import PATH, WATER, mask_of

# The most metres between the stations at which a way is surveyed.
STATION = 0.1


def course_of(path: Footprint) -> Course:
    assert isinstance(path.shape, Course)
    return path.shape


def beside(path: Footprint, ground: Ground, mask: str) -> list[Footprint]:
    """The features near a path that have this mask."""
    return [each for each in ground.neighbours(path) if mask_of(each) == mask]


@dataclass(frozen=True, eq=False)
class Way:
    """One of a path's lines, with places given as metres `along` it and `across` to its left.

    Arguments broadcast together, and results have their shape.
    """

    path: Footprint
    line: int
    ground: Ground

    @property
    def rows(self) -> Array:
        return course_of(self.path).lines[self.line]

    @cached_property
    def length(self) -> float:
        return float(lengths_along(self.rows)[-1])

    @cached_property
    def is_loop(self) -> bool:
        return course_of(self.path).is_loop(self.line)

    @property
    def rank(self) -> tuple[int, int]:
        """Of two ways in the same place, the one with the lower rank is built."""
        return self.path.id, self.line

    @cached_property
    def waters(self) -> list[Footprint]:
        return beside(self.path, self.ground, WATER)

    @cached_property
    def others(self) -> list["Way"]:
        """The path's other lines, and those of the paths near it."""
        paths = (self.path, *beside(self.path, self.ground, PATH))
        every = (way for path in paths for way in ways_of(path, self.ground))
        return [way for way in every if way.rank != self.rank]

    @cached_property
    def along(self) -> Array:
        """The way's stations. Those of a loop begin where it is driest and flattest."""
        along = np.linspace(0, self.length, int(self.length / STATION) + 2)
        if not self.is_loop:
            return along
        heights, reach = self.floor(along), round(4 / STATION)
        rise = sum(np.abs(np.roll(heights, by) - heights) for by in (-reach, reach))
        return along + along[np.argmax(self.shore(along) - rise)]

    @property
    def step(self) -> float:
        return self.length / (len(self.along) - 1)

    def half(self, along: ArrayLike) -> Array:
        return self._place(along)[..., 2]

    def heading(self, along: ArrayLike) -> Array:
        return self._place(along)[..., 3:]

    def at(self, along: ArrayLike, across: ArrayLike = 0.0) -> Array:
        """2D points. Past an end, the way goes straight on."""
        along, rows = np.asarray(along, float), self._place(along)
        heading = rows[..., 3:]
        beyond = 0 * along if self.is_loop else along - along.clip(0, self.length)
        middle = rows[..., :2] + heading * beyond[..., None]
        return middle + left_of(heading) * np.asarray(across)[..., None]

    def point(self, along: ArrayLike, across: ArrayLike, height: ArrayLike) -> Array:
        flat = self.at(along, across)
        shape = np.broadcast_shapes(flat.shape[:-1], np.shape(height))
        return lifted(np.broadcast_to(flat, (*shape, 2)), np.asarray(height))

    def floor(self, along: ArrayLike, across: ArrayLike = 0.0) -> Array:
        points = self.at(along, across)
        return self.ground.floor(points.reshape(-1, 2)).reshape(points.shape[:-1])

    def water(self, along: ArrayLike, across: ArrayLike = 0.0) -> Array:
        """The height of the water, or NaN on dry land."""
        points = self.at(along, across)
        return self.ground.water_at(points.reshape(-1, 2)).reshape(points.shape[:-1])

    def shore(self, along: ArrayLike, across: ArrayLike = 0.0) -> Array:
        """The distance outside all water."""
        points = self.at(along, across)
        return distance_to(self.waters, points.reshape(-1, 2)).reshape(points.shape[:-1])

    def may_be_edged(self, along: Array, across: Array) -> Array:
        """Whether a rail may stand at each of a row of places, or would bar a path that joins."""
        points, is_clear = self.at(along, across), np.ones(len(along), bool)
        for other in self.others:
            is_barred = outside_ribbon(other.rows, points, 1)[0] < 0.05
            # One that runs beside it all the way does not join it.
            is_clear &= ~is_barred | (is_barred.sum() > 0.6 * len(along))
        return is_clear

    @cached_property
    def _table(self) -> Array:
        """Evenly spaced rows of x, y, half the width, and the heading, which rounds off corners."""
        along = np.linspace(0, self.length, int(self.length / STATION) + 2)
        here, ahead, behind = course_of(self.path).place(self.line, along + [[0], [0.6], [-0.6]])
        return np.c_[here, unit((ahead - behind)[:, :2])]

    def _place(self, along: ArrayLike) -> Array:
        share, last = np.divide(along, self.length), len(self._table) - 1
        row = last * (share % 1 if self.is_loop else np.clip(share, 0, 1))
        low = np.minimum(row.astype(int), last - 1)
        return blend(self._table[low], self._table[low + 1], np.asarray(row - low))


def ways_of(path: Footprint, ground: Ground) -> list[Way]:
    """A way for each of the path's lines that has any length."""
    ways = (Way(path, line, ground) for line in range(len(course_of(path).lines)))
    return [way for way in ways if way.length > STATION]
