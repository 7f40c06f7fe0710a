"""Gives an armature its bones."""

from collections.abc import Sequence
from typing import Any, Literal

import bpy
from bpy.types import Armature, Object, Scene

from ..geometry.modelling import Bone
from .isolation import isolated


def write_bones(armature: Armature, bones: Sequence[Bone]) -> None:
    # Bones can be made only in Edit mode, which only an operator enters.
    holder = bpy.data.objects.new("Glade Rigging", armature)
    with isolated([holder]) as scene:
        scene.view_layers[0].objects.active = holder
        _set_mode(scene, holder, "EDIT")
        for stale in list(armature.edit_bones):
            armature.edit_bones.remove(stale)
        for bone in bones:
            made: Any = armature.edit_bones.new(bone.name)
            made.head, made.tail = bone.head, bone.tail
            made.parent = armature.edit_bones.get(bone.parent or "")
            made.align_roll(bone.up)
        _set_mode(scene, holder, "OBJECT")
    bpy.data.objects.remove(holder)
    armature.display_type = "STICK"


def _set_mode(scene: Scene, holder: Object, mode: Literal["EDIT", "OBJECT"]) -> None:
    # Unless the context tells the new mode, Blender swaps the artist's tool for Select Box.
    edited = holder if mode == "EDIT" else None
    context: Any = bpy.context
    with context.temp_override(
        scene=scene, view_layer=scene.view_layers[0], active_object=holder, edit_object=edited
    ):
        bpy.ops.object.mode_set(mode=mode)
