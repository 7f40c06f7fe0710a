"""The outline of the composed pond: a circle with bays and coves."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, Array, polar, turns

# Bays and coves, by how many go round the pond.
SHORE_WAVES = (2, 3, 5, 8, 13)


@dataclass(frozen=True)
class RoundPond:
    centre: Array
    radius: float
    # One for each of SHORE_WAVES.
    phases: Array

    @property
    def box(self) -> Array:
        points = self.edge(turns(96))
        return np.array([points.min(axis=0), points.max(axis=0)])

    @property
    def perimeter(self) -> float:
        return TAU * self.radius

    def edge(self, bearing: Array, share: float | Array = 1.0) -> Array:
        """Points on the outline, or a `share` of the way out to it."""
        return self.centre + polar(bearing, share * self._radius(bearing))

    def distance(self, points: Array) -> Array:
        """The distance outside the shore, measured straight from the centre."""
        east, north = np.moveaxis(points - self.centre, -1, 0)
        return np.hypot(east, north) - self._radius(np.arctan2(north, east))

    def _radius(self, bearing: Array) -> Array:
        waves = zip(SHORE_WAVES, self.phases, strict=True)
        bays = sum(np.sin(n * bearing + at) / n**0.65 for n, at in waves)
        return self.radius * (1 + 0.07 * np.cos(2 * bearing) + 0.115 * bays)
