"""Places where copies might stand, on the ground or on the floors of the artist's level."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from ...geometry.maths import Array, lifted, unit
from ...geometry.triangles import Triangles
from ...place.ground import Ground

# Metres within which two faces are one floor.
_SAME_FLOOR = 0.01


class Sites(ABC):
    """2D points, each on some surface. Their heights and slopes are found when first asked for."""

    ground: Ground
    points: Array

    def __len__(self) -> int:
        return len(self.points)

    @abstractmethod
    def __getitem__(self, rows: Array) -> "Sites": ...

    @property
    @abstractmethod
    def heights(self) -> Array: ...

    @property
    @abstractmethod
    def rises(self) -> Array:
        """Metres up for each metre east and north, on the very face that is drawn there."""

    @abstractmethod
    def heights_at(self, offsets: Array) -> Array:
        """The height of each site's surface at a 2D offset from it."""

    @property
    def normals(self) -> Array:
        return unit(lifted(-self.rises, 1))

    @property
    def positions(self) -> Array:
        return lifted(self.points, self.heights)


@dataclass(frozen=True)
class GroundSites(Sites):
    ground: Ground
    points: Array
    _known: dict[str, Array] = field(default_factory=dict)

    def __getitem__(self, rows: Array) -> "GroundSites":
        return GroundSites(self.ground, self.points.take(rows, axis=0), _taken(self._known, rows))

    @property
    def heights(self) -> Array:
        return self._face["heights"]

    @property
    def rises(self) -> Array:
        return self._face["rises"]

    @property
    def _face(self) -> dict[str, Array]:
        if not self._known:
            self._known["heights"], self._known["rises"] = self.ground.faces(self.points)
        return self._known

    def heights_at(self, offsets: Array) -> Array:
        ground, points = self.ground, self.points + offsets
        return ground.floor(points) if ground.own or ground.drawn else ground.faces(points)[0]

    @property
    def normals(self) -> Array:
        """Smooth on Glade's land, so that neighbours on two faces lie alike."""
        if self.ground.own:
            return super().normals
        return self.ground.normals_at(self.points)


@dataclass(frozen=True)
class LevelSites(Sites):
    ground: Ground
    points: Array
    level: Triangles
    _known: Mapping[str, Array]

    @classmethod
    def over(
        cls, ground: Ground, level: Triangles, points: Array
    ) -> tuple["LevelSites", Array, Array]:
        """A site on each floor at each point. With them: each one's point, and its storey."""
        rows, spots = level.crossings(points)
        a, b, c = level.corners[spots.triangles].transpose(1, 0, 2)
        faces, heights = np.cross(b - a, c - a), spots.of(level.corners[..., 2])
        order = np.lexsort((heights, rows))
        order = order[spots.of(level.normals[..., 2])[order] > 0]
        is_twin = (np.diff(rows[order]) == 0) & (np.diff(heights[order]) < _SAME_FLOOR)
        order = np.delete(order, 1 + np.flatnonzero(is_twin))
        rows = rows[order]
        known = {"heights": heights[order], "rises": -faces[order, :2] / faces[order, 2:]}
        storeys = 1 + np.arange(len(rows)) - np.searchsorted(rows, rows)
        return cls(ground, points[rows], level, known), rows, storeys

    def __getitem__(self, rows: Array) -> "LevelSites":
        return LevelSites(self.ground, self.points[rows], self.level, _taken(self._known, rows))

    @property
    def heights(self) -> Array:
        return self._known["heights"]

    @property
    def rises(self) -> Array:
        return self._known["rises"]

    def heights_at(self, offsets: Array) -> Array:
        """Past its edge, a floor is taken to go on as it was."""
        heights = self.heights + (self.rises * offsets).sum(axis=-1)
        rows, spots = self.level.crossings(self.points + offsets)
        is_floor = spots.of(self.level.normals[..., 2]) > 0
        rows, found = rows[is_floor], spots[is_floor].of(self.level.corners[..., 2])
        nearest = nearest_of_each(rows, np.abs(found - heights[rows]))
        heights[rows[nearest]] = found[nearest]
        return heights


def nearest_of_each(rows: Array, gaps: Array) -> Array:
    """For each number in `rows`, the index of its entry with the least gap."""
    order = np.lexsort((gaps, rows))
    return order[np.unique(rows[order], return_index=True)[1]]


def _taken(known: Mapping[str, Array], rows: Array) -> dict[str, Array]:
    return {name: values.take(rows, axis=0) for name, values in known.items()}
