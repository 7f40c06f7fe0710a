"""glade.glb: the whole scene, with its foliage still, and within the profile's budget."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from ...rebuild import tags
from ..sampling.inventory import FOLIAGE_ROLES, Placed
from ..sampling.patches import kindred
from ..sampling.snapshot import Snapshot
from .materials import PlainMaterials
from .nodes import NodeWriter
from .still_foliage import StillFoliage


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

    still, patches = StillFoliage(writer, materials), kindred(inventory.patches)
    blades, flowers = ([p for p in patches if p.counted_as == k] for k in ("blades", "flowers"))
    counts = {
        "blades": still.add_patches(blades, profile.grass),
        "flowers": still.add_patches(flowers, profile.flowers),
    }
    trees, copies = by_kind["trees"], by_kind["layer"]
    if profile.merges_trees:
        counts["near_plants"] = still.add_merged("Trees", trees, profile.trees, exact=True)
        counts["layer_props"] = still.add_merged("Layers", copies, profile.layers, exact=False)
    else:
        counts["near_plants"] = still.add_copies("Trees", trees, profile.trees, tiled=False)
        counts["layer_props"] = still.add_copies("Layers", copies, profile.layers, tiled=True)
    counts["far_trees"] = still.add_merged("Far Woods", by_kind["woods"], profile.woods, False)
    still.add_merged("Dressing", by_kind["props"], replace(profile.layers, lods={0: 0}), True)
    return writer.glb(), {"still_foliage_node": still.node.index, **counts, **_drawn(writer)}


def _kind_of(placed: Placed, snapshot: Snapshot) -> str:
    """The budget that an object comes under. Objects in none are "others"."""
    if placed.role == "prop" and snapshot.profile.merges_trees and snapshot.stands_still(placed):
        return "props"
    if placed.kind in FOLIAGE_ROLES and snapshot.is_scattered(placed):
        return "woods" if placed.role == "woods" else "trees"
    return "layer" if placed.role == "layer" and snapshot.is_scattered(placed) else "others"


def _drawn(writer: NodeWriter) -> dict[str, int]:
    gltf = writer.document.json
    meshes = (gltf["meshes"][node["mesh"]] for node in gltf["nodes"] if "mesh" in node)
    counts = [
        gltf["accessors"][part["indices"]]["count"] for m in meshes for part in m["primitives"]
    ]
    return {"triangles": sum(counts) // 3, "draw_calls": len(counts)}
