"""Use My Model: the artist's rig rides on a mount, under a creature's motion root."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from math import pi
from typing import Any, cast

import bpy
from bpy.types import Action, Armature, CopyRotationConstraint, Object, Scene
from mathutils import Matrix, Vector

from ...blender.typed import floats, present
from ...errors import InputError
from ...rebuild import tags
from ...rebuild.drivers import Driver
from ...rebuild.edits.driven import drive
from ...rebuild.reads import Stage, fact
from ..build import Build
from . import phases

# The turn about Z that makes a model, which faces along this axis, face along Y.
FORWARD = {"-Y": pi, "Y": 0.0, "X": pi / 2, "-X": -pi / 2}
# The axis about which a creature's right wing beats.
BEAT_AXES = {"dragon": (0, -1, 0), "fairy": (0, 0, 1)}
_PARENT_INVERSE, _DEPTH = "glade_parent_inverse", "glade_depth"


@dataclass(frozen=True)
class Fitting:
    """How the artist's model is fitted to a creature.

    `bones` are the wing bones to beat, and `actions` are by the name of the phase they play in.
    """

    forward: str = "-Y"
    scale: float = 1.0
    foot: float = 0.0
    bones: tuple[str, ...] = ()
    actions: Mapping[str, Action] = field(default_factory=dict)


def mount_of(motion_root: Object | None) -> Object | None:
    children = motion_root.children if motion_root else ()
    return next((c for c in children if c.get(tags.ROLE) == "mount" and _model_on(c)), None)


def mounts(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if obj.get(tags.ROLE) == "mount" and not obj.library]


@fact(Stage.START)
def _mounted(build: Build) -> list[tuple[str, int]]:
    return [(mount.name, len(mount.children)) for mount in mounts(build.scene)]


def mount_on(build: Build, motion_root: Object) -> Object | None:
    """The mount under a motion root, or None. The step runs again when any mount changes."""
    return mount_of(motion_root) if _mounted(build) else None


def whole_model(part: Object) -> Object:
    """The top of the hierarchy that an object belongs to."""
    while part.parent and tags.ROLE not in part.parent:
        part = part.parent
    return part


def rig_of(model: Object) -> Object | None:
    return next((obj for obj in (model, *model.children_recursive) if obj.type == "ARMATURE"), None)


def mount_model(motion_root: Object, model: Object, fitting: Fitting) -> Object:
    """Put the artist's model on a new mount, and return that.

    The model keeps its own transform, bones and actions.
    """
    rig = rig_of(model)
    _check(model, rig, fitting)
    for taken in filter(None, {mount_of(motion_root), model.parent}):
        dismount(taken)
    bpy.context.view_layer.update()
    mount = _empty(f"{motion_root.name} Mount", "mount", motion_root)
    mount.location.z, mount.scale = fitting.foot, [fitting.scale] * 3
    mount.rotation_euler.z = FORWARD[fitting.forward]
    to_creature = mount.rotation_euler.to_matrix().to_4x4()
    to_creature @= Matrix.Translation(floats(-model.matrix_world.translation))
    for name in fitting.bones:
        axis = Vector(BEAT_AXES[motion_root[tags.ROLE]])
        _hinge(mount, present(rig), name, fitting.bones, to_creature, axis)
    phases.take_over(mount, rig or model, fitting.actions)
    mount[_PARENT_INVERSE] = [row[:] for row in model.matrix_parent_inverse]
    model.parent = mount
    model.matrix_parent_inverse = Matrix.Translation(floats(-model.matrix_basis.translation))
    return mount


def dismount(mount: Object) -> None:
    """Give the model back as it was."""
    hinges = [child for child in mount.children if child.get(tags.ROLE) == "hinge"]
    if model := _model_on(mount):
        rig = rig_of(model)
        for bone in present(rig.pose).bones if rig else ():
            for held in [c for c in bone.constraints if getattr(c, "target", None) in hinges]:
                bone.constraints.remove(held)
        phases.give_back(mount, rig or model)
        model.parent = None
        model.matrix_parent_inverse = Matrix(mount[_PARENT_INVERSE])
    bpy.data.batch_remove([*hinges, mount])


def beat_wings(mount: Object, angle: Callable[[int], Driver]) -> None:
    """Drive a mount's wing bones. `angle` turns one that has this many wing bones above it."""
    for hinge in mount.children:
        if _DEPTH in hinge:
            drive(hinge, {"rotation_axis_angle": [angle(hinge[_DEPTH])]})


def animated_part(mount: Object) -> Object:
    model = present(_model_on(mount))
    return rig_of(model) or model


def _model_on(mount: Object) -> Object | None:
    return next((child for child in mount.children if tags.ROLE not in child), None)


def _check(model: Object, rig: Object | None, fitting: Fitting) -> None:
    if tags.ROLE in model:
        raise InputError(f"{model.name!r} is Glade's. Select your own rig or mesh.")
    if linked := next((obj for obj in (model, rig) if obj and obj.library), None):
        raise InputError(f"{linked.name!r} is linked. Make a library override of it first.")
    if model.parent and model.parent.get(tags.ROLE) != "mount":
        raise InputError(f"{model.name!r} is a child of {model.parent.name!r}. Clear its parent.")
    for name in fitting.bones:
        if not rig or name not in present(rig.pose).bones:
            raise InputError(f"{model.name!r} has no bone {name!r}.")


def _empty(name: str, role: str, parent: Object) -> Object:
    empty = bpy.data.objects.new(name, None)
    empty[tags.ROLE], empty.parent, empty.empty_display_size = role, parent, 0.2
    parent.users_collection[0].objects.link(empty)
    return empty


def _hinge(
    mount: Object, rig: Object, name: str, wings: Container[str], to_creature: Matrix, axis: Vector
) -> None:
    """Make a wing bone copy the turn of a new empty, whose axis is the creature's."""
    bone, to_creature = cast(Armature, rig.data).bones[name], to_creature @ rig.matrix_world
    side = 1 if (to_creature @ bone.head_local.lerp(bone.tail_local, 0.3)).x > 0 else -1
    hinge: Any = _empty(f"{name} Hinge", "hinge", mount)
    hinge[_DEPTH] = sum(above.name in wings for above in bone.parent_recursive)
    local = (to_creature @ bone.matrix_local).to_quaternion().inverted() @ (axis * side)
    hinge.rotation_mode, hinge.rotation_axis_angle = "AXIS_ANGLE", (0, *local)
    copy = cast(
        CopyRotationConstraint, present(rig.pose).bones[name].constraints.new("COPY_ROTATION")
    )
    copy.name, copy.target, copy.mix_mode = "Glade Wing", hinge, "BEFORE"
    copy.target_space = copy.owner_space = "LOCAL"
