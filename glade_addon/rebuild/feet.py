"""Keeps track of where a landmark's foot is in its mesh, which need not be at its origin."""

import numpy as np
from bpy.types import ID, Object, Scene
from mathutils import Vector

from ..blender.typed import mesh_data
from ..geometry.fitting import common_move
from ..geometry.maths import Array, lifted, transformed
from . import tags

# On a landmark: its foot in its own space, and where some of its vertices were last seen.
_FOOT, _SAMPLES = "glade_foot", "glade_samples"
_SAMPLE_COUNT = 24
# On a handle that is a mesh: the 2×2 matrix from its planned outline to the one in its own space.
FRAME = "glade_frame"


def foot_of(obj: Object) -> Vector:
    return Vector(obj.get(_FOOT, (0, 0, 0)))


def frame_of(obj: Object) -> Array:
    return np.array(obj.get(FRAME, (1, 0, 0, 1)), float).reshape(2, 2)


def follow_feet(scene: Scene) -> bool:
    """Move the foot of each landmark whose vertices have all moved as one. Return if any has."""
    has_moved = False
    for obj in _landmarks(scene):
        before, after = np.array(obj.get(_SAMPLES, ())).reshape(-1, 3), _samples(obj)
        if before.shape != after.shape or np.array_equal(before, after):
            continue
        if (move := common_move(before, after)) is not None:
            has_moved = True
            obj[_FOOT] = transformed(move, np.array(foot_of(obj))).tolist()
            if tags.FEATURE in obj:
                obj[FRAME] = (move[:2, :2] @ frame_of(obj)).ravel().tolist()
            if tags.OUTLINE in obj:
                outline = lifted(np.array(obj[tags.OUTLINE]).reshape(-1, 2), 0)
                obj[tags.OUTLINE] = transformed(move, outline)[:, :2].ravel().tolist()
        obj[_SAMPLES] = after.ravel().tolist()
    return has_moved


def note_feet(scene: Scene) -> None:
    """Record where the landmarks' vertices are after a rebuild, whose changes move no foot."""
    for obj in _landmarks(scene):
        obj[_SAMPLES] = _samples(obj).ravel().tolist()


def forget_foot(obj: ID) -> None:
    for name in (_FOOT, _SAMPLES, FRAME):
        obj.pop(name, None)


def _landmarks(scene: Scene) -> list[Object]:
    meshes = (obj for obj in scene.objects if tags.SEAT in obj and obj.type == "MESH")
    return [obj for obj in meshes if mesh_data(obj).vertices and not obj.library]


def _samples(obj: Object) -> Array:
    vertices = mesh_data(obj).vertices
    rows = np.linspace(0, len(vertices) - 1, _SAMPLE_COUNT).astype(int).tolist()
    return np.array([vertices[row].co[:] for row in rows])
