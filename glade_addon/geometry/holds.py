"""How a painted point holds on to a mesh: by three corners of a face, and its share of each.

A point has two grips. The first is where it was painted, and never changes. The second is where it
was last found, after faces were added or removed. A grip names the topology that it is valid in, so
whenever that topology is back, the point is just where it was, however the mesh has been bent.
"""

import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .maths import Array, unit
from .triangles import Spots, Triangles

# The attribute's name and length. Its numbers are packed as a matrix, so that one node can take
# them all off the points.
HOLD, WIDTH = "hold", 16
# Each grip has a topology, three corners and two shares.
PAINTED, FOUND = slice(0, 6), slice(6, 12)
# Where Glade left the point, in the mesh's space, and whether its surface is missing.
LEFT, ASTRAY = slice(12, 15), 15
# Values in place of a topology, for a point that was never held and one moved off by hand.
UNHELD, LOOSE = 0, -1


@dataclass(frozen=True)
class Faces:
    """A mesh's triangles, with the index of the face corner and the vertex at each corner."""

    triangles: Triangles
    corners: Array
    vertices: Array

    @cached_property
    def topology(self) -> int:
        """A digest of the faces, from 1 up and exact as a 32-bit float.

        It does not change if a bent quad splits along its other diagonal.
        """
        return zlib.crc32(self._by_corner(self.vertices).tobytes()) % (2**24 - 1) + 1

    def grips(self, spots: Spots) -> Array:
        topology = np.full(len(spots), self.topology)
        return np.c_[topology, self.corners[spots.triangles], spots.shares[:, :2]]

    def first_holds(self, spots: Spots) -> Array:
        holds = np.zeros((len(spots), WIDTH), np.float32)
        holds[:, PAINTED] = self.grips(spots)
        return holds

    def places(self, grips: Array) -> tuple[Array, Array]:
        """The positions and the normals of grips in this topology."""
        corners, shares = grips[:, 1:4].astype(int), np.c_[grips[:, 4:], 1 - grips[:, 4:].sum(1)]
        positions, normals = (
            np.einsum("pc,pca->pa", shares, each[corners]) for each in self._tables
        )
        return positions, unit(normals)

    @cached_property
    def _tables(self) -> tuple[Array, Array]:
        return self._by_corner(self.triangles.corners), self._by_corner(self.triangles.normals)

    def _by_corner(self, values: Array) -> Array:
        found = np.zeros((self.corners.max(initial=-1) + 1, *values.shape[2:]), values.dtype)
        found[self.corners] = values
        return found
