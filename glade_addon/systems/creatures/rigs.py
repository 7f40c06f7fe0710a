"""A model on an armature, under a creature's motion root."""

import bpy
from bpy.types import Object

from ...blender.bones import write_bones
from ...blender.isolation import isolated
from ...blender.typed import present
from ...geometry.modelling import Model
from ...rebuild import tags
from ...rebuild.modifiers import Modifier
from ..build import ALL, NO_SHADOW, Build, Place
from .mounts import mount_on


def build_rig(
    build: Build, motion_root: Object, name: str, model: Model, place: Place
) -> Object | None:
    """Build a rig with the model's skins on it, or return None if the artist has deleted it.

    Under the artist's own model it has no skins, and only holds the controls.
    """
    key, folder = motion_root[tags.KEY], build.folder("Creatures")
    if build.was_deleted(f"{key}/rig"):
        return None
    armature = build.ledger.block("armatures", key, lambda: bpy.data.armatures.new(name))
    build.ledger.write(armature, "bones", model.bones, lambda: write_bones(armature, model.bones))
    rig = build.object(
        f"{key}/rig", f"{name} Rig", "rig", folder, armature, parent=motion_root, place=place
    )
    assert rig, "It was not deleted."
    build.ledger.write(rig, "pose", model.bones, lambda: _rest(rig))
    deform = Modifier("Armature", {"object": rig}, kind="ARMATURE")
    for material, shape in {} if mount_on(build, motion_root) else model.skins.items():
        part_key, part_name = f"{key}/{material}", f"{name} {material.title()}"
        mesh = build.mesh(part_key, part_name, shape, build.library.material(material))
        seen = ALL if material == "master" else NO_SHADOW
        build.object(
            part_key, part_name, "skin", folder, mesh, parent=rig, modifiers=[deform], seen_by=seen
        )
    return rig


def _rest(rig: Object) -> None:
    with isolated([rig]):  # A rig has no pose until it has been evaluated.
        pass
    for bone in present(rig.pose).bones:
        bone.rotation_mode = "XYZ"
        bone.location, bone.rotation_euler, bone.scale = (0, 0, 0), (0, 0, 0), (1, 1, 1)
