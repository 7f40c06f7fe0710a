"""Meshes that joints carry: those on an armature, and the snake, which is given joints."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np
from bpy.types import ArmatureModifier, Modifier, Object

from ....node_groups.systems.creatures import along_track
from ...blender.compat import set_modifier_input
from ...blender.meshes import read_attribute, write_mesh
from ...blender.typed import mesh_data, present
from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...rebuild import tags
from ...rebuild.modifiers import input_identifiers
from ..scratch import Scratch, evaluate
from .mirrors import COPY
from .surfaces import Surface

SPINE_JOINTS = 48
LAP_SAMPLES = 361
_STEP = 0.01


@dataclass(frozen=True)
class Skin:
    """How joints carry a mesh.

    `joints` and `weights` have four columns, and a row for each point of the mesh. `binds` takes
    the mesh to each joint's space. The last joint of a `rig` is the rig itself.
    """

    joints: Array
    weights: Array
    binds: Array
    rig: Object | None = None
    # With no rig: each joint in its object's space, through one lap of the track.
    lap: Array | None = None
    # The mesh's copies in its own space, if it is mirrored once posed. Each has its own joints.
    copies: Array = field(default_factory=lambda: np.eye(4)[None])

    def pulls(self, surface: Surface) -> tuple[Array, Array]:
        """The joints and the weights of a surface's vertices."""
        weights, in_a_copy = self.weights[surface.points], len(self.binds) // len(self.copies)
        copy = np.asarray(surface.attributes.get(COPY, 0), np.int32)
        return (self.joints[surface.points] + in_a_copy * copy) * (weights > 0), weights


def deformers(obj: Object) -> list[Any]:
    """The modifier that a skin stands in for, if there is one."""

    def deforms(modifier: Modifier) -> bool:
        if isinstance(modifier, ArmatureModifier):
            return bool(modifier.object and modifier.use_vertex_groups)
        group = getattr(modifier, "node_group", None)
        return bool(group and group.get(tags.KEY) == along_track.key and "progress" in obj)

    found = [m for m in obj.modifiers if m.show_render and deforms(m)]
    return found[:1] if obj.type == "MESH" else []


def rig_skin(
    mesh: bpy.types.Mesh, groups: Sequence[str], rig: Object, to_rig: Array, copies: Array
) -> Skin:
    """The skin of a mesh on a rig.

    `groups` names the mesh's vertex groups, and `to_rig` takes it to the rig's space.
    """
    bones = [pose.bone for pose in present(rig.pose).bones]
    numbers = {bone.name: number for number, bone in enumerate(bones) if bone.use_deform}
    joint_of = {at: numbers[name] for at, name in enumerate(groups) if name in numbers}
    joints = np.zeros((len(mesh.vertices), 4), np.int32)
    weights = np.zeros((len(mesh.vertices), 4), np.float32)
    # Blender has no call that reads weights in bulk.
    for vertex in mesh.vertices:
        pulls = [(g.weight, joint_of[g.group]) for g in vertex.groups if g.group in joint_of]
        strongest = sorted(pull for pull in pulls if pull[0] > 0)[:-5:-1] or [(1, len(bones))]
        row = vertex.index, slice(len(strongest))
        weights[row], joints[row] = zip(*strongest, strict=True)
    rests = np.array([*(bone.matrix_local for bone in bones), np.eye(4)])
    undone = np.linalg.pinv(copies)[:, None]
    binds = (unmirroring(copies)[:, None] @ np.linalg.inv(rests) @ to_rig @ undone).reshape(
        -1, 4, 4
    )
    return Skin(joints, weights / weights.sum(1, keepdims=True), binds, rig, copies=copies)


def unmirroring(copies: Array) -> Array:
    """A flip of X for each copy that is mirrored, which keeps its joints right-handed."""
    return np.array([np.diag([np.sign(np.linalg.det(copy)), 1, 1, 1]) for copy in copies])


def track_skin(mesh: bpy.types.Mesh, obj: Object, scratch: Scratch) -> Skin:
    """A skin of joints in a row along Y, which the object's own modifier lays on its track."""
    along = read_attribute(mesh.attributes["position"])[:, 1]
    stations = np.linspace(along.min(), along.max() + 1e-6, SPINE_JOINTS)
    lower, share = np.divmod(np.interp(along, stations, np.arange(SPINE_JOINTS)), 1)
    weights = np.pad(np.stack([1 - share, share], axis=-1), ((0, 0), (0, 2))).astype(np.float32)
    joints = (lower[:, None].astype(np.int32) + (0, 1, 0, 0)) * (weights > 0)
    binds = np.tile(np.eye(4), (SPINE_JOINTS, 1, 1))
    binds[:, 1, 3] = -stations
    return Skin(joints, weights, binds, lap=_lap(obj, stations, scratch))


def _lap(obj: Object, stations: Array, scratch: Scratch) -> Array:
    arms = np.vstack([np.zeros(3), np.eye(3)[::2] * _STEP])
    probe = scratch.add(obj.copy())
    probe.animation_data_clear()
    probe.data = scratch.add(bpy.data.meshes.new("Glade Probe"))
    probe.parent, probe.hide_viewport = None, False
    write_mesh(probe.data, Mesh((np.outer(stations, (0, 1, 0))[:, None] + arms).reshape(-1, 3)))
    (laying,) = deformers(probe)
    for modifier in probe.modifiers:
        modifier.show_viewport = modifier == laying
    bench = scratch.add(bpy.data.scenes.new("Glade Export"))
    bench.collection.objects.link(probe)
    socket = input_identifiers(laying.node_group).get("Progress")

    def laid(progress: float) -> Array:
        if socket:
            set_modifier_input(laying, socket, progress)
        return read_attribute(
            mesh_data(probe.evaluated_get(evaluate(bench))).attributes["position"]
        )

    points = np.array([laid(at) for at in np.linspace(0, 1, LAP_SAMPLES).tolist()], float)
    origins, x, z = points.reshape(LAP_SAMPLES, -1, 3, 3).transpose(2, 0, 1, 3)
    x, z = (x - origins) / _STEP, (z - origins) / _STEP
    matrices = np.tile(np.eye(4), (*origins.shape[:2], 1, 1))
    matrices[..., :3, :] = np.stack([x, np.cross(z, x), z, origins], axis=-1)
    return matrices
