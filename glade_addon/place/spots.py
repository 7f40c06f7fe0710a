"""Features that stand at a spot, and how they find the paths and waters to turn toward."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..geometry.maths import Array, distance, turns, unit
from .footprints import REACH, Course, Footprint, Ring
from .kinds import PATH, WATER, kind_of_footprint, mask_of
from .relief import grid_points

# Metres within which a spot sees paths and waters.
SIGHT = 80.0
# By a footprint's key: the digests of it and of all that it saw, and the footprint as it was aimed.
_AIMED: dict[str, tuple[list[str], Footprint]] = {}


@dataclass(frozen=True)
class Spot:
    """A rectangle with round corners. `plan` has its lowest x and y, and then its highest.

    The plan is in the feature's own space, whose front is toward -Y. That space is scaled by
    `size`, and turned by the artist's `turn` and by the `facing` that its kind found, in radians.
    """

    at: tuple[float, ...]
    turn: float = 0.0
    size: tuple[float, ...] = (1.0, 1.0, 1.0)
    facing: float = 0.0
    plan: tuple[float, ...] = (-1.0, -1.0, 1.0, 1.0)
    rounding: float = 0.0

    @cached_property
    def axes(self) -> Array:
        """The spot's own X and Y on the map, as rows."""
        cos, sin = np.cos(self.turn + self.facing), np.sin(self.turn + self.facing)
        return np.array([(cos, sin), (-sin, cos)]) * np.array(self.size)[:2, None]

    @cached_property
    def box(self) -> Array:
        corners = self.on_map(grid_points(*np.reshape(self.plan, (2, 2)).T))
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def on_map(self, points: Array) -> Array:
        """2D points in glade space, from points in the spot's own space."""
        return points @ self.axes + self.at

    def in_own_space(self, points: Array) -> Array:
        return (points - self.at) @ np.linalg.inv(self.axes)

    def distance(self, points: Array, reach: float = REACH) -> Array:
        (low, high), size = np.reshape(self.plan, (2, 2)), np.abs(self.size[:2])
        rounding = self.rounding * size.min()
        off_middle = np.abs(self.in_own_space(points) - (low + high) / 2)
        past = (off_middle - (high - low) / 2) * size + rounding
        away = np.hypot(*past.clip(0).T) + np.minimum(past.max(axis=1), 0) - rounding
        return np.minimum(away, reach)

    def samples(self) -> Array:
        """Points on the map that are spread evenly over the plan."""
        low, high = np.reshape(self.plan, (2, 2))
        points = self.on_map(grid_points(*np.linspace(low, high, 9).T))
        return points[self.distance(points) < 0.01]


def aimed(footprints: Sequence[Footprint], others: Sequence[Footprint]) -> list[Footprint]:
    """The footprints, each as its kind aims it by the paths and waters among these and `others`."""
    guides = [each for each in (*others, *footprints) if mask_of(each) in (PATH, WATER)]
    low, high = np.array([each.shape.box for each in guides]).reshape(-1, 2, 2).swapaxes(0, 1)
    before, found = dict(_AIMED), []
    _AIMED.clear()
    for footprint in footprints:
        if not (aim := kind_of_footprint(footprint).aim):
            found.append(footprint)
            continue
        at = spot_of(footprint).at
        seen = [guides[n] for n in np.flatnonzero(distance(np.clip(at, low, high), at) < SIGHT)]
        inputs, last = [each.digest for each in (footprint, *seen)], before.get(footprint.key)
        _AIMED[footprint.key] = (
            last if last and last[0] == inputs else (inputs, aim(footprint, seen))
        )
        found.append(_AIMED[footprint.key][1])
    return found


def spot_of(footprint: Footprint) -> Spot:
    assert isinstance(footprint.shape, Spot)
    return footprint.shape


@dataclass(frozen=True)
class Sighting:
    """A feature, the direction that leads into it, and the metres to its edge: below 0 inside."""

    footprint: Footprint
    way: Array
    away: float


def nearest(footprints: Sequence[Footprint], point: Array, within: float) -> Sighting | None:
    """The course or outline whose edge is nearest to a 2D point, if within so many metres."""
    gaps = [float(distance(np.clip(point, *each.shape.box), point)) for each in footprints]
    best = None
    for index in np.argsort(gaps, kind="stable"):
        if gaps[index] > max(within, 0):
            break
        if (seen := _sighting(footprints[index], point)).away < within:
            best, within = seen, seen.away
    return best


def _sighting(footprint: Footprint, point: Array) -> Sighting:
    shape = footprint.shape
    if isinstance(shape, Course):
        starts, ends = (np.vstack([line[part] for line in shape.lines]) for part in np.s_[:-1, 1:])
        spans, offsets = ends - starts, point - starts[:, :2]
        share = (offsets * spans[:, :2]).sum(1) / np.maximum((spans[:, :2] ** 2).sum(1), 1e-12)
        rows = starts + share.clip(0, 1)[:, None] * spans
        away = distance(rows[:, :2], point) - rows[:, 2]
        best = away.argmin()
        # From the very middle of a course, either side will do.
        way = rows[best, :2] - point + 1e-4 * unit(spans[best, 1::-1] * (-1, 1))
        return Sighting(footprint, unit(way), float(away[best]))
    assert isinstance(shape, Ring)
    edge = shape.edge(turns(int(4 * shape.perimeter) + 16))
    best = distance(edge, point).argmin()
    chord = edge[(best + 2) % len(edge)] - edge[best - 2]
    side = -1 if shape.distance(point[None])[0] < 0 else 1
    way, across = side * (edge[best] - point), unit(chord[::-1] * (-1, 1))
    # Close to the edge, the way to one of its samples is no guide, but the edge's own course is.
    if (away := float(np.linalg.norm(way))) < 2:
        way = across if shape.distance((edge[best] + 0.2 * across)[None])[0] < 0 else -across
    return Sighting(footprint, unit(way), side * away)
