"""Bones as glTF nodes, and the skins that they carry."""

from collections.abc import Callable, Mapping

import numpy as np
from bpy.types import Object, PoseBone

from ...blender.typed import present
from ...geometry.maths import Array
from ..sampling.inventory import Placed
from ..sampling.skins import Skin
from ..sampling.snapshot import Snapshot
from ..sampling.spare_actions import spare_actions
from .gltf import matrices_y_up
from .tree import Node, Tree


class Rigs:
    """Writes bones and skins.

    `joints` has, for each rig whose bones are written, their nodes and then its own.
    """

    def __init__(
        self, tree: Tree, snapshot: Snapshot, space: Array, node_of: Callable[[Object], Node]
    ) -> None:
        self._tree, self._snapshot, self._space, self._node_of = tree, snapshot, space, node_of
        self._bone_nodes: dict[Object, dict[str, Node]] = {}
        self.joints: dict[Object, list[int]] = {}

    def bones(self, rig: Object) -> dict[str, Node]:
        """The nodes that all of the rig's meshes share, which are added when first asked for."""
        if rig not in self._bone_nodes:
            holder, motion = self._node_of(rig), self._snapshot.motion
            paths = matrices_y_up((self._space @ motion.matrices[rig])[:, None] @ motion.bones[rig])
            self._bone_nodes[rig] = bones = self._add_bones(rig, holder, paths)
            self.joints[rig] = [node.index for node in (*bones.values(), holder)]
        return self._bone_nodes[rig]

    def skin(self, placed: Placed, shown: Array) -> int:
        skin = placed.skin
        assert skin
        # Meshes share a rig's joints, unless one needs them moved, hidden or mirrored.
        is_shared = not placed.via and shown.all() and len(skin.copies) == 1
        if skin.rig and is_shared:
            self.bones(skin.rig)
            joints = self.joints[skin.rig]
        else:
            holder = self._node_of(skin.rig if skin.rig and not placed.via else placed.owner)
            if skin.rig and spare_actions(skin.rig):
                self._snapshot.note("The spare clips of its rig do not pose it.", placed.owner)
            if not shown.all():
                holder = self._tree.add_switch(f"{placed.source.name} Shown", holder, shown)
            paths = matrices_y_up(self._space[:, None] @ self._snapshot.joints_of(placed))
            joints = self._add_joints(skin, holder, paths)
        matrices = matrices_y_up(skin.binds)
        matrices[:, 3] = (0, 0, 0, 1)  # Exactly, or the validator objects.
        binds = self._tree.document.samples(matrices.swapaxes(1, 2).reshape(-1, 16))
        described = {"joints": joints, "inverseBindMatrices": binds}
        return self._tree.document.add("skins", described)

    def _add_joints(self, skin: Skin, holder: Node, paths: Array) -> list[int]:
        """Add joints that only this skin uses. `paths` is indexed [moment, joint]."""
        if not skin.rig:
            numbered = enumerate(paths.swapaxes(0, 1), 1)
            return [self._tree.add(f"Joint {n}", holder, path).index for n, path in numbered]
        joints = []
        for copy, own in enumerate(np.split(paths, len(skin.copies), axis=1)):
            suffix = f" Mirrored {copy}" if copy else ""
            top = self._tree.add(f"{skin.rig.name} Joints{suffix}", holder, own[:, -1])
            joints += [
                node.index for node in (*self._add_bones(skin.rig, top, own, suffix).values(), top)
            ]
        return joints

    def _add_bones(
        self, rig: Object, holder: Node, paths: Array, suffix: str = ""
    ) -> dict[str, Node]:
        by_bone: Mapping[PoseBone, Array] = dict(
            zip(present(rig.pose).bones, paths.swapaxes(0, 1), strict=False)
        )
        nodes: dict[PoseBone | None, Node] = {None: holder}
        for bone in sorted(by_bone, key=lambda bone: len(bone.parent_recursive)):
            nodes[bone] = self._tree.add(bone.name + suffix, nodes[bone.parent], by_bone[bone])
        return {bone.name: nodes[bone] for bone in by_bone}
