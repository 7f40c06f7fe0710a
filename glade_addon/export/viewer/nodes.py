"""Objects as glTF nodes, with their meshes, cameras and lamps."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import cast

from bpy.types import Camera, Object

from ...geometry.maths import Array
from ...geometry.modelling import ellipsoid
from ...rebuild import tags
from ..sampling.inventory import Placed
from ..sampling.morphs import at_rest
from ..sampling.points import Points
from ..sampling.spare_actions import Take, named_takes, shape_takes, takes
from .gltf import Z_UP_TO_Y_UP, matrices_y_up
from .materials import PlainMaterials
from .optics import describe_camera, describe_light
from .primitives import MeshWriter, coloured, in_pieces, shows_plainly
from .rigs import Rigs
from .takes import write_take
from .tree import IDENTITY, Node, Tree

# A firefly is a disc that its material turns to the eye. Here it is a ball of its core's size.
_SPARK = ellipsoid((0, 0, 0), 0.24, 4)
_COLOURED_ONCE = (
    "A material that reads the object's place or colour is the same on every copy and on every"
    " frame in the GLB."
)


class NodeWriter:
    """Writes one GLB.

    `space` leads from glade space to the file's, through time or once for all.
    """

    def __init__(self, name: str, materials: PlainMaterials, space: Array = IDENTITY) -> None:
        self._materials, self._snapshot, self._space = materials, materials.snapshot, space
        self._tree = tree = Tree(name, self._snapshot)
        self.document, self.root, self.add = tree.document, tree.root, tree.add
        self.meshes = MeshWriter(self.document)
        self._rigs = Rigs(tree, self._snapshot, space, self.node_of)
        self._objects: dict[Object, Node] = {}
        self._written: dict[object, int] = {}
        # Each object that has shape keys, and the node with its weights.
        self._morphing: list[tuple[Object, int]] = []
        self._named: list[tuple[Object, Take, list[int]]] = []
        self._shows = cache(lambda model: any(map(shows_plainly, model.surfaces)))
        # The objects that the file may hold. A parent that is not among them is left out.
        self.members: set[Object] = set(self._snapshot.inventory.matrices)

    def node_of(self, obj: Object, parent: Node | None = None) -> Node:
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

    def add_empty(self, obj: Object) -> None:
        """Add an object that draws nothing, but that a game may look for. A rig gets its bones."""
        self.node_of(obj)
        if obj.type == "ARMATURE":
            self._rigs.bones(obj)

    def add_optics(self, obj: Object) -> None:
        if obj.type == "CAMERA":
            camera = describe_camera(
                cast(Camera, obj.data), self._snapshot.scene, self._snapshot.scale
            )
            self._tree.fill(self.node_of(obj), camera=self.document.add("cameras", camera))
        elif light := describe_light(obj.data, self._snapshot.now(obj), self._snapshot.scale):
            self._tree.fill(self.node_of(obj), extensions=self.document.light(light))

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
                node = self._tree.add_top(f"{placed.source.name} Skin", node.clip)
                content["skin"] = self._rigs.skin(placed, shown)
            elif not shown.all():
                node = self._tree.add_switch(f"{placed.source.name} Shown", node, shown)
            self._tree.fill(node, **content)
            if (weights := self._snapshot.weights_of(placed)).size:
                self._tree.animate(node, "weights", weights)
                self._morphing.append((placed.source, node.index))

    def add_named_actions(self, ground: float) -> None:
        """Add a clip for each action of a creature, which stands this far above its root."""
        fps = self._snapshot.motion.timeline.fps
        for rig, joints in self._rigs.joints.items():
            self._named += [(rig, take, joints) for take in named_takes(rig, ground, fps)]

    def glb(self) -> bytes:
        self._tree.finish()
        self._add_takes()
        return self.document.glb()

    def _add_takes(self) -> None:
        for obj, node in self._objects.items():
            parent = obj.parent if obj.parent in self.members else self._snapshot.root
            # An asset stays at its pivot, and what a bone holds stays on the bone.
            is_pivot = self._space is not IDENTITY and obj.parent not in self.members
            for take in takes(obj, parent, self._snapshot):
                moving = replace(take, path=None) if is_pivot or self._bone_of(obj) else take
                write_take(self.document, moving, obj, node.index, self._rigs.joints.get(obj, ()))
        for rig, take, joints in self._named:
            write_take(self.document, take, rig, self._objects[rig].index, joints)
        for obj, index in self._morphing:
            for take in shape_takes(obj, self._snapshot.motion.timeline.fps):
                write_take(self.document, take, obj, index, ())

    def _bone_of(self, obj: Object) -> Node | None:
        """The bone that holds one of the artist's objects."""
        rig = obj.parent
        if rig is None or rig not in self.members or tags.ROLE in obj:
            return None
        is_held = obj.parent_type == "BONE" and rig.type == "ARMATURE"
        return self._rigs.bones(rig).get(obj.parent_bone) if is_held else None

    def _mesh(self, placed: Placed, level: int, is_plant: bool) -> int:
        """The index of a placed mesh. A shared mesh takes its colours from its first instance."""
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
        skinned = placed.skin and placed.source
        key = (model, level, bool(shapes), is_turned, skinned, place, placed.layer_tint)
        if key not in self._written:
            surfaces = model.surfaces if placed.skin or shapes else snapshot.surfaces(model, level)
            if shapes:
                surfaces = [at_rest(surface) for surface in surfaces]
            if is_turned:
                surfaces = [replace(s, triangles=s.triangles[:, ::-1]) for s in surfaces]
            points = (
                Points(surface, placed.matrix, placed.shared_tint)
                for surface in filter(shows_plainly, surfaces)
            )
            primitives = [coloured(each, self._materials, is_plant) for each in points]
            if placed.role == "hills":
                primitives = [piece for each in primitives for piece in in_pieces(each)]
            self._written[key] = self.meshes.write(model.name, primitives, placed.skin, shapes)
        return self._written[key]
