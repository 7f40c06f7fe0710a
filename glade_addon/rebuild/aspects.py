"""Digests of the aspects of Blender data that Glade writes as a whole.

A digest takes in all that Glade writes, and ignores what is not an edit: selection, node positions,
and driven values. Saved files hold these digests, so changing one needs a migration.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from bpy.types import Armature, Bone, Curve, Image, Object, Spline

from ..blender.keys import animated_paths
from ..blender.tracks import named_tracks
from ..blender.typed import present
from ..geometry.digests import digest
from . import tags
from .animation_digests import (
    bone_constraints_digest,
    constraints_digest,
    held_values,
    keys_digest,
    tracks_digest,
)
from .digests import plain
from .node_digests import nodes_digest

_CURVE = (
    *("dimensions", "twist_mode", "resolution_u"),
    *("use_path", "use_path_follow", "path_duration"),
)
_MATERIAL = (
    *("displacement_method", "max_vertex_displacement", "surface_render_method"),
    *("use_backface_culling", "use_transparent_shadow"),
    *("diffuse_color", "roughness", "specular_intensity"),
)


def _controls(obj: Object) -> str:
    animated = animated_paths(obj)
    given = obj.get(tags.CONTROLS, {}).items()
    return digest(
        [name for name, v in given if obj.get(name) != v and f'["{name}"]' not in animated]
    )


def _tracks(obj: Object) -> str:
    tracks = named_tracks(obj, obj.get(tags.TRACKS, ()))
    played = (strip.action for track in tracks for strip in track.strips)
    return tracks_digest(tracks, [action for action in played if action and tags.ID in action])


def _pose(rig: Object) -> str:
    parts = ("location", "rotation_mode", "rotation_euler", "scale")
    return digest(
        held_values(rig, (bone.path_from_id(p) for bone in present(rig.pose).bones for p in parts))
    )


def _bones(armature: Armature) -> str:
    def described(bone: Bone) -> list[object]:
        # Rounded, because Blender works the roll out again, with noise.
        roll = [round(value, 3) for value in bone.z_axis]
        parent = bone.parent and bone.parent.name
        return [bone.name, bone.head_local, bone.tail_local, roll, parent, bone.use_deform]

    return digest(armature.display_type, plain([described(bone) for bone in armature.bones]))


def _spline(curve: Curve) -> str:
    def described(spline: Spline) -> list[object]:
        points = [(p.co, p.handle_left, p.handle_right, p.tilt) for p in spline.bezier_points]
        return [spline.use_cyclic_u, points]

    return digest(held_values(curve, _CURVE), plain([described(each) for each in curve.splines]))


def _pixels(image: Image) -> str:
    packed = image.packed_file.data if image.packed_file else b""
    return digest(image.is_dirty, image.alpha_mode, np.frombuffer(packed, np.uint8))


ASPECTS: dict[str, Callable[[Any], str]] = {
    "constraints": constraints_digest,
    "controls": _controls,
    "tracks": _tracks,
    "pose": _pose,
    "bone constraints": bone_constraints_digest,
    "bones": _bones,
    "keys": keys_digest,
    "spline": _spline,
    "materials": lambda mesh: digest(plain(mesh.materials)),
    "nodes": nodes_digest,
    "material settings": lambda material: digest(held_values(material, _MATERIAL)),
    "pixels": _pixels,
}
