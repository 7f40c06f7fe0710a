"""Features as they lie on the map: a course with a width, or an outline."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import compress
from typing import Any, Protocol, runtime_checkable

import numpy as np

from ..geometry.digests import deep_digest
from ..geometry.distances import area_within, is_inside, lengths_along, outside_ribbon, simplified
from ..geometry.maths import TAU, Array, interpolated, lifted, rows_inside, unit
from ..geometry.tracks import left_of

# Metres beyond its edge past which a feature changes nothing, and distances are not measured.
REACH = 6.0
# Metres by which a lid stays back from paths and water.
LID_GAP = 0.4
# The id of each feature that the composer made.
COMPOSED = 0
# Metres by which a simplified curve may stray from the drawn one.
_TOLERANCE = 0.01


class Shape(Protocol):
    @property
    def box(self) -> Any:  # An Array, but pyright would then refuse a cached property.
        """The lowest x and y that the shape covers, and then the highest."""
        ...

    def distance(self, points: Array) -> Array:
        """How far each 2D point is outside its edge, or if negative, inside."""
        ...


@runtime_checkable
class Ring(Shape, Protocol):
    """A shape that has an inside, such as a pond's."""

    @property
    def perimeter(self) -> float: ...

    @property
    def radius(self) -> float: ...

    def edge(self, bearing: Array, share: float | Array = 1.0) -> Array: ...


@dataclass(frozen=True)
class Course:
    """The shape of a feature that runs along polylines, with rows of x, y and half the width."""

    lines: tuple[Array, ...]

    @classmethod
    def along(cls, lines: Sequence[Array], width: float) -> "Course":
        """The course of polylines whose last column is a share of `width`."""
        return cls(tuple(simplified(line * (1, 1, width / 2), _TOLERANCE) for line in lines))

    @cached_property
    def box(self) -> Array:
        centres, halves = np.hsplit(np.vstack(self.lines), [2])
        return np.array([(centres - halves).min(axis=0), (centres + halves).max(axis=0)])

    def place(self, line: int, along: Array) -> Array:
        """Rows of x, y and half the width, so many metres along one of the lines.

        A loop goes on past its end, and any other line stops there.
        """
        rows = self.lines[line]
        lengths = lengths_along(rows)
        if self.is_loop(line):
            along = along % lengths[-1]
        return interpolated(along, lengths, rows)

    def is_loop(self, line: int) -> bool:
        rows = self.lines[line]
        return len(rows) > 3 and bool(np.abs(rows[0, :2] - rows[-1, :2]).max() < _TOLERANCE)

    def distance(self, points: Array) -> Array:
        return np.min([outside_ribbon(line, points, REACH)[0] for line in self.lines], axis=0)


@dataclass(frozen=True)
class Outline:
    """The shape of a feature that has an inside, as rings of 2D points.

    Each ring ends where it began. A ring inside another is an island.
    """

    rings: tuple[Array, ...]

    @classmethod
    def through(cls, rings: Sequence[Array]) -> "Outline":
        closed = (np.vstack([ring, ring[:1]])[:, :2] for ring in rings)
        return cls(tuple(simplified(ring, _TOLERANCE) for ring in closed))

    @cached_property
    def box(self) -> Array:
        points = np.vstack(self.rings)
        return np.array([points.min(axis=0), points.max(axis=0)])

    @cached_property
    def perimeter(self) -> float:
        return float(sum(lengths_along(ring)[-1] for ring in self.rings))

    @cached_property
    def radius(self) -> float:
        """About how far it is from the edge to the middle, but no more than is measured."""
        area = max(abs(area_within(ring)) for ring in self.rings)
        return min(2 * area / max(self.perimeter, 1e-6), 0.75 * REACH)

    def distance(self, points: Array) -> Array:
        away = np.min([outside_ribbon(lifted(r, 0), points, REACH)[0] for r in self.rings], axis=0)
        return np.where(is_inside(self.rings, points), -away, away)

    def edge(self, bearing: Array, share: float | Array = 1.0) -> Array:
        """Points that go once round the edge in a turn, a `share` of the way out to it."""
        starts, ends = (np.vstack([r[part] for r in self.rings]) for part in np.s_[:-1, 1:])
        steps = np.hypot(*(ends - starts).T)
        along = bearing % TAU / TAU * steps.sum()
        side = np.searchsorted(np.cumsum(steps), along).clip(0, len(steps) - 1)
        heading = unit(ends - starts)[side]
        points = ends[side] - heading * (np.cumsum(steps)[side] - along)[:, None]
        left = left_of(heading)
        inward = np.where(is_inside(self.rings, points + _TOLERANCE * left)[:, None], left, -left)
        return points + inward * (self.radius * (1 - np.asarray(share)))[..., None]


@dataclass(frozen=True)
class Union:
    """A shape that covers all that any of several shapes covers."""

    shapes: tuple[Shape, ...]

    @property
    def box(self) -> Array:
        corners = np.vstack([shape.box for shape in self.shapes])
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def distance(self, points: Array) -> Array:
        return np.min([shape.distance(points) for shape in self.shapes], axis=0)


class Profile(Protocol):
    def at(self, points: Array) -> Array:
        """The height at each 2D point, or NaN where there is none."""
        ...


class Lid(Protocol):
    """A surface over a step in the land that is too sharp for the ground's grid."""

    @property
    def hidden(self) -> Array:
        """The rows of the nodes that the lid hides, among those that its feature reaches."""
        ...

    def over(self, points: Array, land: Callable[[Array], Array]) -> Array:
        """The lid's height at each 2D point, or NaN where there is none, given the ground's."""
        ...


@dataclass(frozen=True)
class Level:
    """The level of still water. `body` is the lowest id among the waters joined with it."""

    height: float
    body: int

    def at(self, points: Array) -> Array:
        return np.full(len(points), self.height)


@dataclass(frozen=True)
class Footprint:
    """One feature on the map. `settings` is the dataclass that its kind declares.

    Once it is laid on the ground, it may have a `profile`: the height of its water, or of its way.
    A `surface` is one of its own that things stand on, wherever that is above the land.
    So is a `lid`, but paths and water cut through that.
    Its `extent` is all the land that it shapes, if that is more than lies within its edge.
    """

    id: int
    kind: str
    settings: Any
    shape: Shape
    profile: Profile | None = None
    surface: Profile | None = None
    lid: Lid | None = None
    extent: Shape | None = None

    @cached_property
    def bounds(self) -> Array:
        """The box outside which the feature changes nothing."""
        return (self.extent or self.shape).box + np.array([[-REACH], [REACH]])

    @cached_property
    def digest(self) -> str:
        return deep_digest([getattr(self, each.name) for each in fields(self)])

    def rows_within(self, points: Array) -> Array:
        """The indices of the 2D points that are within the feature's bounds."""
        return rows_inside(points, self.bounds)

    @property
    def key(self) -> str:
        """A value that tells this feature from every other, though composed ones share an id."""
        return f"{self.kind}/{self.id}"


def near(footprints: Sequence[Footprint], points: Array) -> list[Footprint]:
    """The features whose bounds overlap the box round the 2D points."""
    if not (footprints and len(points)):
        return []
    low, high = np.array([each.bounds for each in footprints]).swapaxes(0, 1)
    # One column at a time is many times as quick as `axis=0`.
    least, most = np.transpose([(each.min(), each.max()) for each in points.T])
    is_near = ((low < most) & (high > least)).all(axis=1)
    return [*compress(footprints, is_near)]


def distance_to(footprints: Sequence[Footprint], points: Array) -> Array:
    """How far each 2D point is outside the nearest of the features, up to REACH."""
    nearest = np.full(len(points), REACH)
    for footprint in near(footprints, points):
        if len(rows := footprint.rows_within(points)):
            nearest[rows] = np.minimum(nearest[rows], footprint.shape.distance(points[rows]))
    return nearest
