"""glade.glb: the whole scene, with its foliage still, and within the profile's budget."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np

from ...geometry.maths import Array
from ...rebuild import tags
from ..profiles import Foliage, Profile
from ..sampling.inventory import FOLIAGE_ROLES, Placed
from ..sampling.patches import kindred
from ..sampling.snapshot import Snapshot
from ..sampling.width import land_width
from .materials import PlainMaterials
from .nodes import NodeWriter
from .still_foliage import StillFoliage

# In metres. No one file could show a wider land's plants, so it has only those round the camera.
WIDEST_IN_FULL = 500
# By role, the level of detail on such a land.
_LAND_LEVELS = {"terrain": 1, "hills": 2, "steps": 1, "stones": 1, "reeds": 1}


def write_whole(snapshot: Snapshot, materials: PlainMaterials) -> tuple[bytes, dict[str, Any]]:
    """The file, and what the index says of it."""
    inventory, is_wide = snapshot.inventory, land_width(snapshot) > WIDEST_IN_FULL
    profile = _lighter(snapshot.profile) if is_wide else snapshot.profile
    writer = NodeWriter(snapshot.root.name, materials)
    by_kind: dict[str, list[Placed]] = defaultdict(list)
    for placed in inventory.placed:
        by_kind[_kind_of(placed, snapshot)].append(placed)
    # The land of a profile that merges trees is simplified already.
    levels = _LAND_LEVELS if is_wide and not profile.merges_trees else {}
    for placed in by_kind["others"]:
        writer.add_parts([placed], levels.get(placed.role, 0) if not placed.model.shapes else 0)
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
    still.middle = _camera_place(snapshot) if is_wide else None
    trees, copies = by_kind["trees"], by_kind["layer"]
    if profile.merges_trees:
        counts["near_plants"] = still.add_merged("Trees", trees, profile.trees, exact=True)
        counts["layer_props"] = still.add_merged("Layers", copies, profile.layers, exact=False)
    else:
        counts["near_plants"] = still.add_copies("Trees", trees, profile.trees, tiled=False)
        counts["layer_props"] = still.add_copies("Layers", copies, profile.layers, tiled=True)
    still.middle = None
    counts["far_trees"] = still.add_merged("Far Woods", by_kind["woods"], profile.woods, False)
    still.add_merged("Dressing", by_kind["props"], replace(profile.layers, lods={0: 0}), True)
    return writer.glb(), {"still_foliage_node": still.node.index, **counts, **_drawn(writer)}


def _lighter(profile: Profile) -> Profile:
    def cut(foliage: Foliage, parts: int) -> Foliage:
        return replace(foliage, still_triangles=foliage.still_triangles // parts)

    return replace(
        profile,
        grass=cut(profile.grass, 8),
        flowers=cut(profile.flowers, 8),
        trees=cut(profile.trees, 4),
        woods=cut(profile.woods, 4),
        layers=cut(profile.layers, 4),
    )


def _camera_place(snapshot: Snapshot) -> Array:
    camera, matrices = snapshot.scene.camera, snapshot.inventory.matrices
    return matrices[camera][:2, 3] if camera and camera in matrices else np.zeros(2)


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
