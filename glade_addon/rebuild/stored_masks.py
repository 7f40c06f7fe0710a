"""The painted masks, each stored as a mesh of cells that the root points to.

A mask's name is its family and its member: "layer/<id>", "ground/<material>" or "biome/<name>".
"""

import bpy
import numpy as np
from bpy.types import Object

from ..blender.meshes import read_points, write_mesh
from ..geometry.digests import digest
from ..geometry.mesh import Mesh
from ..geometry.painted_masks import PaintedMask
from ..geometry.sparse_maps import CellMap

LAYER, GROUND, BIOME = "layer", "ground", "biome"
# By family, the width of a cell in metres. Saved files depend on it.
_CELLS = {LAYER: 0.25, GROUND: 0.15, BIOME: 0.5}
# On the root: the meshes, by name.
MASKS = "glade_masks"
_DIGEST = "glade_digest"


def layer_mask(layer_id: int) -> str:
    return f"{LAYER}/{layer_id}"


def family_of(name: str) -> str:
    return name.partition("/")[0]


def mask_names(root: Object, family: str = "") -> list[str]:
    """The names of the masks that hold any paint, in one family or in all."""
    return sorted(name for name in _stored(root) if family in ("", family_of(name)))


def load_mask(root: Object, name: str) -> PaintedMask:
    cell = _CELLS[family_of(name)]
    if not (mesh := _stored(root).get(name)):
        return PaintedMask.blank(cell)
    points = read_points(mesh)
    cells = points.positions[:, :2].astype(np.int32)
    return PaintedMask(CellMap.of(cells, points.attributes["paint"]), cell)


def save_mask(root: Object, name: str, mask: PaintedMask) -> None:
    """Store a mask in a new mesh, since a copied scene may share the last one."""
    drop_mask(root, name)
    used = mask.cells.values.any(axis=1)
    if used.any():
        cells, values = mask.cells.cells[used], mask.cells.values[used]
        mesh = bpy.data.meshes.new("Glade Mask")
        positions = np.pad(cells, ((0, 0), (0, 1))).astype(np.float32)
        write_mesh(mesh, Mesh(positions, attributes={"paint": values}))
        mesh[_DIGEST] = digest(cells, values)
        root[MASKS] = _stored(root) | {name: mesh}


def drop_mask(root: Object, name: str) -> None:
    if mesh := _stored(root).get(name):
        del root[MASKS][name]
        if not mesh.users:
            bpy.data.meshes.remove(mesh)


def mask_digest(root: Object, name: str) -> str:
    mesh = root.get(MASKS, {}).get(name)
    return mesh[_DIGEST] if mesh else ""


def _stored(root: Object) -> dict[str, bpy.types.Mesh]:
    return {name: mesh for name, mesh in root.get(MASKS, {}).items() if mesh}
