"""The meshes that can be painted on, and where a ray or a point meets them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from bpy.types import Depsgraph, Object, SpaceView3D, ViewLayer
from mathutils import Vector

from ...blender.typed import mesh_data
from ...geometry.maths import Array, transformed_normals
from ...rebuild import tags
from ...rebuild.placement import LAND

# Metres from a face at which a ray starts, so that it does not meet that face.
_CLEAR = 1e-3


@dataclass(frozen=True)
class Hit:
    """A place on a mesh, in the world. The normal faces the side that was seen."""

    target: Object
    point: Array
    normal: Array


def is_land(obj: Object) -> bool:
    return obj.get(tags.ROLE) in LAND and tags.ID in obj


def is_paintable(obj: Object) -> bool:
    return obj.type == "MESH" and obj.get(tags.ROLE, "terrain") in (*LAND, "stones")


def targets(view_layer: ViewLayer, view: SpaceView3D | None = None) -> list[Object]:
    """The visible, solid meshes that can be painted.

    Wires, such as a keep-out zone, let the brush through.
    """
    return [
        obj
        for obj in view_layer.objects
        if is_paintable(obj)
        and obj.display_type not in ("WIRE", "BOUNDS")
        and obj.visible_get(view_layer=view_layer, viewport=view)
    ]


def cast(depsgraph: Depsgraph, objects: list[Object], start: Any, direction: Any) -> Hit | None:
    """The first hit of a ray in the world."""
    hits = []
    for obj, evaluated in _with_faces(depsgraph, objects):
        back = evaluated.matrix_world.inverted_safe()
        found = evaluated.ray_cast(back @ Vector(start), back.to_3x3() @ Vector(direction))
        hits.append(_hit(obj, evaluated, found))
    hit = _nearest(hits, start)
    is_from_behind = hit and hit.normal @ np.array(direction) > 0
    return Hit(hit.target, hit.point, -hit.normal) if hit and is_from_behind else hit


def closest(depsgraph: Depsgraph, objects: list[Object], point: Any) -> Hit | None:
    hits = []
    for obj, evaluated in _with_faces(depsgraph, objects):
        local = evaluated.matrix_world.inverted_safe() @ Vector(point)
        hits.append(_hit(obj, evaluated, evaluated.closest_point_on_mesh(local)))
    return _nearest(hits, point)


def from_above(depsgraph: Depsgraph, hit: Hit, up: Array) -> Hit:
    """Turn a hit on a sheet that faces down into one on its upper side.

    A hit on a solid's underside stays as it is.
    """
    if hit.normal @ up >= 0:
        return hit
    evaluated = hit.target.evaluated_get(depsgraph)
    back = evaluated.matrix_world.inverted_safe()
    start = back @ Vector((hit.point - _CLEAR * hit.normal).tolist())
    behind = back.to_3x3() @ Vector((-hit.normal).tolist())
    is_hit, _, normal, _ = evaluated.ray_cast(start, behind)
    return hit if is_hit and normal.dot(behind) > 0 else Hit(hit.target, hit.point, -hit.normal)


def _with_faces(depsgraph: Depsgraph, objects: list[Object]) -> list[tuple[Object, Object]]:
    pairs = ((obj, obj.evaluated_get(depsgraph)) for obj in objects)
    return [(obj, each) for obj, each in pairs if each.is_evaluated and mesh_data(each).polygons]


def _hit(obj: Object, evaluated: Object, found: tuple[bool, Vector, Vector, int]) -> Hit | None:
    is_hit, point, normal, _ = found
    if not is_hit:
        return None
    matrix = evaluated.matrix_world
    return Hit(obj, np.array(matrix @ point), transformed_normals(matrix, np.array(normal)))


def _nearest(hits: list[Hit | None], to: Any) -> Hit | None:
    return min(filter(None, hits), key=lambda hit: np.linalg.norm(hit.point - to), default=None)
