"""Land whose faces are still Glade's, which can be read at any point with no search of its mesh."""

from collections.abc import Sequence
from dataclasses import dataclass

import bpy
import numpy as np

from ...blender.meshes import read_attribute, read_values
from ...geometry.maths import Array
from ...place.fine_grid import FineGrid
from ...place.horizon import MARGIN
from ...rebuild import tags
from ...rebuild.edits.mesh_parts import corners
from ...systems.terrain.sculpting import AXIS, grid_of, is_remeshed
from ...systems.terrain.shapes import NODE
from .surfaces import Surface, has_only_point_values, read_attributes


@dataclass(frozen=True)
class LandPart:
    """The square or the hills: the node of each vertex, and the vertices with no triangles."""

    grid: FineGrid
    nodes: Array
    vertices: Surface

    @property
    def corners(self) -> int | None:
        """How many of its first vertices are the corners of cells, or None if all are."""
        added = int(self.grid.corners_of(self.nodes)[1].sum())
        return len(self.nodes) - added if added else None


def read_part(own: bpy.types.Mesh, evaluated: bpy.types.Mesh, is_square: bool) -> LandPart | None:
    """A part of the land, or None if it has other faces, a hole, or values on its faces."""
    if not (tags.ID in own and AXIS in own and NODE in evaluated.attributes) or is_remeshed(own):
        return None
    if not (has_only_point_values(evaluated) and np.array_equal(corners(own), corners(evaluated))):
        return None
    grid, nodes = grid_of(own), read_attribute(evaluated.attributes[NODE])
    steps = len(grid.coarse) - 1
    inner = (steps - 2 * MARGIN) ** 2
    if len(own.polygons) < (inner if is_square else steps**2 - inner):
        return None
    positions = read_attribute(evaluated.attributes["position"])
    normals = read_values(evaluated.vertex_normals, "vector", 3)
    attributes, none = read_attributes(evaluated, "POINT"), np.empty((0, 3), int)
    vertices = Surface(None, positions, normals, none, np.arange(len(nodes)), attributes)
    return LandPart(grid, nodes, vertices)


class Lattice:
    """The square, and the hills if they follow it. Their vertices are numbered in turn."""

    def __init__(self, parts: Sequence[LandPart]) -> None:
        whole, nodes = parts[0].grid, np.concatenate([part.nodes for part in parts])
        # Where the two meet, the square's vertex stands for both.
        self._nodes, self._vertices = np.unique(nodes, return_index=True)
        cells, is_added = whole.corners_of(self._nodes)
        self._corners = np.zeros(len(whole.coarse) ** 2, np.int32)
        self._corners[cells[~is_added]] = self._vertices[~is_added]
        is_inside = self._nodes == whole.corners(cells) + len(whole.axis) + 1
        self.grid = FineGrid(whole.coarse, whole.split, cells[is_added & is_inside])
        self.square = whole.coarse[[MARGIN, -1 - MARGIN]]
        self.ends = self.square if len(parts) == 1 else whole.coarse[[0, -1]]
        self.places = whole.points(nodes)

    def triangles_at(self, points: Array) -> tuple[Array, Array]:
        """The three vertices round each 2D point of the grid, and their shares of it."""
        grid = self.grid
        nodes, shares = _round(grid.coarse, points)
        vertices = self._corners[nodes]
        if len(grid.cells) and len(rows := np.flatnonzero(grid.slots_at(points) >= 0)):
            nodes, shares[rows] = _round(grid.axis, points[rows])
            found = np.searchsorted(self._nodes, nodes).clip(max=len(self._nodes) - 1)
            vertices[rows] = self._vertices[found]
        return vertices, shares


def mixed(values: Array, vertices: Array, shares: Array) -> Array:
    """Rows of values, at the points that `Lattice.triangles_at` has found."""
    first, second, third = (values.take(vertices[:, n], axis=0) for n in range(3))
    return first + (second - first) * shares[:, 1:2] + (third - first) * shares[:, 2:]


def _round(axis: Array, points: Array) -> tuple[Array, Array]:
    cell = np.clip(np.searchsorted(axis, points) - 1, 0, len(axis) - 2)
    u, v = ((points - axis[cell]) / np.diff(axis)[cell]).clip(0, 1).astype(np.float32).T
    first, count = cell[:, 1].astype(np.int64) * len(axis) + cell[:, 0], len(axis)
    nodes = np.stack([first, first + np.where(v > u, count, 1), first + count + 1], axis=-1)
    return nodes, np.stack([1 - np.maximum(u, v), np.abs(u - v), np.minimum(u, v)], axis=-1)
