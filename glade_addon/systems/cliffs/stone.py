"""The colours of natural stone, and loose stones on the ground. Walls use these too."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, Array, blend, lifted, linear_rgb, polar, smoothstep, unit
from ...geometry.mesh import Mesh
from ...geometry.pieces import ALL_SIDES, Flat, block_form, block_points, pieces
from ...geometry.tracks import waves
from ...place.cells import draws
from ..look.settings import Look


@dataclass(frozen=True)
class Stone:
    """The colours and forms of rock. `moss` is from 0 to 1, and `key` seeds its patches."""

    look: Look
    moss: float
    key: int

    @property
    def shadow(self) -> Array:
        """The colour deep in a crack."""
        return linear_rgb(self.look.rock) * (0.26, 0.25, 0.3)

    def tones(self, shares: Array) -> Array:
        """A colour for each pair of random numbers: warm or cool, and light or dark."""
        tints = blend((1.08, 1.06, 0.92), (1.5, 1.25, 0.78), shares[..., 0])
        return linear_rgb(self.look.rock) * tints * (0.85 + 0.5 * shares[..., 1:2])

    def mossy(self, colours: Array, points: Array, upward: Array) -> Array:
        """Colours with patches of moss, wherever the z of the normal is high enough."""
        liking = upward + 0.55 * waves(self.key, points, 2.6) + 1.6 * self.moss
        moss = linear_rgb(self.look.meadow) * (1.0, 0.6, 0.65)
        return blend(colours, moss, smoothstep(1.35, 1.6, liking) * min(9 * self.moss, 0.9))

    def blocks(
        self, ids: Array, centres: Array, axes: Array, roughness: float, flat: Flat = ALL_SIDES
    ) -> Mesh:
        """Hewn or weathered blocks, with axes as for `block_points`. The last points up."""
        shares, (signs, normals, faces) = draws(ids, 26), block_form(flat)
        warp = (2 * shares[:, 2:] - 1) * roughness
        points = block_points(centres, axes, 0.22 + 0.5 * roughness, flat, warp)
        upward = unit(axes)[:, :, 2] @ (0.8 * normals + 0.2 * signs).T
        colours = self.tones(shares)[:, None] * (1 + 0.2 * upward[..., None])
        return pieces(faces, points, self.mossy(colours, points, upward))

    def loose(self, ids: Array, feet: Array, sizes: Array) -> Mesh:
        """Stones that lie at all angles, a little sunk. `sizes` are their radii."""
        shares = draws(ids + 1, 5)
        long = unit(lifted(polar(TAU * shares[:, 0]), shares[:, 1] - 0.5))
        wide = unit(np.cross(lifted(polar(TAU * shares[:, 2], 0.4), 1.0), long))
        halves = sizes[:, None] * np.c_[np.ones(len(ids)), (0.6, 0.45) + 0.25 * shares[:, 3:]]
        axes = np.stack([long, wide, np.cross(long, wide)], axis=1) * halves[..., None]
        return self.blocks(ids, feet + np.outer(sizes, (0, 0, 0.15)), axes, 0.45)
