"""glade.glb: the whole scene, with its foliage still, and within the profile's budget."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from bpy.types import Object

from ...geometry.maths import stream
from ...rebuild import tags
from ..profiles import Foliage
from ..sampling.inventory import FOLIAGE_ROLES, Placed
from ..sampling.models import SHARES, Model
from ..sampling.patches import Patch, kindred
from ..sampling.snapshot import Snapshot
from .materials import PlainMaterials
from .nodes import NodeWriter
from .patches import grown, thinned
from .points import Points
from .primitives import Primitive, coloured, combined, drawn_triangles, merged
from .tree import Node

STILL_FOLIAGE = "Still Foliage"
TILE = 25.0


def write_whole(snapshot: Snapshot, materials: PlainMaterials) -> tuple[bytes, dict[str, Any]]:
    """The file, and what the index says of it."""
    inventory, profile = snapshot.inventory, snapshot.profile
    writer = NodeWriter(snapshot.root.name, materials)
    by_kind: dict[str, list[Placed]] = defaultdict(list)
    for placed in inventory.placed:
        by_kind[_kind_of(placed, snapshot)].append(placed)
    writer.add_parts(by_kind["others"])
    for obj in (*inventory.of_type("CAMERA"), *inventory.of_type("LIGHT")):
        writer.add_optics(obj)
    for obj in (*inventory.of_type("EMPTY"), *inventory.of_type("ARMATURE")):
        if tags.ROLE not in obj and tags.ID not in obj:
            writer.add_empty(obj)

    still, patches = _StillFoliage(writer, materials), kindred(inventory.patches)
    blades, flowers = ([p for p in patches if p.counted_as == k] for k in ("blades", "flowers"))
    counts = {
        "blades": still.add_patches(blades, profile.grass),
        "flowers": still.add_patches(flowers, profile.flowers),
        "near_plants": still.add_trees(
            "Trees", by_kind["trees"], profile.trees, profile.merges_trees
        ),
        "far_trees": still.add_trees("Far Woods", by_kind["woods"], profile.woods, merges=True),
        "layer_props": still.add_trees(
            "Layers", by_kind["layer"], profile.layers, profile.merges_trees
        ),
    }
    still.add_trees("Dressing", by_kind["props"], replace(profile.layers, lods={0: 0}), merges=True)
    return writer.glb(), {"still_foliage_node": still.node.index, **counts, **_drawn(writer)}


def _kind_of(placed: Placed, snapshot: Snapshot) -> str:
    """The budget that an object comes under. Objects in none are "others"."""
    if placed.role == "prop" and snapshot.profile.merges_trees and snapshot.stands_still(placed):
        return "props"
    if placed.kind in FOLIAGE_ROLES and snapshot.is_scattered(placed):
        return "woods" if placed.role == "woods" else "trees"
    return "layer" if placed.role == "layer" and snapshot.is_scattered(placed) else "others"


class _StillFoliage:
    def __init__(self, writer: NodeWriter, materials: PlainMaterials) -> None:
        self._writer, self._materials, self._snapshot = writer, materials, materials.snapshot
        self.node: Node = writer.add(STILL_FOLIAGE, writer.root)
        self._cost = cache(lambda *which: drawn_triangles(self._snapshot.surfaces(*which)))

    def add_patches(self, patches: Sequence[Patch], budget: Foliage) -> int:
        """Add grass or flowers within the budget, and return how many plants are kept."""
        level, share = self._fitted([(patch.model, len(patch)) for patch in patches], budget)
        kept = [thinned(patch, share) for patch in patches]
        for patch in filter(len, kept):
            is_grass = patch.counted_as == "blades"
            name, role = ("Grass", "grass") if is_grass else (patch.model.name, "flowers")
            for number, tile in enumerate(_tiles(patch) if is_grass else [patch], 1):
                self._add(f"{name} {number}", role, grown(tile, level, self._materials))
        return sum(map(len, kept))

    def add_trees(self, name: str, parts: Sequence[Placed], budget: Foliage, merges: bool) -> int:
        """Add trees, and return how many are kept. Over the budget, whole plants go, evenly."""
        level, _ = self._fitted([(placed.model, 1) for placed in parts], budget)
        costs = Counter[tuple[Object, int]]()
        for placed in parts:
            costs[placed.owner, placed.plant] += self._cost(placed.model, level)
        plants, order = list(costs), stream(0, "plants").permutation(len(costs))
        fits = np.cumsum(np.array([*costs.values()])[order]) <= budget.still_triangles
        kept = {plants[at] for at in order[fits]}
        parts = [placed for placed in parts if (placed.owner, placed.plant) in kept]
        if not merges:
            self._writer.add_parts(parts, level, self.node)
        elif parts:
            self._add(name, parts[0].role, self._merged(parts, level))
        return len(kept)

    def _merged(self, parts: Sequence[Placed], level: int) -> list[Primitive]:
        by_model: dict[tuple[Model, object], list[Placed]] = defaultdict(list)
        for placed in parts:
            by_model[placed.model, placed.layer_tint].append(placed)
        alike: dict[object, list[Primitive]] = defaultdict(list)
        for (model, _), group in by_model.items():
            for surface in self._snapshot.surfaces(model, level):
                points = Points(surface, group[0].matrix, group[0].shared_tint)
                one = coloured(points, self._materials, is_plant=True)
                layout = (one.material, one.borrows_normals, "face_normal" in surface.attributes)
                alike[layout].append(merged(one, np.array([placed.matrix for placed in group])))
        return list(map(combined, alike.values()))

    def _fitted(self, uses: Sequence[tuple[Model, int]], budget: Foliage) -> tuple[int, float]:
        """The finest level at which all fit, or else the coarsest and the share that fits."""

        def cost(level: int) -> int:
            return sum(self._cost(model, level) * count for model, count in uses)

        *finer, coarsest = range(min(budget.lods), len(SHARES))
        level = next((level for level in finer if cost(level) <= budget.still_triangles), coarsest)
        return level, budget.still_triangles / max(cost(level), 1)

    def _add(self, name: str, role: str, primitives: Sequence[Primitive]) -> None:
        mesh = self._writer.meshes.write(name, primitives)
        self._writer.add(name, self.node, mesh=mesh, extras={tags.ROLE: role})


def _tiles(patch: Patch) -> list[Patch]:
    """A patch cut into a few tiles, so that a viewer can cull some without many draw calls."""
    size = max(TILE, float(np.ptp(patch.origins, axis=0).max()) / 3)
    codes = np.floor(patch.origins[:, :2] / size) @ (1e4, 1)
    return [patch.chosen(np.flatnonzero(codes == code)) for code in np.unique(codes)]


def _drawn(writer: NodeWriter) -> dict[str, int]:
    gltf = writer.document.json
    meshes = (gltf["meshes"][node["mesh"]] for node in gltf["nodes"] if "mesh" in node)
    counts = [
        gltf["accessors"][part["indices"]]["count"] for m in meshes for part in m["primitives"]
    ]
    return {"triangles": sum(counts) // 3, "draw_calls": len(counts)}
