"""A model on an armature under a creature's motion root, and the drivers that pose it."""

import re
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from typing import cast

import bpy
from bpy.types import Action, Object
from mathutils import Vector

from ...blender.bones import write_bones
from ...blender.isolation import isolated
from ...blender.movers import MOVERS, add_mover, mover_path
from ...blender.typed import present
from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...geometry.modelling import Bone, Model
from ...rebuild import tags
from ...rebuild.digests import plain
from ...rebuild.drivers import Driver, controls_of
from ...rebuild.edits.driven import drive_only
from ...rebuild.edits.values import driven_components, undriven
from ...rebuild.ledger import amending
from ...rebuild.modifiers import Modifier
from ..build import ALL, NO_SHADOW, Build, Place
from ..timeline.animation import keyed_action
from ..timeline.clock import fps_of
from ..timeline.settings import Timeline
from .actions import NamedAction
from .formulas import Clock, Formulas
from .mounts import mount_on

# On a motion root: its named actions, by name.
_STOCK = "glade_stock"
# By control: the one that a route drives and that adds to it, so that it stays free for keys.
ROUTED = {
    "pitch": "route_pitch",
    "bank": "route_bank",
    "look_turn": "route_turn",
    "look_up": "route_up",
}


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
    # A rig from an earlier Glade gains bones, which is no edit of its pose.
    with amending(filter(None, [build.ledger.blocks.get(("objects", f"{key}/rig"))]), "pose"):
        build.ledger.write(armature, "bones", None, lambda: write_bones(armature, model.bones))
    rig = build.object(
        f"{key}/rig", f"{name} Rig", "rig", folder, armature, parent=motion_root, place=place
    )
    assert rig, "It was not deleted."
    if not _is_posed(rig):
        build.ledger.write(rig, "pose", None, lambda: _rest(rig))
    deform = Modifier("Armature", {"object": rig}, kind="ARMATURE")
    for material, whole in {} if mount_on(build, motion_root) else model.skins.items():
        part_key, part_name = f"{key}/{material}", f"{name} {material.title()}"
        shape = _held_by(whole, model.bones, armature.bones)
        mesh = build.mesh(part_key, part_name, shape, build.library.material(material))
        seen = ALL if material == "master" else NO_SHADOW
        build.object(
            part_key, part_name, "skin", folder, mesh, parent=rig, modifiers=[deform], seen_by=seen
        )
    return rig


def pose_clock(build: Build, lead: float = 0) -> Clock:
    timeline = build.recipe[Timeline]
    fps = fps_of(build) if timeline.enabled else None
    return Clock(fps, timeline.loop, not timeline.looping, lead)


def drive_pose(build: Build, motion_root: Object, rig: Object, formulas: Formulas) -> None:
    """Pose a rig by formulas of its own controls and its root's, on top of the artist's keys."""
    expressions, bones = formulas.expressions(), present(rig.pose).bones
    sums = {own: f"({own}+{name})" for own, name in ROUTED.items() if name in motion_root}
    expressions = {
        channel: re.sub(r"\w+", lambda word: sums.get(word[0], word[0]), text)
        for channel, text in expressions.items()
    }
    wanted = sorted({(bone, kind) for bone, kind, _ in expressions if bone in bones})

    def constrain() -> None:
        for name, kind in wanted:
            held = bones[name].constraints
            if mover := held.get(MOVERS[kind][0]):
                mover.target = motion_root
            else:
                add_mover(held, kind, motion_root)

    source = wanted, plain(motion_root)
    build.ledger.write(rig, "bone constraints", source, constrain)
    holders = [obj for obj in (motion_root, rig) if tags.CONTROLS in obj]
    drivers = {
        mover_path(bone, kind, axis): Driver(
            text, {name: at for obj in holders for name, at in controls_of(obj, text).items()}
        )
        for (bone, kind, axis), text in expressions.items()
        if bone in bones and MOVERS[kind][0] in bones[bone].constraints
    }
    for path, index in drive_only(rig, drivers):
        # Glade 0.1.0 drove the bones themselves. What it left in them would add to the pose.
        if path.endswith(("].rotation_euler", "].location")):
            _channel(rig, path)[index] = 0


def stock_actions(
    build: Build, motion_root: Object, actions: Mapping[str, NamedAction], controls: Iterable[str]
) -> None:
    """Give a motion root its named actions, which all creatures of its kind share."""
    kind = motion_root[tags.ROLE]
    stock = {
        name: keyed_action(
            build,
            f"{kind}/actions/{name}",
            f"{kind} {name}".replace("_", " ").title(),
            action.channels(controls),
            repeats=False,
        )
        for name, action in actions.items()
    }
    if stocked_actions(motion_root) != stock:
        motion_root[_STOCK] = stock


def stocked_actions(motion_root: Object) -> dict[str, Action]:
    """A creature's named actions, for NLA strips on its motion root. Each starts on frame 1."""
    return {name: action for name, action in motion_root.get(_STOCK, {}).items() if action}


def _held_by(skin: Mesh, bones: Iterable[Bone], held: Container[str]) -> Mesh:
    """The skin for an armature that the artist has taken over, so that it may lack bones.

    A missing bone's share goes to its parent.
    """
    weights: dict[str, Array] = dict(skin.weights)
    for bone in reversed([*bones]):
        if bone.name in weights and bone.name not in held and bone.parent:
            weights[bone.parent] = weights.pop(bone.name) + weights.get(bone.parent, 0)
    return replace(skin, weights=weights)


def _channel(rig: Object, path: str) -> Vector:
    return cast(Vector, rig.path_resolve(path))


def _is_posed(rig: Object) -> bool:
    """Whether the artist has turned or moved a bone. Glade 0.1.0 did not watch the driven ones."""
    if "pose" not in rig[tags.ASPECT_DIGESTS]:
        return False
    driven = driven_components(rig)
    paths = (
        b.path_from_id(n) for b in present(rig.pose).bones for n in ("location", "rotation_euler")
    )
    return any(any(undriven([*_channel(rig, path)], driven.get(path, ()))) for path in paths)


def _rest(rig: Object) -> None:
    with isolated([rig]):  # A rig has no pose until it has been evaluated.
        pass
    for bone in present(rig.pose).bones:
        bone.rotation_mode = "XYZ"
        bone.location, bone.rotation_euler, bone.scale = (0, 0, 0), (0, 0, 0), (1, 1, 1)
