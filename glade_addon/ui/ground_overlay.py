"""Colours that the viewport draws over the ground. They are no part of the scene."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import gpu
import numpy as np
from bpy.types import RegionView3D
from gpu_extras.batch import batch_for_shader
from mathutils import Matrix

from ..geometry.maths import Array

# Metres by which the overlay counts as nearer than it is, so that it shows through the grass, and
# the share of its opacity that it keeps behind anything else.
_NEARER, _BEHIND = 1.5, 0.25


@dataclass(frozen=True)
class Overlay:
    """A grid of 3D points in glade space, and an RGBA colour for each, indexed [y, x]."""

    points: Array
    colours: Array
    is_shown: Array

    def draw(self, view: RegionView3D, glade_matrix: Matrix) -> None:
        shader = gpu.shader.from_builtin("SMOOTH_COLOR")
        stacks: Any = gpu.matrix
        with stacks.push_pop(), stacks.push_pop_projection():
            gpu.matrix.multiply_matrix(glade_matrix)
            projection = gpu.matrix.get_projection_matrix()
            if view.is_perspective:
                projection[2][3] *= 1 + min(_NEARER / view.view_distance, 0.3)
            else:
                projection[2][3] += _NEARER * projection[2][2]
            gpu.matrix.load_projection_matrix(projection)
            gpu.state.blend_set("ALPHA")
            gpu.state.face_culling_set("FRONT" if glade_matrix.is_negative else "BACK")
            gpu.state.depth_mask_set(False)
            for batch, test in zip(self._batches, ("GREATER", "LESS_EQUAL"), strict=False):
                gpu.state.depth_test_set(test)
                batch.draw(shader)
        gpu.state.depth_test_set("NONE")
        gpu.state.face_culling_set("NONE")
        gpu.state.blend_set("NONE")

    @cached_property
    def _batches(self) -> list[Any]:
        rows, columns = self.points.shape[:2]
        corner = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)[:-1, :-1].ravel()
        steps = np.array([(0, 1, columns + 1), (0, columns + 1, columns)], np.int32)
        triangles: Any = (corner[:, None, None] + steps).reshape(-1, 3)
        if not len(triangles := triangles[self.is_shown.ravel()[triangles].all(axis=1)]):
            return []
        shader, points = gpu.shader.from_builtin("SMOOTH_COLOR"), _rows(self.points)
        return [
            batch_for_shader(
                shader,
                "TRIS",
                {"pos": points, "color": _rows(self.colours * (1, 1, 1, opacity))},
                indices=triangles,
            )
            for opacity in (_BEHIND, 1)
        ]


def _rows(grid: Array) -> Any:
    return np.ascontiguousarray(grid.reshape(-1, grid.shape[-1]), np.float32)
