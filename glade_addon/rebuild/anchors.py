"""The artist's meshes as things to stand on: where points meet them, and which lie near."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from bpy.types import Object, Scene
from mathutils import Matrix

from ..blender.isolation import enabled, isolated
from ..blender.typed import depsgraph_of
from ..geometry.holds import Faces
from ..geometry.maths import Array, transformed
from ..geometry.triangles import Spots
from . import tags
from .surfaces import Surface, hits_on, surface_of

# In metres: how near a point must be to lie on a face, and how far from it its ray starts.
TOUCHING, _CLEAR = 0.05, 2e-3


@dataclass(frozen=True)
class Anchor:
    """An evaluated mesh, with its `surface` and the glade's `metre`, both in the world."""

    evaluated: Object
    surface: Surface
    metre: float

    @property
    def matrix(self) -> Matrix:
        return self.evaluated.matrix_world

    @property
    def faces(self) -> Faces:
        return self.surface.faces

    def find(self, points: Array, normals: Array, reach: float) -> tuple[Array, Spots]:
        """Which of the points have a face within `reach` along their normals, and where.

        A face that looks the same way is preferred, since a floor that was given thickness still
        has its underside where the points stood.
        """
        if not len(self.surface.polygons):
            return np.zeros(len(points), bool), Spots(np.empty(0, int), np.empty((0, 3)))
        starts, spans = points + normals * _CLEAR * self.metre, normals * reach * self.metre
        polygons, places, costs = [], [], []
        for span in (-spans, spans):
            polygon, place = hits_on(self.evaluated, self.matrix, starts, span)
            spots = self.surface.spots_on(np.maximum(polygon, 0), place)
            is_reversed = (self.surface.normals(spots) * normals).sum(axis=1) < 0
            cost = np.linalg.norm(place - points, axis=1) + is_reversed * reach * self.metre
            polygons.append(polygon)
            places.append(place)
            costs.append(np.where(polygon < 0, np.inf, cost))
        best, rows = np.argmin(costs, axis=0), np.arange(len(points))
        polygon, place = np.array(polygons)[best, rows], np.array(places)[best, rows]
        return polygon >= 0, self.surface.spots_on(polygon[polygon >= 0], place[polygon >= 0])


@contextmanager
def anchored(scene: Scene, obj: Object, metre: float) -> Generator[Anchor]:
    """Yield an object's Anchor on the scene's first frame, so that the playhead does not matter."""
    with enabled([obj]) as (shown,), isolated([shown], scene.frame_start) as apart:
        evaluated = shown.evaluated_get(depsgraph_of(apart))
        yield Anchor(evaluated, surface_of(evaluated, evaluated.matrix_world), metre)


def artists_meshes(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if obj.type == "MESH" and tags.ROLE not in obj]


def meshes_near(scene: Scene, points: Array) -> Iterator[Object]:
    """The artist's meshes whose bounds hold any of these points in the world."""
    scene.view_layers[0].update()
    for obj in artists_meshes(scene):
        box = transformed(obj.matrix_world, np.array(obj.bound_box))
        margin = TOUCHING + 0.01 * np.ptp(box)
        if ((points > box.min(0) - margin) & (points < box.max(0) + margin)).all(axis=1).any():
            yield obj
