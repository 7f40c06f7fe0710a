"""What a dab of the brush does to the paint on a plant.

Paint is seven numbers, and zero changes nothing: the change in density, the doublings of height
and of width, and a colour that is premultiplied by its share, which comes last.
"""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, Array, distance, polar, smoothstep, unit

CHANNELS = 7
DENSITY, HEIGHT, WIDTH, COLOUR = 0, 1, 2, slice(3, 7)
MOST_DENSITY = 3
MOST_DOUBLINGS = 2
# The change in density, height or width that one dab makes at full strength.
STEP = 0.3


@dataclass(frozen=True)
class Dab:
    """One touch of the brush, in glade space.

    `falloff` is the share of the radius over which it fades.
    """

    centre: Array
    normal: Array
    radius: float
    strength: float
    falloff: float

    def weights(self, points: Array) -> Array:
        away = distance(points, self.centre[: points.shape[1]]) / self.radius
        return self.strength * smoothstep(1, 0.999 - self.falloff, away)

    def disc(self, angles: Array, shares: Array | float = 1.0) -> Array:
        """Points in the dab's plane, a share of the way out to its rim."""
        east = unit(np.cross(self.normal, np.eye(3)[np.abs(self.normal).argmin()]))
        axes = np.array([east, np.cross(self.normal, east)])
        return self.centre + polar(angles, self.radius * shares) @ axes

    def sprinkle(self, rng: np.random.Generator, density: float) -> Array:
        """Random points in the dab's plane, `density` to a square metre where its weight is 1."""
        count = rng.poisson(density * np.pi * self.radius**2)
        points = self.disc(TAU * rng.random(count), np.sqrt(rng.random(count)))
        return points[rng.random(count) < self.weights(points)]


def painted(paint: Array, weights: Array, mode: str, inverted: bool, colour: Array) -> Array:
    """The paint after a dab in any of the brush's modes but "add"."""
    paint, step = paint.copy(), STEP * weights * (-1 if inverted else 1)
    if mode == "erase":
        density = paint[:, DENSITY] + 1
        paint[:, DENSITY] = np.maximum(density - weights * np.maximum(density, 1), 0) - 1
    elif mode == "density":
        paint[:, DENSITY] = np.clip(paint[:, DENSITY] + step, -1, MOST_DENSITY - 1)
    elif mode == "colour":
        wanted = np.zeros(4) if inverted else np.r_[colour, 1]
        paint[:, COLOUR] += (wanted - paint[:, COLOUR]) * weights[:, None]
    else:
        channel = HEIGHT if mode == "height" else WIDTH
        paint[:, channel] = np.clip(paint[:, channel] + step, -MOST_DOUBLINGS, MOST_DOUBLINGS)
    return paint
