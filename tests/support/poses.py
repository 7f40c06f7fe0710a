"""Imports nothing of Glade, so that it also runs in a Blender without it."""

import bpy
import numpy as np


def pose(scene):
    """Everything that moves, as one row of numbers."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    uniforms = scene.evaluated_get(depsgraph)
    parts = [uniforms[f"glade_{name}"] for name in ("time", "rain")]
    parts += [uniforms["glade_places"][f"glade_{name}"] for name in ("downwash", "sun_direction")]
    for original in sorted(scene.objects, key=lambda obj: obj.name):
        obj = original.evaluated_get(depsgraph)
        parts += [obj.matrix_world, obj.color]
        parts += [bone.matrix for bone in obj.pose.bones] if obj.pose else []
        parts += [obj.data.color] if obj.type == "LIGHT" else []
        parts += [obj.data.vertices[0].co] if obj.get("glade_role") == "snake" else []
    return np.concatenate([np.ravel(part) for part in parts])
