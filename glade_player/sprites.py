"""Quads with no size of their own, such as snowflakes, drawn as point sprites."""

from copy import copy

import moderngl
import numpy as np

from .materials import Materials
from .meshes import Mesh, Part

# A near flake's pixels, and what glsl/sprite.glsl passes. OpenGL 3.3 promises less of both.
POINT_SIZE, COMPONENTS = 255, 96


def suits_sprites(context: moderngl.Context, part: Part) -> bool:
    limits = context.info
    return (
        [*part.fields] == ["position", "normal", "data0"]
        and limits["GL_POINT_SIZE_RANGE"][1] >= POINT_SIZE
        and limits["GL_MAX_VERTEX_OUTPUT_COMPONENTS"] >= COMPONENTS
    )


class Sprites(Mesh):
    """Quads drawn as points, each of which has the channel of three of its quad's corners."""

    mode, corners = moderngl.POINTS, 1

    def __init__(self, materials: Materials, quads: Part) -> None:
        halves = quads.triangles.reshape(-1, 2, 3)
        is_shared = (halves[:, 0, :, None] == halves[:, 1, None]).any(axis=2)
        # The corner that is off the diagonal comes first.
        three = np.take_along_axis(halves[:, 0], is_shared.argsort(kind="stable"), axis=1)
        first, *others = quads.vertices[three.T]
        points = copy(quads)
        points.fields = quads.fields | {"data1": 4, "data2": 4}
        points.vertices = np.hstack([first, *(other[:, -4:] for other in others)])
        points.triangles = np.arange(len(halves), dtype="u4")[:, None]
        super().__init__(materials, points)
