"""The painted and sculpted maps, each stored as a mesh of cells that the root points to."""

import bpy
import numpy as np
from bpy.types import Object

from ...blender.meshes import read_points, write_mesh
from ...geometry.digests import digest
from ...geometry.mesh import Mesh
from ...geometry.sparse_maps import CellMap
from .brush import CHANNELS

SCULPTED = "terrain"
# By name: the coordinates of a cell, and its channels.
MAPS = {
    SCULPTED: (2, 1),
    "grass": (2, CHANNELS),
    "flowers": (2, CHANNELS),
    "level_grass": (3, CHANNELS),
    "level_flowers": (3, CHANNELS),
}
_DIGEST = "glade_digest"


def _property(name: str) -> str:
    return f"glade_map_{name}"


def load_map(root: Object, name: str) -> CellMap:
    (dimensions, channels), mesh = MAPS[name], root.get(_property(name))
    if not mesh:
        return CellMap.blank(dimensions, channels)
    points = read_points(mesh)
    values = np.stack([points.attributes[f"channel_{n}"] for n in range(channels)], axis=-1)
    return CellMap.of(points.positions[:, :dimensions].astype(np.int32), values)


def save_map(root: Object, name: str, painted: CellMap) -> None:
    """Store a map in a new mesh, since a copied scene may share the last one."""
    drop_map(root, name)
    used = painted.values.any(axis=1)
    if used.any():
        cells, values = painted.cells[used], painted.values[used]
        positions = np.pad(cells, ((0, 0), (0, 3 - painted.dimensions))).astype(np.float32)
        mesh = root[_property(name)] = bpy.data.meshes.new(f"Glade Map of {name}")
        channels = {f"channel_{n}": column for n, column in enumerate(values.T)}
        write_mesh(mesh, Mesh(positions, attributes=channels))
        mesh[_DIGEST] = digest(cells, values)


def drop_map(root: Object, name: str) -> None:
    if mesh := root.get(_property(name)):
        del root[_property(name)]
        if not mesh.users:
            bpy.data.meshes.remove(mesh)


def map_digest(root: Object, name: str) -> str:
    mesh = root.get(_property(name))
    return mesh[_DIGEST] if mesh else ""
