"""A building where it stands: its floor, and the ground and the water in its own space."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, runtime_checkable

import numpy as np

from ...geometry.maths import Array
from ...place.footprints import Footprint
from ...place.ground import Ground
from ...place.spots import Spot, spot_of
from .sites import BACK, FRONT, LEFT, MillSpot

# Metres by which land that rises behind a building may bury its walls, and its floor clears water.
BURIED, DRY = 0.4, 0.25


@runtime_checkable
class Flowing(Protocol):
    def flow(self, points: Array) -> Array:
        """The 2D velocity of running water at each 2D point."""
        ...


@dataclass(frozen=True)
class Yard:
    """The ground round a building, in the building's own space.

    That has its origin in the middle of the floor, and is scaled as the handle is.
    """

    footprint: Footprint
    ground: Ground

    @property
    def spot(self) -> Spot:
        return spot_of(self.footprint)

    @cached_property
    def middle(self) -> Array:
        """The 2D middle of the floor in the handle's space. A mill steps aside to its stream."""
        return np.array([self.spot.middle if isinstance(self.spot, MillSpot) else 0.0, 0.0])

    @cached_property
    def seat(self) -> float:
        """The height of the ground that the handle stands on."""
        return float(self.ground.seat(np.array([self.spot.at]))[0, 2])

    @cached_property
    def floor(self) -> float:
        if self.footprint.kind == "jetty":
            return self.seat
        points = self.spot.samples()
        heights = self.ground.seat(points)[:, 2]
        if isinstance(self.spot, MillSpot):
            points = np.vstack([points, self.spot.on_map(self.spot.wheel)])
        wet = self.ground.water_at(points)
        floor = np.fmax(np.median(heights), np.fmax.reduce(wet) + DRY)
        # The circle has no walls, and each of its stones finds the ground for itself.
        if self.footprint.kind == "circle":
            return float(floor)
        return float(max(floor, heights.max() - BURIED, self.ground.seat(self._doorway)[0, 2]))

    @property
    def _doorway(self) -> Array:
        """The point on the map that is just inside the plan, on the side of the door."""
        left, front, _, back = self.spot.plan
        side = self.spot.door if isinstance(self.spot, MillSpot) else FRONT
        x = self.middle[0]
        points = {FRONT: (x, front + 0.4), BACK: (x, back - 0.4), LEFT: (left + 0.4, 0)}
        return self.spot.on_map(np.array([points[side]]))

    @property
    def origin(self) -> Array:
        """The middle of the floor, in the handle's space."""
        return np.r_[self.middle, (self.floor - self.seat) / self.spot.size[2]]

    def on_map(self, points: Array) -> Array:
        return self.spot.on_map(points + self.middle)

    def footing(self, points: Array) -> Array:
        return (self.ground.seat(self.on_map(points))[:, 2] - self.floor) / self.spot.size[2]

    def water(self, points: Array) -> Array:
        """The height of the water at these points, or NaN on dry land."""
        return (self.ground.water_at(self.on_map(points)) - self.floor) / self.spot.size[2]

    def current(self, point: Array) -> float:
        """The speed toward +Y of the stream in which a mill's wheel stands at this 2D point."""
        key = self.spot.stream if isinstance(self.spot, MillSpot) else ""
        for stream in self.ground.neighbours(self.footprint):
            if stream.key == key and isinstance(stream.profile, Flowing):
                flow = stream.profile.flow(self.on_map(point[None]))[0]
                return float(flow @ np.linalg.inv(self.spot.axes)[:, 1])
        return 0.0
