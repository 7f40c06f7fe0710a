"""A mesh that is drawn, and its levels of detail."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import bpy
import numpy as np
from bpy.types import ID, DecimateModifier, Material, Mesh, Object, ShrinkwrapModifier

from ...blender.meshes import read_attribute
from ...blender.typed import mesh_data, present
from ...geometry.maths import Array
from ..scratch import Scratch, evaluate
from .cards import fewer_cards, is_cards
from .islands import islands, largest_islands
from .small_plants import dabbed, is_small_plant
from .surfaces import Surface, read_attributes, read_surfaces

# By level of detail, the share of the triangles that is left.
SHARES = (1.0, 0.4, 0.14)
# A mesh with no more triangles than this keeps them.
FEWEST = 20
FEWEST_IN_A_PIECE = 12
MANY_VERTICES = 10_000


class Model:
    """Holds a copy of an evaluated object's mesh, which outlives the evaluation."""

    def __init__(
        self,
        name: str,
        evaluated: Object,
        scratch: Scratch,
        material: Material | None = None,
        mesh: Mesh | None = None,
    ) -> None:
        """Copy the evaluated mesh. `material` and `mesh`, if given, replace the object's own."""
        self.name = name
        self._scratch = scratch
        slots = [slot.material and slot.material.original for slot in evaluated.material_slots]
        self.materials = [material] if material else slots or [None]
        self.properties = numeric_properties(evaluated)
        self.mesh = mesh or scratch.add(bpy.data.meshes.new_from_object(evaluated))
        # Levels that are known better than by simplifying.
        self.levels: dict[int, list[Surface]] = {}
        self._reduced: dict[float, list[Surface]] = {}
        # The names of the shape keys that its attributes hold.
        self.shapes: list[str] = []
        # Generated coordinates span the mesh as it is before modifiers.
        source: Any = present(evaluated.original).data
        source = source if hasattr(source, "texspace_size") else self.mesh
        centre, reach = source.texspace_location[:], source.texspace_size[:]
        self.mesh.use_auto_texspace = False
        self.mesh.texspace_location, self.mesh.texspace_size = centre, reach
        self._texture_space = np.array([centre, reach], np.float32)

    @cached_property
    def surfaces(self) -> list[Surface]:
        return self._read(self.mesh)

    def reread(self) -> None:
        """Read the surfaces again, after a change to `mesh` or `materials`."""
        self.surfaces = self._read(self.mesh)

    def at_level(self, level: int, most_triangles: int) -> list[Surface]:
        if level in self.levels:
            return self.levels[level]
        share = min(SHARES[level], most_triangles / max(triangle_count(self.surfaces), 1))
        return self.reduced(share)

    def reduced(self, share: float) -> list[Surface]:
        share = max(share, FEWEST / max(triangle_count(self.surfaces), 1))
        if share >= 1:
            return self.surfaces
        if share not in self._reduced and all(map(is_small_plant, self.surfaces)):
            self._reduced[share] = [dabbed(surface, share) for surface in self.surfaces]
        if share not in self._reduced:
            cards = {s.material: fewer_cards(s, share) for s in self.surfaces if is_cards(s)}
            solids = self._simplified(share) if len(cards) < len(self.surfaces) else []
            self._reduced[share] = [
                *(s for s in solids if s.material not in cards),
                *cards.values(),
            ]
        return self._reduced[share]

    def _simplified(self, share: float) -> list[Surface]:
        """The solid surfaces with a share of their triangles.

        Decimating a twig too far blows it up, so past that point the smallest pieces go.
        """
        solids = [surface for surface in self.surfaces if not is_cards(surface)]
        sizes = np.concatenate([np.bincount(islands(surface)) for surface in solids])
        safe = max(share, sizes.clip(max=FEWEST_IN_A_PIECE).sum() / sizes.sum())
        return [largest_islands(s, len(s.triangles) * share / safe) for s in self._decimated(safe)]

    def _decimated(self, share: float) -> list[Surface]:
        bench = self._scratch.add(bpy.data.scenes.new("Glade Export"))
        holder = self._scratch.add(bpy.data.objects.new("Glade Export", self.mesh))
        decimate = cast(DecimateModifier, holder.modifiers.new("Decimate", "DECIMATE"))
        decimate.ratio = share
        if len(self.mesh.vertices) > MANY_VERTICES:
            # Decimating sees only shape, and would wipe a path off level ground, and open seams.
            marked = _most_detailed(self.mesh, round(share * len(self.mesh.vertices) / 4))
            kept = holder.vertex_groups.new()
            kept.add(marked.tolist(), 1, "REPLACE")
            decimate.vertex_group, decimate.invert_vertex_group = kept.name, True
        # Where a thin limb collapses, Decimate can throw a vertex metres away.
        whole = self._scratch.add(bpy.data.objects.new("Glade Export", self.mesh))
        cast(ShrinkwrapModifier, holder.modifiers.new("Shrinkwrap", "SHRINKWRAP")).target = whole
        bench.collection.objects.link(holder)
        return self._read(mesh_data(holder.evaluated_get(evaluate(bench))))

    def _read(self, mesh: Mesh) -> list[Surface]:
        known = {"properties": self.properties, "texture_space": self._texture_space}
        return [replace(surface, **known) for surface in read_surfaces(mesh, self.materials)]


def _most_detailed(mesh: Mesh, count: int) -> Array:
    """The vertices where attributes change most, their neighbours, and the mesh's open rim."""
    edges, detail = read_attribute(mesh.attributes[".edge_verts"]), np.zeros(len(mesh.vertices))
    for values in read_attributes(mesh, "POINT").values():
        steps = np.abs(values[edges[:, 0]] - values[edges[:, 1]]).sum(axis=1)
        detail += np.bincount(edges.ravel(), steps.repeat(2), len(detail))
    ranked = np.argsort(-detail, kind="stable")[:count]
    near = edges[np.isin(edges, ranked[detail[ranked] > 0]).any(axis=1)]
    faces = np.bincount(read_attribute(mesh.attributes[".corner_edge"]), minlength=len(edges))
    rim = edges[faces == 1]
    # A mesh of loose pieces is nearly all rim.
    return np.unique(np.vstack([near, rim]) if len(rim) < count else near)


def mesh_triangles(mesh: Mesh) -> int:
    return len(mesh.loops) - 2 * len(mesh.polygons)


def triangle_count(surfaces: Sequence[Surface]) -> int:
    return sum(len(surface.triangles) for surface in surfaces)


def numeric_properties(owner: ID) -> dict[str, Array]:
    """The custom properties that a material can read, each as one row."""
    found = {
        name: np.array(value).reshape(1, -1)[:, :4]
        for name, value in owner.items()
        if isinstance(value, int | float) or hasattr(value, "typecode")
    }
    return {name: row.astype(np.float32) for name, row in found.items() if row.size}
