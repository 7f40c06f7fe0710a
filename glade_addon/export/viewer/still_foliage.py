"""The plants and the layers' copies in glade.glb, within the profile's budgets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import accumulate
from typing import Any

import numpy as np
from bpy.types import Object

from ...geometry.maths import Array, stream
from ...rebuild import tags
from ..profiles import Foliage
from ..sampling.inventory import FOLIAGE_ROLES, Placed
from ..sampling.models import SHARES, Model
from ..sampling.patches import Patch
from ..sampling.points import Points
from ..sampling.small_plants import is_small_plant
from ..sampling.stands import Stand, stands
from .batches import Alike, batch_count, in_meshes, moved, write_batches
from .likeness import groups, pose_cells, turns_of
from .materials import PlainMaterials
from .nodes import NodeWriter
from .patches import batched, thinned
from .primitives import Primitive, coloured, drawn_triangles, merged, shows_plainly
from .tree import Node

STILL_FOLIAGE = "Still Foliage"
# So many of the layers' trees are nodes, and so many of their other copies.
MOST_NODES = 300
SMALLEST_TILE, TILES_A_SIDE = 25.0, 3


class StillFoliage:
    def __init__(self, writer: NodeWriter, materials: PlainMaterials) -> None:
        self._writer, self._materials, self._snapshot = writer, materials, materials.snapshot
        self._most_batches = self._snapshot.profile.batches
        self.node: Node = writer.add(STILL_FOLIAGE, writer.root)
        # If set, the plants that fit a budget are those nearest to this place.
        self.middle: Array | None = None
        self._cost = cache(lambda *which: drawn_triangles(self._snapshot.surfaces(*which)))
        self._is_small = cache(lambda model: any(map(is_small_plant, model.surfaces)))
        self._coloured: dict[object, list[Primitive]] = {}

    def add_patches(self, patches: Sequence[Patch], budget: Foliage) -> int:
        """Add grass or flowers within the budget, and return how many plants are kept."""
        level, share = self._fitted([(patch.model, len(patch)) for patch in patches], budget)
        kept = [thinned(patch, share) for patch in patches]
        for patch in filter(len, kept):
            is_grass = patch.counted_as == "blades"
            name, role = ("Grass", "grass") if is_grass else (patch.model.name, "flowers")
            most = batch_count(len(patch) * self._cost(patch.model, level), self._most_batches)
            found = batched(patch, level, self._materials, most)
            for number, batch in enumerate(write_batches(self._writer.meshes, found), 1):
                self._add(f"{name} {number}", role, [batch])
        return sum(map(len, kept))

    def add_merged(self, name: str, parts: Iterable[Placed], budget: Foliage, exact: bool) -> int:
        """Add plants as one node, and return how many are kept."""
        kept, level = self._within(stands(parts), budget)
        self._merge(name, kept, level, 1 if exact else self._most_batches)
        return sum(map(len, kept))

    def add_copies(self, name: str, parts: Iterable[Placed], budget: Foliage, tiled: bool) -> int:
        """Add a node for each of the few, merge the many, and return how many are kept."""
        few, many = self._few_and_many(stands(parts))
        most = budget.still_triangles
        few, level = self._within(few, replace(budget, still_triangles=most // (1 + bool(many))))
        copies = (copy for stand in few for part in stand.parts for copy in part.apart())
        self._writer.add_parts(copies, level, self.node)
        most -= self._triangles(few, level)
        many, level = self._within(many, replace(budget, still_triangles=most))
        if tiled:
            for number, tile in enumerate(_tiles(many), 1):
                self._merge(f"{name} {number}", tile, level, self._most_batches // 2)
        else:
            self._merge(name, many, level, self._most_batches)
        return sum(map(len, few + many))

    def _few_and_many(self, found: Sequence[Stand]) -> tuple[list[Stand], list[Stand]]:
        """Every object of its own is among the few, and so are the layers with fewest copies."""

        def is_small(stand: Stand) -> bool:
            return stand.parts[0].role == "layer" and self._is_small(stand.parts[0].model)

        counts = Counter[Object]()
        for stand in (each for each in found if each.parts[0].role == "layer"):
            counts[stand.parts[0].owner] += 0 if is_small(stand) else len(stand)
        layers = sorted(counts, key=counts.__getitem__)
        totals = accumulate(counts[layer] for layer in layers)
        crowded = {layer for layer, total in zip(layers, totals, strict=True) if total > MOST_NODES}
        few, many = [], []
        for stand in found:
            (many if is_small(stand) or stand.parts[0].owner in crowded else few).append(stand)
        return few, many

    def _within(self, found: Sequence[Stand], budget: Foliage) -> tuple[list[Stand], int]:
        """The plants that fit, and their level. Over the budget, whole plants go."""
        uses = [(part.model, len(stand)) for stand in found for part in stand.parts]
        level, share = self._fitted(uses, budget)
        if share >= 1:
            return list(found), level
        counts = [len(stand) for stand in found]
        costs = np.repeat([self._triangles([s], level) / len(s) for s in found], counts)
        order, fits = stream(0, "plants").permutation(len(costs)), np.zeros(len(costs), bool)
        if self.middle is not None:
            places = np.vstack([stand.origins for stand in found])[:, :2]
            order = np.linalg.norm(places - self.middle, axis=1).argsort(kind="stable")
        fits[order] = np.cumsum(costs[order]) <= budget.still_triangles
        return _chosen(found, fits), level

    def _triangles(self, found: Iterable[Stand], level: int) -> int:
        return sum(self._cost(part.model, level) * len(s) for s in found for part in s.parts)

    def _fitted(self, uses: Sequence[tuple[Model, int]], budget: Foliage) -> tuple[int, float]:
        """The finest level at which all fit, or else the coarsest and the share that fits."""

        def cost(level: int) -> int:
            return sum(self._cost(model, level) * count for model, count in uses)

        *finer, coarsest = range(min(budget.lods), len(SHARES))
        level = next((level for level in finer if cost(level) <= budget.still_triangles), coarsest)
        return level, budget.still_triangles / max(cost(level), 1)

    def _merge(self, name: str, found: Sequence[Stand], level: int, most_batches: int) -> None:
        most = batch_count(self._triangles(found, level), most_batches)
        if alikes := [each for stand in found for each in self._alikes(stand, level, most)]:
            self._add(name, found[0].parts[0].role, write_batches(self._writer.meshes, alikes))

    def _alikes(self, stand: Stand, level: int, most: int) -> Iterator[Alike]:
        """Plants take the turn and size of their like. Rocks and other props keep their own."""
        first = stand.parts[0]
        axes = first.matrices[:, :3, :3].swapaxes(1, 2)
        is_plant = first.kind in FOLIAGE_ROLES or self._is_small(first.model)
        for members in groups([pose_cells(axes)], turns_of(axes), most if is_plant else 1):
            for part in stand.parts:
                for one in self._primitives(part, level):
                    copies = merged(one, part.matrices[members[0]])
                    yield moved(copies, stand.origins, members, len(one.surface.positions))

    def _primitives(self, part: Placed, level: int) -> list[Primitive]:
        """A mesh with its colours, which are those of its first copy."""
        if (key := (part.model, part.layer_tint, level)) not in self._coloured:
            surfaces = filter(shows_plainly, self._snapshot.surfaces(part.model, level))
            points = (Points(surface, part.matrix, part.shared_tint) for surface in surfaces)
            self._coloured[key] = [coloured(each, self._materials, True) for each in points]
        return self._coloured[key]

    def _add(self, name: str, role: str, batches: Iterable[Sequence[dict[str, Any]]]) -> None:
        for primitives in in_meshes(batches):
            mesh = self._writer.document.add("meshes", {"name": name, "primitives": primitives})
            self._writer.add(name, self.node, mesh=mesh, extras={tags.ROLE: role})


def _chosen(found: Sequence[Stand], is_kept: Array) -> list[Stand]:
    """Some of the stands' plants. `is_kept` has a value for each plant of each stand in turn."""
    masks = np.split(is_kept, np.cumsum([len(stand) for stand in found])[:-1])
    return [stand.chosen(mask) for stand, mask in zip(found, masks, strict=True) if mask.any()]


def _tiles(found: Sequence[Stand]) -> list[list[Stand]]:
    """Plants in a few tiles, so that a viewer can cull some without many draw calls."""
    if not found:
        return []
    places = np.vstack([stand.origins for stand in found])[:, :2]
    size = max(SMALLEST_TILE, float(np.ptp(places, axis=0).max()) / TILES_A_SIDE)
    cells = ((places - places.min(axis=0)) // size).clip(max=TILES_A_SIDE - 1)
    codes = cells @ (TILES_A_SIDE, 1)
    return [_chosen(found, codes == code) for code in np.unique(codes)]
