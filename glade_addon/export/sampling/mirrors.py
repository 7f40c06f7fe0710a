"""Mirror modifiers that come after an armature, and so mirror the pose as well as the mesh."""

from typing import Any

import numpy as np
from bpy.types import Depsgraph, Mesh, Object

from ...blender.meshes import read_attribute, read_values, write_attribute
from ...geometry.maths import Array

# On each face: which of `reflections` made it.
COPY = "glade_mirror_copy"


def late_mirrors(obj: Object) -> list[Any]:
    active: list[Any] = [modifier for modifier in obj.modifiers if modifier.show_render]
    posing = (at for at, each in enumerate(active) if each.type == "ARMATURE" and each.object)
    return [each for each in active[next(posing, len(active)) :] if each.type == "MIRROR"]


def reflections(obj: Object, mesh: Mesh, depsgraph: Depsgraph) -> Array:
    """The object's copies as matrices in its own space, itself first. Marks each face's.

    `mesh` is the object at rest, with the `rest_position` that its vertices had before modifiers.
    """

    def place(of: Object) -> Array:
        return np.array(of.evaluated_get(depsgraph).matrix_world)

    def face_sums(name: str) -> Array:
        points = read_attribute(mesh.attributes[name])
        corners = np.c_[points, np.ones(len(points))][
            read_attribute(mesh.attributes[".corner_vert"])
        ]
        return np.add.reduceat(corners, read_values(mesh.polygons, "loop_start", 1, np.int32))

    copies = np.eye(4)[None]
    for mirror in late_mirrors(obj):
        plane = np.linalg.pinv(place(obj)) @ place(mirror.mirror_object or obj)
        for axis in np.flatnonzero(list(mirror.use_axis)):
            flip = plane @ np.diag(1 - 2 * np.eye(4)[axis]) @ np.linalg.pinv(plane)
            copies = np.concatenate([copies, flip @ copies])
    if len(copies) > 1:
        misses = face_sums("rest_position") @ copies.swapaxes(1, 2) - face_sums("position")
        write_attribute(mesh, COPY, np.linalg.norm(misses, axis=2).argmin(axis=0), "FACE")
    return copies
