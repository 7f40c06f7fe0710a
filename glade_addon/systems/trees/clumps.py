"""Clumps of leaves. Together they are the envelope that the cards fill and the limbs grow into."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import GOLDEN_ANGLE, TAU, Array, lifted, polar
from ...geometry.mesh import Mesh, lathe, repeated_faces

SIDES = 7
RINGS = 4
# So few faces would make a ball much smaller than its radius.
BULGE = 1.07


@dataclass(frozen=True)
class Clumps:
    """Balls that are stretched and turned by their `axes`, indexed [clump, axis].

    `below` is the depth of each under its centre, as a share of its height above it.
    """

    centres: Array
    axes: Array
    below: Array

    @classmethod
    def upright(cls, centres: Array, radii: Array, heights: Array, depths: Array) -> "Clumps":
        return cls(centres, np.c_[radii, radii, heights][..., None] * np.eye(3), depths / heights)

    @property
    def envelope(self) -> Mesh:
        latitudes = np.linspace(-np.pi / 2, np.pi / 2, RINGS + 2)[:, None]
        ball = lathe(np.cos(latitudes) * np.full(SIDES, BULGE), np.sin(latitudes))
        faces = repeated_faces(ball.faces, len(self.centres), len(ball.positions))
        return Mesh(self._placed(ball.positions[None]).reshape(-1, 3), faces)

    def buds(self, rng: np.random.Generator, count: int) -> Array:
        """`count` points in each clump, spread just under its surface, indexed [clump, point]."""
        shape, index = (len(self.centres), count), np.arange(count)
        rise = 1.25 * (index + rng.random(shape)) / count - 0.35
        bearing = index * GOLDEN_ANGLE + rng.uniform(0, TAU, (shape[0], 1))
        on_ball = lifted(polar(bearing, np.sqrt(1 - rise**2)), rise)
        return self._placed(on_ball * rng.uniform(0.62, 0.86, (*shape, 1)))

    def _placed(self, points: Array) -> Array:
        """Points of the unit ball, indexed [clump, point], in the tree's space."""
        z = points[..., 2] * np.where(points[..., 2] < 0, self.below[:, None], 1)
        flat = np.broadcast_to(points[..., :2], (*z.shape, 2))
        return self.centres[:, None] + lifted(flat, z) @ self.axes
