"""What the search for cameras knows of a place, and the views that it finds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ...geometry.maths import Array, distance, polar

# Half the width of a camera's sensor, in millimetres like its lens, and the picture's shape.
HALF_SENSOR, ASPECT = 18.0, 9 / 16
_MOST_TALL = 32
# Gives the height of the land or the water at 2D points.
Surface = Callable[[Array], Array]


@dataclass(frozen=True)
class Subject:
    """Something worth a picture. It stands on the surface at `at`, and sizes are in metres."""

    name: str
    at: tuple[float, float]
    radius: float
    height: float = 0.0
    # 1 for an ordinary building.
    worth: float = 1.0
    # The bearings in radians from which it looks best, if it has any.
    fronts: tuple[float, ...] = ()

    @property
    def span(self) -> float:
        """The width of the smallest picture that holds it."""
        return max(2 * self.radius, self.height / ASPECT)

    @property
    def middle(self) -> float:
        """The height above the surface of the point that a camera must see."""
        return max(self.height / 2, 0.4)


@dataclass(frozen=True)
class Scenery:
    """A place, coarsely. Its maps are indexed [y, x] and share `axis` for both directions."""

    axis: Array
    # Half the side of the detailed square, in which the cameras stand.
    half_size: float
    # Of the land, or of the water where `is_wet`.
    heights: Array
    is_wet: Array
    # The share of the ground that is under crowns, and the height of those.
    cover: Array
    tree_height: float
    subjects: tuple[Subject, ...]
    # 2D points a few metres apart, along the middle of each path and each stream.
    paths: Array
    streams: Array
    # What a camera must keep out of and see past. Each row is an upright stem with a head: x, y,
    # the foot's z, the radii of the stem and the head, and the heights of the head's base and top.
    bodies: Array = field(default_factory=lambda: np.empty((0, 7)))

    @cached_property
    def is_forest(self) -> bool:
        """Whether the woods are the place, so that its pictures are taken among their trunks."""
        square = np.abs(self.axis) < self.half_size
        return bool(self.cover[np.ix_(square, square)].mean() > 0.62)

    @cached_property
    def tall_bodies(self) -> Array:
        """The houses and trees that are nearest to a subject, of which the maps say too little."""
        tall = self.bodies[self.bodies[:, 6] > 4]
        away = np.min([distance(tall[:, :2], each.at) for each in self.subjects], axis=0)
        return tall[np.argsort(away, kind="stable")[:_MOST_TALL]]

    def places(self, points: Array) -> tuple[Array, Array]:
        """The column and the row of each 2D point, as fractions."""
        steps = np.arange(len(self.axis))
        column, row = (np.interp(points[..., n], self.axis, steps) for n in range(2))
        return column, row

    def nodes(self, points: Array) -> Array:
        """The flat index of the node that is nearest to each 2D point."""
        return self.nearest(*self.places(points))

    def nearest(self, column: Array, row: Array) -> Array:
        return (row + 0.5).astype(np.intp) * len(self.axis) + (column + 0.5).astype(np.intp)

    def surface(self, points: Array) -> Array:
        return self.between(self.heights, *self.places(points))

    def between(self, values: Array, column: Array, row: Array) -> Array:
        count = len(self.axis)
        left, low = (np.minimum(each.astype(np.intp), count - 2) for each in (column, row))
        at, u, v = low * count + left, column - left, row - low
        south = values.take(at) * (1 - u) + values.take(at + 1) * u
        north = values.take(at + count) * (1 - u) + values.take(at + count + 1) * u
        return south + (north - south) * v


@dataclass(frozen=True)
class View:
    """A camera, and the point of its subject that it must see. Angles are in radians."""

    eye: tuple[float, float, float]
    # The eye's height above the surface.
    rise: float
    bearing: float
    pitch: float
    lens: float
    target: tuple[float, float, float]
    subject: Subject

    @property
    def looks_at(self) -> Array:
        """A point in the middle of the picture."""
        return np.array(self.eye) + np.r_[polar(self.bearing), np.tan(self.pitch)]


def in_picture(rise: Array, tilt: Array | float, spread: Array | float) -> Array:
    """How high something shows, from -1 at the picture's foot to 1 at its top.

    `rise` and `tilt` are the tangents of its elevation and of the camera's pitch. `spread` is half
    the picture's width for each metre ahead.
    """
    return (rise - tilt) / np.maximum(1 + rise * tilt, 1e-3) / (spread * ASPECT)
