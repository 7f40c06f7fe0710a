"""Objects as a tree of glTF nodes, with their skins, and their motion as looping clips."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from ...scene import tags
from ...shapes.maths import Array
from ...shapes.modelling import ellipsoid
from ..sampling.curves import is_constant
from ..sampling.inventory import Placed
from ..sampling.morphs import at_rest
from ..sampling.skins import Skin
from ..sampling.spare_actions import shape_takes, takes
from .gltf import Z_UP_TO_Y_UP, Document, matrices_y_up
from .materials import PlainMaterials
from .optics import describe_camera, describe_light
from .points import Points
from .primitives import MeshWriter, coloured, shows_plainly
from .takes import write_take
from .transforms import decomposed, is_sheared, nested_transforms, tracks

IDENTITY = np.eye(4)[None]
# A firefly is a disc that its material turns to the eye. Here it is a ball of its core's size.
_SPARK = ellipsoid((0, 0, 0), 0.24, 4)
_COLOURED_ONCE = (
    "A material that reads the object's place or colour is the same on every copy and on every"
    " frame in the GLB."
)


@dataclass(frozen=True)
class Node:
    """`path` is its matrix in the GLB's space, through time or once for all."""

    index: int
    path: Array
    clip: str
    # The object that it is, or is part of.
    owner: Any = None


class NodeWriter:
    """`space` leads from glade space to the file's, through time or once for all."""

    def __init__(self, name: str, materials: PlainMaterials, space: Array = IDENTITY) -> None:
        self.document = Document()
        self.meshes = MeshWriter(self.document)
        self._materials, self._snapshot, self._space = materials, materials.snapshot, space
        self.root = Node(self.document.add("nodes", {"name": name}), IDENTITY, "")
        self._roots = [self.root.index]
        self._objects: dict[Any, Node] = {}
        self._joints: dict[Any, list[int]] = {}
        self._written: dict[object, int] = {}
        self._clips: dict[str, list[tuple[int, str, Array]]] = defaultdict(list)
        self._bone_nodes: dict[Any, dict[str, Node]] = {}
        # Each object that has shape keys, and the node with its weights.
        self._morphing: list[tuple[Any, int]] = []
        self._switches: set[int] = set()
        self._shows = cache(lambda model: any(map(shows_plainly, model.surfaces)))
        # Parents outside of this are left out.
        self.members: set[Any] = set(self._snapshot.inventory.matrices)

    def add(
        self, name: str, parent: Node, path: Array | None = None, clip: str = "", **content: object
    ) -> Node:
        path = parent.path if path is None else path
        local, clip = np.linalg.pinv(parent.path) @ path, parent.clip or clip
        now = local[min(self._snapshot.motion.timeline.current, len(local) - 1)]
        moving = {} if is_constant(local) else tracks(local)
        if moving and is_sheared(local) and parent.owner and tags.ROLE not in parent.owner:
            self._snapshot.note("The GLB loses the shear of what moves.", parent.owner)
        *outer, inner = [decomposed(now)] if moving else nested_transforms(now)
        index = top = self.document.add("nodes", {"name": name, **inner, **content})
        for transform in outer:
            stretch = {"name": f"{name} Stretch", **transform, "children": [top]}
            top = self.document.add("nodes", stretch)
        self.document.json["nodes"][parent.index].setdefault("children", []).append(top)
        self._clips[clip] += [
            (index, key, rows) for key, rows in moving.items() if not is_constant(rows)
        ]
        return Node(index, path, clip, parent.owner)

    def node_of(self, obj: Any, parent: Node | None = None) -> Node:
        if obj not in self._objects:
            if parent is None:
                parent = self.node_of(obj.parent) if obj.parent in self.members else self.root
                parent = self._bone_of(obj) or parent
            path = matrices_y_up(self._space @ self._snapshot.path_of(obj))
            if obj.type in ("CAMERA", "LIGHT"):
                # They look along their own -Z in both Blender and glTF, so their axes stay.
                path = path @ Z_UP_TO_Y_UP
            role = obj.get(tags.ROLE)
            extras = {"extras": {tags.ROLE: role}} if role else {}
            clip = "" if role == "path" else obj.name
            self._objects[obj] = self.add(
                obj.name, replace(parent, owner=obj), path, clip, **extras
            )
        return self._objects[obj]

    def add_empty(self, obj: Any) -> None:
        """Something that draws nothing, but that a game may look for. A rig gets its bones."""
        self.node_of(obj)
        if obj.type == "ARMATURE":
            self._bones(obj)

    def add_optics(self, obj: Any) -> None:
        if obj.type == "CAMERA":
            camera = describe_camera(obj.data, self._snapshot.scene, self._snapshot.scale)
            self._fill(self.node_of(obj), camera=self.document.add("cameras", camera))
        elif light := describe_light(obj.data, self._snapshot.now(obj), self._snapshot.scale):
            self._fill(self.node_of(obj), extensions=self.document.light(light))

    def add_parts(
        self, parts: Iterable[Placed], level: int = 0, parent: Node | None = None
    ) -> None:
        for placed in (part for part in parts if self._shows(part.model)):
            node = self.node_of(placed.owner, parent)
            if placed.is_instance:
                path = matrices_y_up(self._space @ self._snapshot.path_of_part(placed))
                node = self.add(placed.model.name, node, path)
            content = {"mesh": self._mesh(placed, level, is_plant=parent is not None)}
            shown = self._snapshot.shown(placed.lineage)
            if placed.skin:
                # A skin ignores its node's place, and the validator wants it at the top.
                skinned = {"name": f"{placed.source.name} Skin", "skin": self._skin(placed, shown)}
                node = Node(self.document.add("nodes", skinned), IDENTITY, node.clip)
                self._roots.append(node.index)
            elif not shown.all():
                node = self._switch(f"{placed.source.name} Shown", node, shown)
            self._fill(node, **content)
            if (weights := self._snapshot.weights_of(placed)).size:
                self._fill(node, weights=weights[self._snapshot.motion.timeline.current].tolist())
                self._morphing.append((placed.source, node.index))
                if not is_constant(weights):
                    self._clips[node.clip].append((node.index, "weights", weights.reshape(-1, 1)))

    def glb(self) -> bytes:
        document = self.document
        clips = {name: channels for name, channels in self._clips.items() if channels}
        if clips:
            times = document.times(self._snapshot.motion.timeline.seconds)
            for name, channels in clips.items():
                document.clip(name, times, channels, self._switches)
        self._add_takes()
        document.json |= {"scene": 0, "scenes": [{"nodes": self._roots}]}
        return document.glb()

    def _add_takes(self) -> None:
        for obj, node in self._objects.items():
            parent = obj.parent if obj.parent in self.members else self._snapshot.root
            # An asset stays at its pivot, and what a bone holds stays on the bone.
            is_pivot = self._space is not IDENTITY and obj.parent not in self.members
            for take in takes(obj, parent, self._snapshot):
                moving = replace(take, path=None) if is_pivot or self._bone_of(obj) else take
                write_take(self.document, moving, obj, node.index, self._joints.get(obj, ()))
        for obj, index in self._morphing:
            for take in shape_takes(obj, self._snapshot.motion.timeline.fps):
                write_take(self.document, take, obj, index, ())

    def _bone_of(self, obj: Any) -> Node | None:
        """The bone that holds one of the artist's objects."""
        rig = obj.parent
        is_held = obj.parent_type == "BONE" and rig in self.members and rig.type == "ARMATURE"
        return self._bones(rig).get(obj.parent_bone) if is_held and tags.ROLE not in obj else None

    def _bones(self, rig: Any) -> dict[str, Node]:
        """The nodes that all of the rig's meshes share, which are added when first asked for."""
        if rig not in self._bone_nodes:
            holder, motion = self.node_of(rig), self._snapshot.motion
            paths = matrices_y_up((self._space @ motion.matrices[rig])[:, None] @ motion.bones[rig])
            self._bone_nodes[rig] = bones = self._add_bones(rig, holder, paths)
            self._joints[rig] = [node.index for node in (*bones.values(), holder)]
        return self._bone_nodes[rig]

    def _fill(self, node: Node, **content: object) -> None:
        self.document.json["nodes"][node.index].update(content)

    def _switch(self, name: str, parent: Node, shown: Array) -> Node:
        """A child that is scaled to nothing while hidden, since glTF itself has no visibility."""
        node, scales = self.add(name, parent), np.outer(shown, np.ones(3))
        self._fill(node, scale=scales[self._snapshot.motion.timeline.current].tolist())
        self._clips[node.clip].append((node.index, "scale", scales))
        self._switches.add(node.index)
        return node

    def _mesh(self, placed: Placed, level: int, is_plant: bool) -> int:
        """A shared mesh takes its colours from its first instance."""
        snapshot, model = self._snapshot, placed.model
        if placed.role == "firefly":
            return self.meshes.write_flat(placed.owner.name, _SPARK, [*placed.tint[:3], 1])
        shapes = model.shapes if snapshot.weights_of(placed).size else []
        # A viewer turns the faces of a mirrored node, but cannot know that joints mirror a skin.
        is_turned = bool(placed.skin) and snapshot.is_mirrored(placed)
        owns = (self._materials.own(surface.material) for surface in model.surfaces)
        is_unique = any(own and own.follows_object for own in owns)
        changes = snapshot.moves(placed) or placed.owner in snapshot.motion.tints
        if is_unique and (placed.is_instance or is_plant or changes):
            snapshot.note(_COLOURED_ONCE, placed.owner)
        place = placed.owner if is_unique and not (placed.is_instance or is_plant) else None
        key = (model, level, bool(shapes), is_turned, placed.skin and placed.source, place)
        if key not in self._written:
            surfaces = model.surfaces if placed.skin or shapes else snapshot.surfaces(model, level)
            if shapes:
                surfaces = [at_rest(surface) for surface in surfaces]
            if is_turned:
                surfaces = [replace(s, triangles=s.triangles[:, ::-1]) for s in surfaces]
            points = (
                Points(surface, placed.matrix, placed.tint)
                for surface in filter(shows_plainly, surfaces)
            )
            primitives = [coloured(each, self._materials, is_plant) for each in points]
            self._written[key] = self.meshes.write(model.name, primitives, placed.skin, shapes)
        return self._written[key]

    def _skin(self, placed: Placed, shown: Array) -> int:
        skin = placed.skin
        assert skin
        # Meshes share a rig's joints, unless one needs them moved, hidden or mirrored.
        is_shared = skin.rig and not placed.via and shown.all() and len(skin.copies) == 1
        if is_shared:
            self._bones(skin.rig)
            joints = self._joints[skin.rig]
        else:
            holder = self.node_of(skin.rig if skin.rig and not placed.via else placed.owner)
            if not shown.all():
                holder = self._switch(f"{placed.source.name} Shown", holder, shown)
            paths = matrices_y_up(self._space[:, None] @ self._snapshot.joints_of(placed))
            joints = self._add_joints(skin, holder, paths)
        matrices = matrices_y_up(skin.binds)
        matrices[:, 3] = (0, 0, 0, 1)  # Exactly, or the validator objects.
        binds = self.document.samples(matrices.swapaxes(1, 2).reshape(-1, 16))
        described = {"joints": joints, "inverseBindMatrices": binds}
        return self.document.add("skins", described)

    def _add_joints(self, skin: Skin, holder: Node, paths: Array) -> list[int]:
        """`paths` is indexed [moment, joint]."""
        if not skin.rig:
            numbered = enumerate(paths.swapaxes(0, 1), 1)
            return [self.add(f"Joint {n}", holder, path).index for n, path in numbered]
        joints = []
        for copy, own in enumerate(np.split(paths, len(skin.copies), axis=1)):
            suffix = f" Mirrored {copy}" if copy else ""
            top = self.add(f"{skin.rig.name} Joints{suffix}", holder, own[:, -1])
            joints += [
                node.index for node in (*self._add_bones(skin.rig, top, own, suffix).values(), top)
            ]
        return joints

    def _add_bones(self, rig: Any, holder: Node, paths: Array, suffix: str = "") -> dict[str, Node]:
        by_bone: Mapping[Any, Array] = dict(zip(rig.pose.bones, paths.swapaxes(0, 1), strict=False))
        nodes: dict[Any, Node] = {None: holder}
        for bone in sorted(by_bone, key=lambda bone: len(bone.parent_recursive)):
            nodes[bone] = self.add(bone.name + suffix, nodes[bone.parent], by_bone[bone])
        return {bone.name: nodes[bone] for bone in by_bone}
