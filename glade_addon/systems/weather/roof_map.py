"""A map of the highest thing over each spot, under which no rain or snow falls."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.discs import disc_nodes
from ...geometry.maths import Array
from ...geometry.triangles import Triangles

# A texel's width in metres, and the most along a side. A map that would need more gets wider
# texels.
TEXEL, MOST_TEXELS = 0.25, 1024
# A mesh wider than this, such as a plain out to the horizon, shelters only where the map is anyway.
WIDEST = 500.0
# A mesh taller than this is a dome or a backdrop that stands for the sky.
TALLEST = 150.0
# The share of a tree's height that its crown has at its rim.
_RIM = 0.55


@dataclass(frozen=True)
class RoofMap:
    """A square map of `heights` above its corner, indexed [y, x].

    Zero is open sky, as it is all round the edge.
    """

    corner: Array
    width: float
    heights: Array


def roof_map(crowns: Array, meshes: Sequence[Triangles]) -> RoofMap:
    """Map the highest of the crowns and meshes over each spot.

    `crowns` has rows of a tree's x, y and z, its crown's radius and its height.
    """
    meshes = [mesh for mesh in meshes if np.ptp(mesh.corners[..., 2]) < TALLEST]
    points = [mesh.corners.reshape(-1, 3) for mesh in meshes]
    reach = crowns[:, 3:4] * (1, 1, 0)
    framed = [each for each in points if np.ptp(each, axis=0).max() < WIDEST] or points
    framed = np.vstack([crowns[:, :3] - reach, crowns[:, :3] + reach, *framed])
    if not len(framed):
        return RoofMap(np.zeros(3), 1.0, np.zeros((2, 2)))
    low, span = framed.min(axis=0), np.ptp(framed[:, :2], axis=0).max()
    texel = max(TEXEL, span / (MOST_TEXELS - 4))
    side, corner = int(span / texel) + 4, low - (1.5 * texel, 1.5 * texel, 1)
    xs, ys = corner[:2, None] + texel * (np.arange(side) + 0.5)
    tops = np.full((side, side), corner[2])
    for trees, texels, away in disc_nodes(xs, ys, crowns[:, :2], crowns[:, 3]):
        z, radius, height = crowns[trees, 2:].T
        dome = z + height * (_RIM + (1 - _RIM) * np.sqrt(1 - (away / radius) ** 2))
        np.maximum.at(tops.reshape(-1), texels, dome)
    if meshes:
        spots = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        tops = np.fmax(tops, Triangles.joined(meshes).span(spots)[1].reshape(side, side))
    return RoofMap(corner, side * texel, np.pad(tops[1:-1, 1:-1] - corner[2], 1))
