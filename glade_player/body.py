"""A walker's body: an upright cylinder that climbs steps, wades, and slides along obstacles."""

import math

import numpy as np

from .ground import Ground
from .maths import Array, lengths, turned
from .solids import Faces, Solids

# In metres.
EYE_HEIGHT, HEIGHT, RADIUS, STEP, DEEPEST_WATER = 1.6, 1.75, 0.22, 0.4, 1.2
# A move is cut into strides that are too short to cross a wall.
STRIDE = 0.1
# Land that is higher than the feet by this much, so far ahead, is too steep.
STEEPEST_RISE, AHEAD = 0.9, 0.6
# The share of its speed that it keeps in the deepest water.
WADING = 0.4
# Radians by which it turns aside, to follow a steep bank or the rim of deep water.
SWERVES = (0, 0.5, -0.5, 1, -1)
# In a corner, one push leads to the next.
PUSHES = 4
# Room to stand is sought along a spiral, whose nth point is n × SPREAD metres out.
TRIES, SPREAD, GOLDEN_ANGLE = 2000, 0.15, 2.39996


class Body:
    """Where there is nothing at all to stand on, it keeps its height."""

    def __init__(self, ground: Ground, solids: Solids, eye: Array) -> None:
        self._ground, self._solids = ground, solids
        self.feet = self._room_below(eye)

    def walk(self, shift: Array) -> None:
        """Go by a level shift, as far as the way is free."""
        strides = math.ceil(lengths(shift) / STRIDE)
        for _ in range(strides):
            wetness = min(max(self._depth(self.feet) / DEEPEST_WATER, 0), 1)
            self._stride(shift / strides * (1 - (1 - WADING) * wetness))

    def _stride(self, shift: Array) -> None:
        feet, faces = self.feet, self._solids.near(self.feet, STRIDE + 2 * RADIUS)
        low, high = feet[2] + STEP, feet[2] + HEIGHT
        # It may walk out of what it is in already.
        edges = faces.without(faces.filling(feet, low, high)).outlines(low, high)
        for angle in SWERVES:
            step = turned(angle)[:3, :3] @ shift * math.cos(angle)
            if (place := self._pushed_clear(feet + step, edges)) is None:
                return
            if (floor := self._floor(place, faces)) is None:
                if self._floor(feet, faces) is not None:
                    continue
                floor = feet[2]
            place[2] = floor
            ahead = self._ground.height(feet + step * AHEAD / lengths(step))
            is_steep = ahead is not None and ahead > feet[2] + STEEPEST_RISE
            if not is_steep and self._depth(place) <= max(DEEPEST_WATER, self._depth(feet)):
                self.feet = place
                return

    def _pushed_clear(self, place: Array, edges: Array) -> Array | None:
        """The nearest place that touches no edge, or None in a gap that is too narrow."""
        least = min(0.99 * RADIUS, _nearest(edges, self.feet)[0])
        for _ in range(PUSHES + 1):
            place = self._ground.within(place, RADIUS)
            gap, away = _nearest(edges, place)
            if gap >= least:
                return place
            place = place + np.append(away, 0) * (RADIUS / max(gap, 1e-9) - 1)
        return None

    def _floor(self, place: Array, faces: Faces) -> float | None:
        """The land, or the highest top that is at most a step above a place."""
        tops, land = faces.heights(place), self._ground.height(place)
        floors = [*tops[tops <= place[2] + STEP], *([] if land is None else [land])]
        return max(floors, default=None)

    def _depth(self, feet: Array) -> float:
        return self._solids.water_level(feet) - feet[2]

    def _room_below(self, eye: Array) -> Array:
        """The place below an eye, or the nearest that is in nothing solid and no deep water."""
        middle = self._ground.within(eye - (0, 0, EYE_HEIGHT), RADIUS)
        for number in range(TRIES):
            offset = turned(number * GOLDEN_ANGLE)[:3, 0] * number * SPREAD
            feet = self._ground.within(middle + offset, RADIUS)
            faces, land = self._solids.near(feet, RADIUS), self._ground.height(feet)
            if (floor := self._floor(feet, faces)) is None:
                continue
            # An eye just over a bridge stands on it, but one in the air does not stand on a roof.
            if land is not None and feet[2] - floor > EYE_HEIGHT:
                floor = self._floor(np.append(feet[:2], land), faces)
            feet[2] = floor
            if self._has_room(feet, faces):
                return feet
        return self._ground.above(middle, 0)

    def _has_room(self, feet: Array, faces: Faces) -> bool:
        low, high = feet[2] + STEP, feet[2] + HEIGHT
        if self._depth(feet) > DEEPEST_WATER or faces.filling(feet, low, high).any():
            return False
        return _nearest(faces.outlines(low, high), feet)[0] >= RADIUS


def _nearest(edges: Array, point: Array) -> tuple[float, Array]:
    """How far a point is from the nearest edge, and the vector from there to it."""
    if not len(edges):
        return math.inf, np.zeros(2)
    along, away = edges[:, 1] - edges[:, 0], point[:2] - edges[:, 0]
    shares = (away * along).sum(axis=1) / (along * along).sum(axis=1).clip(1e-12)
    away = away - along * shares.clip(0, 1)[:, None]
    nearest = away[lengths(away).argmin()]
    return float(lengths(nearest)), nearest
