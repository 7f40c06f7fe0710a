"""All that a render shows, on the current frame and in glade space."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Object, Scene

from ....node_groups.systems.layers import even_tint
from ...blender.compat import shader_tree
from ...blender.meshes import write_mesh
from ...blender.typed import mesh_data, present
from ...geometry.maths import Array, transformed
from ...rebuild import tags
from ...recipe import Recipe
from ...systems.grass.settings import Grass
from ...systems.trees.parts import is_design_trunk
from ..limits import check_triangles
from ..scratch import Scratch
from .copies import NO_ID, Copies, CopyList, is_collapsed, is_square
from .grids import MOST_UNMERGED, Grid, read_grid
from .lattice import LandPart, read_part
from .mirrors import reflections
from .models import Model, mesh_triangles, numeric_properties
from .morphs import shape_keys, store_shapes
from .motion import may_move
from .patches import Patch, Probes
from .shown import holdouts, is_seen, members_of, with_members
from .skins import Skin, deformers, rig_skin, track_skin
from .stage import MESHED_TYPES, Stage, is_instanced_by_parent, to_glade
from .undeformed import store_undeformed

# By the role of what stands there, what the index counts it as.
PLANT_ROLES = {"tree": "trees", "bush": "bushes", "plant": "plants", "woods": "far_trees"}
FOLIAGE_ROLES = (*PLANT_ROLES, "trunk", "canopy")
_LAND_ROLES = ("terrain", "hills")
# The roles of the objects whose instances are too many to keep one by one.
_SCATTERING_ROLES = ("layer", "woods")


@dataclass(frozen=True)
class Placed:
    """One mesh of the artist's object `owner`. The meshes of one plant share `plant`."""

    owner: Object
    model: Model
    matrix: Array
    tint: Array
    casts_shadow: bool
    in_mirror: bool
    is_instance: bool
    plant: int
    is_crown: bool
    skin: Skin | None = None
    # A simpler mesh in the same place, which casts its shadow in Blender.
    stand_in: Model | None = None
    # Whether it is wood whose twigs cast no shadow in Blender, as its crown hides them.
    hides_twigs: bool = False
    # In an instance of the artist's collection: the mesh where its own object stands, and the
    # objects that instance it, from `owner` inward.
    member: "Placed | None" = None
    via: tuple[Object, ...] = ()
    # If it stands for many still copies, all of them. `matrix` and `plant` are the first one's.
    copies: Copies | None = None

    @property
    def matrices(self) -> Array:
        return self.copies.matrices if self.copies else self.matrix[None]

    @property
    def plants(self) -> Array:
        return self.copies.plants if self.copies else np.array([self.plant])

    def chosen(self, rows: Array) -> "Placed":
        """Some of its copies, and at least one."""
        if not self.copies:
            return self
        kept = Copies(self.matrices[rows], self.plants[rows])
        return replace(self, matrix=kept.matrices[0], plant=int(kept.plants[0]), copies=kept)

    def apart(self) -> list["Placed"]:
        """Each copy by itself."""
        if not self.copies:
            return [self]
        rows = zip(self.matrices, self.plants.tolist(), strict=True)
        return [replace(self, matrix=matrix, plant=plant, copies=None) for matrix, plant in rows]

    @property
    def source(self) -> Object:
        """The object that has the mesh, or whose modifiers instance it."""
        return (self.member or self).owner

    @property
    def lineage(self) -> tuple[Object, ...]:
        """The objects that move and hide this mesh."""
        return (*self.via, self.source)

    @property
    def role(self) -> str:
        return self.owner.get(tags.ROLE, "")

    @property
    def kind(self) -> str:
        """The object's role, or in a layer the role that one copy would have as an object."""
        return self.owner.get(tags.COPY_ROLE, self.role)

    @property
    def layer_tint(self) -> tuple[float, ...]:
        """The tint of its layer, without what varies from copy to copy. Empty for other things."""
        return even_tint(self.tint.tolist()) if tags.LAYER in self.owner else ()

    @property
    def shared_tint(self) -> Array:
        """The tint of a mesh that this one shares with others."""
        return np.array(self.layer_tint) if self.layer_tint else self.tint

    def in_glade(self, points: Array) -> Array:
        return transformed(self.matrix, points)


class Inventory:
    """All the meshes, plants, lamps and cameras that a render shows.

    `matrices` says where each of the artist's objects is, and `places` adds those that are only in
    instanced collections. `grids` has the whole of each model whose cells were merged, and
    `lands` of each part of the land whose faces are still Glade's.
    """

    def __init__(
        self,
        scene: Scene,
        root: Object,
        recipe: Recipe,
        scratch: Scratch,
        objects: Iterable[Object],
    ) -> None:
        objects = dict.fromkeys(objects)
        members = (obj for obj in with_members(objects) if obj in objects or is_seen(obj))
        self._stage = stage = Stage(scene, root, scratch, members)
        probes = Probes(stage)
        self._depsgraph = stage.evaluate()
        self.from_world = to_glade(root, self._depsgraph)
        self._models: dict[object, Model] = {}
        self._triangles = 0
        self._stand_ins: dict[tuple[Object, bytes], Model] = {}
        self._held_out = holdouts(scene)
        self.grids: dict[Model, Grid] = {}
        self.lands: dict[Model, LandPart] = {}
        self.patches: list[Patch] = probes.read(self._depsgraph, recipe[Grass])
        self.places: dict[Object, Array] = {
            obj: self.from_world @ np.array(actor.evaluated_get(self._depsgraph).matrix_world)
            for actor, obj in stage.cast.items()
        }
        # By object, the types of what it shows that has no faces, such as hair.
        self.faceless: dict[Object, set[str]] = defaultdict(set)
        found = self._walk()
        # Surfaces are read only now: evaluating anything else would end the walk through the
        # instances.
        for model in set(self._stand_ins.values()):
            model.surfaces = [each for each in model.surfaces if not _is_bark(each.material)]
        drawn = (placed for placed in found if placed.model.surfaces)
        # By object, the meshes that it shows where it stands itself.
        self.own: dict[Object, list[Placed]] = defaultdict(list)
        for placed in map(self._with_stand_in, map(self._skinned, drawn)):
            self.own[placed.owner].append(placed)
            if not placed.is_instance:
                own = (
                    placed.model,
                    placed.owner,
                    scratch,
                    lambda o: Stage(scene, root, scratch, [o]),
                )
                store_undeformed(*own)
                if shape_keys(placed.owner):
                    store_shapes(*own)
        self.matrices = {obj: matrix for obj, matrix in self.places.items() if obj in objects}
        # The `lineage` of each stand-in for a lamp or a camera in an instanced collection.
        self.lineages: dict[Object, tuple[Object, ...]] = {}
        by_name = sorted(self.matrices, key=lambda obj: obj.name)
        self.placed = [p for obj in by_name for p in (*self.own[obj], *self._instanced((obj,)))]

    def into(self, instancer: Object) -> Array:
        """The matrix from where a collection's members stand to their instancer's space."""
        offset = np.eye(4)
        offset[:3, 3] = -np.array(present(instancer.instance_collection).instance_offset)
        return offset @ np.linalg.pinv(self.from_world)

    def of_type(self, kind: str) -> list[Object]:
        return [obj for obj in self.matrices if obj.type == kind]

    def _instanced(self, via: tuple[Object, ...], outer: Array | None = None) -> Iterator[Placed]:
        """The meshes in the collection that the last of `via` instances."""
        members = [obj for obj in members_of(via[-1]) if obj in self.places and obj not in via]
        if not members:
            return
        inner = self.places[via[-1]] @ self.into(via[-1])
        carrier = inner if outer is None else outer @ inner
        for member in members:
            if member.type in ("LIGHT", "CAMERA"):
                copy = self._stage.scratch.add(bpy.data.objects.new(member.name, member.data))
                self.matrices[copy] = self.places[copy] = carrier @ self.places[member]
                self.lineages[copy] = (*via, member)
            for placed in (one for each in self.own[member] for one in each.apart()):
                yield replace(
                    placed,
                    owner=via[0],
                    matrix=carrier @ placed.matrix,
                    tint=np.array(via[0].color),
                    casts_shadow=placed.casts_shadow and all(o.visible_shadow for o in via),
                    in_mirror=placed.in_mirror and not any(o.hide_probe_plane for o in via),
                    is_instance=True,
                    plant=0,
                    member=placed,
                    via=via,
                )
            yield from self._instanced((*via, member), carrier)

    def _walk(self) -> list[Placed]:
        """All the meshes on the stage. Of a layer's copies of a mesh, only the first is studied."""
        found: list[Placed] = []
        scattered: dict[object, tuple[Placed, CopyList]] = {}
        scatters = {o for o in self._stage.cast.values() if o.get(tags.ROLE) in _SCATTERING_ROLES}
        for owner, instance in self._stage.shown():
            obj, key = instance.object, None
            if owner in scatters and instance.is_instance and obj.data:
                key = (owner, obj.original, obj.data.as_pointer())
            if key not in scattered and (placed := self._placed(owner, instance)):
                if key:
                    scattered[key] = placed, CopyList()
                else:
                    found.append(placed)
            if key in scattered:
                scattered[key][1].add(instance.matrix_world, instance.persistent_id)
        for first, listed in scattered.values():
            whole = replace(self._with_stand_in(first), copies=listed.copies(self.from_world))
            is_shown = ~is_collapsed(whole.matrices) | may_move(first.owner)
            is_plain = is_square(whole.matrices)
            if (plain := is_shown & is_plain).any():
                found.append(whole.chosen(plain))
            if (odd := is_shown & ~is_plain).any():
                found += whole.chosen(odd).apart()
        return found

    def _placed(self, owner: Object, instance: Any) -> Placed | None:
        obj, matrix = instance.object, self.from_world @ np.array(instance.matrix_world)
        if not instance.is_instance and is_instanced_by_parent(owner):
            return None
        # Scaling a thing to nothing is one way to hide it.
        is_shrunk = is_collapsed(matrix) and not may_move(owner)
        is_stand_in = instance.is_instance and obj.get(tags.ROLE) == "shadow"
        is_shown = instance.show_self and (obj.visible_camera or is_stand_in)
        if obj.type not in ("MESH", "EMPTY") and is_shown and instance.is_instance:
            self.faceless[owner].add(obj.type)
        if obj.type != "MESH" or is_shrunk or not is_shown:
            return None
        if not obj.data.polygons and obj.mode != "EDIT":
            return None
        is_holdout = owner.is_holdout or obj.is_holdout or owner in self._held_out
        key = (obj.data.as_pointer(), is_holdout, *(slot.name for slot in obj.material_slots))
        if key not in self._models:
            self._models[key] = self._model(owner, obj, self._holdout if is_holdout else None)
        if is_stand_in:
            self._stand_ins[owner, matrix.tobytes()] = self._models[key]
            return None
        ids = [at for at in instance.persistent_id if at != NO_ID]
        # In Blender a stand-in casts a shared tree's shadow. Engines may use the tree itself.
        is_crown = instance.is_instance and obj.get(tags.ROLE) == "canopy"
        has_stand_in = is_crown or (instance.is_instance and is_design_trunk(obj))
        return Placed(
            owner,
            self._models[key],
            matrix,
            np.array(obj.color),
            casts_shadow=owner.visible_shadow and (obj.visible_shadow or has_stand_in),
            in_mirror=not (owner.hide_probe_plane or obj.hide_probe_plane),
            is_instance=instance.is_instance and (owner.type not in MESHED_TYPES or len(ids) > 1),
            plant=ids[-1] if ids and owner.instance_type != "COLLECTION" else 0,
            is_crown=is_crown,
            hides_twigs=has_stand_in and not (is_crown or obj.visible_shadow),
        )

    @cached_property
    def _holdout(self) -> Material:
        material = self._stage.scratch.add(bpy.data.materials.new("Holdout"))
        tree = shader_tree(material)
        end = tree.get_output_node("EEVEE")
        tree.links.new(tree.nodes.new("ShaderNodeHoldout").outputs[0], end.inputs["Surface"])
        return material

    def _model(self, owner: Object, obj: Object, material: Material | None) -> Model:
        original = present(obj.original)
        name = self._stage.cast.get(original, original).name
        mesh, role, land = mesh_data(obj), owner.get(tags.ROLE), None
        if role in _LAND_ROLES and owner.type == "MESH":
            land = read_part(mesh_data(owner), mesh, role == "terrain")
        is_fine = len(mesh.vertices) > MOST_UNMERGED
        grid = read_grid(mesh, land and land.corners) if is_fine and role in _LAND_ROLES else None
        merged = None
        if grid:
            merged = self._stage.scratch.add(bpy.data.meshes.new("Glade Export"))
            write_mesh(merged, grid.merged())
        triangles = mesh_triangles(merged or mesh_data(obj))
        self._triangles += triangles
        check_triangles(name, triangles, self._triangles)
        model = Model(name, obj, self._stage.scratch, material, merged)
        model.properties |= numeric_properties(owner)
        self.grids |= {model: grid} if grid else {}
        self.lands |= {model: land} if land else {}
        return model

    def _with_stand_in(self, placed: Placed) -> Placed:
        found = self._stand_ins.get((placed.owner, placed.matrix.tobytes()))
        return replace(placed, stand_in=placed.stand_in or found) if placed.is_crown else placed

    def _skinned(self, placed: Placed) -> Placed:
        owner, mesh = placed.owner, placed.model.mesh
        if placed.is_instance or not (found := deformers(owner)):
            return placed
        if found[0].type != "ARMATURE":
            return replace(placed, skin=track_skin(mesh, owner, self._stage.scratch))
        rig = found[0].object
        place = self.from_world @ np.array(rig.evaluated_get(self._depsgraph).matrix_world)
        to_rig = np.linalg.pinv(place) @ placed.matrix
        copies = reflections(owner, mesh, self._depsgraph)
        if len(copies) > 1:
            placed.model.reread()
        return replace(placed, skin=rig_skin(mesh, owner.vertex_groups.keys(), rig, to_rig, copies))


def _is_bark(material: Material | None) -> bool:
    return material is not None and str(material.get(tags.KEY)).startswith("bark_")
