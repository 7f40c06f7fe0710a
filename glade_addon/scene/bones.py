"""Gives an armature its bones."""

from collections.abc import Sequence
from typing import Any

import bpy

from ..shapes.modelling import Bone
from .isolation import isolated


def write_bones(armature: Any, bones: Sequence[Bone]) -> None:
    # Bones can be made only in Edit mode, which only an operator enters.
    holder = bpy.data.objects.new("Glade Rigging", armature)
    with isolated([holder]) as scene:
        layer = scene.view_layers[0]
        layer.objects.active = holder
        context: Any = bpy.context
        with context.temp_override(scene=scene, view_layer=layer, active_object=holder):
            bpy.ops.object.mode_set(mode="EDIT")
            for stale in list(armature.edit_bones):
                armature.edit_bones.remove(stale)
            for bone in bones:
                made = armature.edit_bones.new(bone.name)
                made.head, made.tail = bone.head, bone.tail
                made.parent = armature.edit_bones.get(bone.parent or "")
                made.align_roll(bone.up)
            bpy.ops.object.mode_set(mode="OBJECT")
    bpy.data.objects.remove(holder)
    armature.display_type = "STICK"
