"""A tile or a patch while a stroke changes it."""

from collections.abc import Sequence
from math import hypot

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix

from ...blender.meshes import read_points, read_values, write_mesh
from ...blender.typed import mesh_data
from ...geometry.maths import Array, transformed
from ...geometry.mesh import Mesh
from ...rebuild import tags
from ...rebuild.placement import glade_matrix
from ...systems.paint.brush import COLOUR
from ...systems.paint.cover import write_paint


class Canvas:
    """A tile or a patch that a stroke may change, which remembers how it was until the stroke ends.

    `positions` are its points in glade space, or in the space that the matrix `space` leads to.
    """

    def __init__(
        self,
        root: Object,
        obj: Object,
        is_new: bool = False,
        space: Sequence[Sequence[float]] | None = None,
    ) -> None:
        self.obj, self.is_new = obj, is_new
        self.matrix = Matrix(space) @ glade_matrix(root, obj) if space else glade_matrix(root, obj)
        self._before: Mesh | None = None
        self._locate(read_values(self.mesh.vertices, "co", 3))

    @property
    def mesh(self) -> bpy.types.Mesh:
        return mesh_data(self.obj)

    def is_near(self, centre: Array, radius: float) -> bool:
        """Whether the canvas's bounds come within `radius` of `centre`, which may be 2D."""
        # Plain floats: this runs for every tile at every dab.
        gaps = zip(centre.tolist(), *self._bounds, strict=False)
        return hypot(*(max(low - at, at - high, 0) for at, low, high in gaps)) <= radius

    def touch(self) -> None:
        """Remember the points, and give a patch a mesh of its own. Call this before each change."""
        if tags.PATCH in self.obj and (self.mesh.users > 1 or self.mesh.library):
            self.obj.data = self.mesh.copy()
        self._before = self._before or read_points(self.mesh)

    def replace(self, points: Mesh) -> None:
        write_mesh(self.mesh, points)
        self._locate(points.positions)

    def restore(self) -> None:
        if self.is_new:
            self.remove()
        elif self._before and tags.PATCH in self.obj:
            self.replace(self._before)
        elif self._before:
            write_paint(self.mesh, paint_of(self._before))

    def remove(self) -> None:
        bpy.data.batch_remove([self.obj, self.mesh])

    def _locate(self, local: Array) -> None:
        self.positions = points = transformed(self.matrix, local)
        self._bounds = points.min(0, initial=1e9).tolist(), points.max(0, initial=-1e9).tolist()


def paint_of(points: Mesh) -> Array:
    paint = np.zeros((len(points.positions), COLOUR.stop), np.float32)
    paint[:, :3] = points.attributes.get("paint", 0)
    paint[:, COLOUR] = points.attributes.get("paint_colour", 0)
    return paint
