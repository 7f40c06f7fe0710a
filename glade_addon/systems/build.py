"""Lets a system say what should exist in the scene, while the ledger decides what to write."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Action, Collection, Material, Object, Scene

from ...node_groups.group import Group
from ..geometry.digests import digest
from ..geometry.mesh import Mesh, inside_out, joined
from ..rebuild import tags
from ..rebuild.digests import plain
from ..rebuild.drivers import Drivers
from ..rebuild.edits import mesh_parts
from ..rebuild.edits.driven import drive
from ..rebuild.edits.stacks import write_stack
from ..rebuild.edits.values import ACTION
from ..rebuild.ledger import MADE, SHARED, Ledger, code_digest
from ..rebuild.modifiers import Modifier
from ..rebuild.placement import SEATED
from ..rebuild.reads import Reads, Stage, fact
from ..recipe import Recipe
from .look.library import Library
from .look.settings import Look

# What can see an object. One that nothing sees is a guide, drawn only as wires.
ALL = frozenset({"camera", "lamps", "mirror"})
NO_SHADOW = ALL - {"lamps"}
CAMERA_ONLY = frozenset({"camera"})
SHADOW_ONLY = frozenset({"lamps"})
VIEWPORT_SHADOW = SHADOW_ONLY | {"viewport only"}
GUIDE = frozenset()
INKED = ("master", "props", "stone")


@dataclass(frozen=True)
class Place:
    location: Any = (0.0, 0.0, 0.0)
    rotation: Any = (0.0, 0.0, 0.0)
    scale: float = 1.0


class Build:
    def __init__(self, scene: Scene, root: Object, recipe: Recipe) -> None:
        self.scene = scene
        self.root = root
        self.recipe = recipe
        if MADE not in root:
            root[MADE] = {}
        self.ledger = Ledger(scene, root[tags.ID], root[MADE])
        self.reads = Reads(self)
        self.library = Library(self)

    def home(self) -> Collection:
        """The collection that holds the whole glade."""
        return self._collection("glade", "Glade", self.scene.collection)

    def folder(self, name: str) -> Collection:
        return self._collection(name.lower(), f"Glade {name}", self.home())

    def workshop(self) -> Collection:
        """The hidden collection of things that are only instanced or read by modifiers."""
        is_new = ("collections", "designs") not in self.ledger.blocks
        workshop = self.folder("Designs")
        if is_new:
            workshop.hide_viewport = workshop.hide_render = True
        return workshop

    def design(self, key: str, name: str, parent: Collection | None = None) -> Collection:
        """The collection with this key, kept out of sight for objects to instance."""
        design = self._collection(key, name, parent or self.workshop(), lasting=False)
        design[tags.ROLE] = "design"
        return design

    def _collection(
        self, key: str, name: str, parent: Collection, lasting: bool = True
    ) -> Collection:
        def new() -> Collection:
            return bpy.data.collections.new(name)

        is_first_use = ("collections", key) not in self.ledger.wanted
        collection = self.ledger.block("collections", key, new)
        if lasting:
            collection[tags.SYSTEM] = "folders"
        if is_first_use and collection not in self.scene.collection.children_recursive:
            parent.children.link(collection)
        return collection

    def mesh(
        self, key: str, name: str, shape: Mesh, material: Material | None = None
    ) -> bpy.types.Mesh:
        """The mesh with this key, up to date. With ink, a creature's or a prop's gets a hull."""
        materials = [material] if material else []
        if is_inked := bool(plain(material) in INKED and self.recipe[Look].ink):
            shape = joined([shape, inside_out(shape)])
            materials.append(self.library.material("ink"))

        def assign() -> None:
            # Clearing the list would also clear the faces' indices.
            while len(mesh.materials) > len(materials):
                mesh.materials.pop()
            for index, each in enumerate(materials):
                if index == len(mesh.materials):
                    mesh.materials.append(None)
                mesh.materials[index] = each

        mesh = self.ledger.block("meshes", key, lambda: bpy.data.meshes.new(name))
        maps = (*shape.attributes.values(), *shape.weights.values())
        source = digest(code_digest(), shape.positions, shape.uvs, *shape.faces, *maps)
        if mesh_parts.is_stale(mesh, source):
            halves = np.repeat((0, 1), sum(map(len, shape.faces)) // 2) if is_inked else None
            if mesh_parts.is_open(mesh):
                self.ledger.postponed = True
            else:
                mesh_parts.write_parts(mesh, shape, source, halves)
        self.ledger.write(mesh, "materials", plain(materials), assign)
        return mesh

    def nodes(self, group: Group[..., Any], **inputs: object) -> Modifier:
        return Modifier(group.name, inputs, self.library.group(group))

    def object(
        self,
        key: str,
        name: str,
        role: str,
        collection: Collection,
        data: ID | None = None,
        *,
        place: Place = Place(),
        parent: Object | None = None,
        instances: Collection | None = None,
        modifiers: Sequence[Modifier] | None = (),
        action: Action | None = None,
        follows: Object | None = None,
        seen_by: Set[str] = ALL,
    ) -> Object | None:
        """The object with this key, brought up to date, or None if the artist has deleted it.

        Its parent is the root unless it is in the workshop. It keeps to the location of the
        object that it `follows`. With None for `modifiers`, another system sees to them.
        """
        if key in self.ledger.made and self.ledger.system != SHARED:
            self.ledger.made[key] = self.ledger.system
        if self.ledger.was_deleted(key):
            return None

        def new() -> Object:
            made = bpy.data.objects.new(name, data)
            made[tags.ROLE], made[tags.FOLDER] = role, collection[tags.KEY]
            collection.objects.link(made)
            return made

        def constrain() -> None:
            obj.constraints.clear()
            if follows:
                obj.constraints.new("COPY_LOCATION").target = follows

        # Were a template a child of the root, each live value would have its plants grown again.
        if collection.get(tags.ROLE) != "design" and collection.get(tags.KEY) != "designs":
            parent = parent or self.root
        obj = self.ledger.block("objects", key, new)
        self.ledger.write(obj, "constraints", plain(follows), constrain)
        own = self.ledger.values(obj)
        wanted: dict[str, object] = {ACTION: action} if action or ACTION in own.left else {}
        # Under a parent of the artist's choosing, Glade's place would mean another.
        if not own.is_artists("parent"):
            wanted |= {"parent": parent, "location": place.location, "scale": [place.scale] * 3}
            wanted |= {"rotation_euler": place.rotation} if obj.rotation_mode == "XYZ" else {}
        if data:
            wanted["data"] = data
        elif not own.is_artists("instance_type"):
            wanted["instance_collection"] = instances
            wanted["instance_type"] = "COLLECTION" if instances else "NONE"
        written = own.write(wanted | _visibility(obj, seen_by))
        if role in SEATED and "location" in written:
            obj[tags.SEAT] = obj.location[:]
        if modifiers is not None:
            self.modify(obj, modifiers)
        return obj

    def set(self, block: ID, **values: Any) -> None:
        """Set those of a block's properties that the artist has not changed."""
        self.ledger.values(block).write(values)

    def modify(self, obj: Object, modifiers: Sequence[Modifier]) -> None:
        write_stack(self.ledger, obj, modifiers)

    def is_in_use(self, obj: Object) -> bool:
        """Whether an object is the artist's painted patch, or Glade's own and still wanted."""
        return tags.PATCH in obj or self.find(obj.get(tags.KEY, "")) == obj

    @fact()
    def made(self, key: str) -> Object | None:
        """The object that an earlier step made, or None if it is switched off or deleted."""
        return self.find(key)

    @fact(Stage.START)
    def was_deleted(self, key: str) -> bool:
        """Whether the artist has deleted the object with this key."""
        return self.ledger.was_deleted(key)

    def find(self, key: str) -> Object | None:
        """The object that `made` would give, without making the step depend on it."""
        address = ("objects", key)
        found = self.ledger.blocks.get(address)
        is_off = found and (tags.UNWANTED in found or self.ledger.is_unwanted(address))
        return None if is_off else found

    def drive(self, block: ID | None, drivers: Drivers) -> None:
        if block:
            drive(block, drivers)


def _visibility(obj: Object, seen_by: Set[str]) -> dict[str, object]:
    return {
        "hide_render": seen_by in (GUIDE, VIEWPORT_SHADOW),
        "visible_diffuse": "camera" in seen_by,
        # A lamp that the camera sees is a white ball.
        "visible_camera": "camera" in seen_by and obj.type != "LIGHT",
        "visible_shadow": "lamps" in seen_by,
        "hide_probe_plane": "mirror" not in seen_by,
        "hide_probe_sphere": "camera" not in seen_by,
        "hide_probe_volume": "camera" not in seen_by,
        "display_type": "TEXTURED" if seen_by else "WIRE",
    }
