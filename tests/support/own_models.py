"""An artist's own creature, and actions for it."""

import bpy
from artist import add_mesh, select

from glade.glade_addon.blender.compat import writable_curves

# It looks along -Y, so its left is +X.
NOSE, TAIL, LEFT, RIGHT = (0, -2, 1), (0, 2, 1), (3, 0, 1), (-3, 0, 1)
BONES = {"Body": (TAIL, NOSE), "Wing.L": ((0.3, 0, 1), LEFT), "Wing.R": ((-0.3, 0, 1), RIGHT)}


def build_bird():
    rig = bpy.data.objects.new("Rig", bpy.data.armatures.new("Rig"))
    bpy.context.scene.collection.objects.link(rig)
    select(rig)
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (head, tail) in BONES.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail, bone.roll = head, tail, 0.7
        bone.parent = rig.data.edit_bones.get("Body") if name != "Body" else None
    bpy.ops.object.mode_set(mode="OBJECT")

    def make(shape):
        nose, tail, left, right = (shape.verts.new(point) for point in (NOSE, TAIL, LEFT, RIGHT))
        shape.faces.new((nose, left, tail))
        shape.faces.new((nose, tail, right))

    skin = add_mesh("Skin", make, parent=rig)
    skin.data.shade_smooth()
    for name, vertices in (("Body", [0, 1]), ("Wing.L", [2]), ("Wing.R", [3])):
        skin.vertex_groups.new(name=name).add(vertices, 1, "REPLACE")
    skin.modifiers.new("Armature", "ARMATURE").object = rig


def action(name, *lifts):
    made = bpy.data.actions.new(name)
    curve = writable_curves(made).new('pose.bones["Wing.L"].location', index=1)
    for index, lift in enumerate(lifts):
        curve.keyframe_points.insert(1 + 12 * index, lift)
    return made
