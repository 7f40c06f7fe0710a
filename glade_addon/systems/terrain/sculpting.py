"""Keeps what was sculpted with Blender's own tools, as offsets from the land that Glade gives.

Each mesh remembers where Glade left its vertices. What has moved since is added to the offsets of
the grid that it was moved on. They are never resampled in place, so a change of resolution and back
loses nothing.
"""

import bpy
import numpy as np
from bpy.types import Object

from ...blender.meshes import read_attribute, read_points, write_attribute, write_mesh
from ...geometry.digests import digest
from ...geometry.fitting import common_move
from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...place.fine_grid import FineGrid
from ...place.horizon import MARGIN
from ...place.reshaping import Offsets
from ...rebuild import tags
from ...rebuild.edits import mesh_parts
from .shapes import NODE

# On the root: a mesh of offsets for each part of the land and each grid, by "ROLE DIGEST".
SCULPTING = "glade_sculpting"
# On the root: the matrix of the transforms that were applied to the square.
APPLIED = "glade_applied"
# On a mesh of land or of offsets: its grid's axis. On the first, where Glade left each vertex.
AXIS, LEFT = "glade_axis", ".glade_left"
# On a mesh of land: into how many steps its axis is split, and the cells that are.
SPLIT, CELLS = "glade_split", "glade_cells"
_DIGEST = "glade_digest"
# Begins the name of the offsets within split cells, which add to what their corners give.
_FINE = "fine "


def absorb(root: Object, role: str, mesh: bpy.types.Mesh) -> None:
    """Take the vertices that were moved into the offsets, unless the land was remeshed."""
    if LEFT not in mesh.attributes or mesh_parts.is_open(mesh):
        return
    positions, left = (read_attribute(mesh.attributes[name]) for name in ("position", LEFT))
    if np.array_equal(positions, left) or is_remeshed(mesh):
        return
    moved = np.flatnonzero((positions != left).any(axis=1))
    applied = applied_to(root, role)
    is_whole = role == "terrain" and len(moved) > 0.9 * len(positions)
    if is_whole and (move := common_move(left, positions)) is not None:
        root[APPLIED] = (move @ applied).ravel().tolist()
    else:
        vectors = (positions - left) @ np.linalg.pinv(applied)[:3, :3].T
        _add_moves(root, role, grid_of(mesh), read_attribute(mesh.attributes[NODE]), vectors)
    write_attribute(mesh, LEFT, positions)
    mesh_parts.take_back(mesh, mesh_parts.POSITION)
    mesh_parts.outdate(mesh)
    mesh[tags.RESHAPED] = mesh[tags.SCULPTED] = True


def grid_of(mesh: bpy.types.Mesh) -> FineGrid:
    """The grid that a mesh of land was made on."""
    return FineGrid(np.array(mesh[AXIS]), mesh.get(SPLIT, 1), np.array(mesh.get(CELLS, ()), int))


def note_grid(mesh: bpy.types.Mesh, grid: FineGrid) -> None:
    mesh[AXIS], mesh[SPLIT], mesh[CELLS] = grid.coarse.tolist(), grid.split, grid.cells.tolist()


def _add_moves(root: Object, role: str, grid: FineGrid, nodes: Array, vectors: Array) -> None:
    def add(name: str, axis: Array, nodes: Array, vectors: Array) -> None:
        if (is_moved := vectors.any(axis=1)).any():
            before = _stored(root).get(name := f"{name} {digest(axis)}")
            earlier = _offsets(before) if before else Offsets(axis, nodes[:0], vectors[:0])
            _store(root, name, earlier.plus(nodes[is_moved], vectors[is_moved]))

    cells, is_fine = grid.corners_of(nodes)
    corners = Offsets(grid.coarse, cells[~is_fine], vectors[~is_fine])
    add(role, corners.axis, corners.nodes, corners.vectors)
    if is_fine.any():
        beyond = vectors[is_fine] - grid.between(corners.on(grid.coarse), nodes[is_fine])
        add(_FINE + role, grid.axis, nodes[is_fine], beyond)


def fine_offsets(root: Object, grid: FineGrid, role: str, nodes: Array) -> Array:
    """What was sculpted at nodes of split cells. It waits while a cell is not split."""
    found = np.zeros((len(nodes), 3), np.float32)
    if mesh := _stored(root).get(f"{_FINE}{role} {digest(grid.axis)}"):
        offsets = _offsets(mesh)
        _, rows, held = np.intersect1d(nodes, offsets.nodes, True, return_indices=True)
        found[rows] = offsets.vectors[held]
    return found


def applied_to(root: Object, role: str) -> Array:
    """The transforms that the artist has applied to this part's mesh, after its offsets."""
    is_applied = role == "terrain" and APPLIED in root
    return np.array(root[APPLIED]).reshape(4, 4) if is_applied else np.eye(4)


def is_remeshed(mesh: bpy.types.Mesh) -> bool:
    return mesh_parts.has_edited(mesh, mesh_parts.TOPOLOGY)


def offsets_of(root: Object, axis: Array, role: str) -> Array:
    """All that was sculpted on one part of the land, on a grid with this axis."""
    return _summed(axis, [o for name, o in _all_offsets(root) if name.startswith(role)])


def offsets_from_other_sizes(root: Object, axis: Array, role: str) -> Array:
    """What was sculpted on the other part while the square had another size."""
    others = (offsets for name, offsets in _all_offsets(root) if not name.startswith(role))
    return _summed(axis, [each for each in others if each.axis[MARGIN] != axis[MARGIN]])


def is_sculpted(root: Object, role: str) -> bool:
    is_applied = role == "terrain" and APPLIED in root
    return is_applied or bool(_names_for(root, role))


def sculpting_digest(root: Object) -> object:
    return sorted(mesh[_DIGEST] for mesh in _stored(root).values()), [*root.get(APPLIED, ())]


def drop_sculpting(root: Object, role: str) -> None:
    if role == "terrain":
        root.pop(APPLIED, None)
    for name in _names_for(root, role):
        _drop(root, name)


def _names_for(root: Object, role: str) -> list[str]:
    return [name for name in _stored(root) if name.removeprefix(_FINE).startswith(role)]


def _summed(axis: Array, chosen: list[Offsets]) -> Array:
    none = np.zeros((len(axis), len(axis), 3), np.float32)
    return sum((offsets.on(axis) for offsets in chosen), none)


def _stored(root: Object) -> dict[str, bpy.types.Mesh]:
    return {name: mesh for name, mesh in root.get(SCULPTING, {}).items() if mesh}


def _all_offsets(root: Object) -> list[tuple[str, Offsets]]:
    coarse = (pair for pair in _stored(root).items() if not pair[0].startswith(_FINE))
    return [(name, _offsets(mesh)) for name, mesh in coarse]


def _offsets(mesh: bpy.types.Mesh) -> Offsets:
    points = read_points(mesh)
    return Offsets(np.array(mesh[AXIS]), points.attributes["node"], points.positions)


def _store(root: Object, name: str, offsets: Offsets) -> None:
    """Store offsets under this name, in a new mesh, since a copied scene may share the last."""
    _drop(root, name)
    mesh = bpy.data.meshes.new("Glade Sculpting")
    write_mesh(mesh, Mesh(offsets.vectors, attributes={"node": offsets.nodes}))
    mesh[AXIS], mesh[_DIGEST] = offsets.axis.tolist(), digest(name, offsets.nodes, offsets.vectors)
    root[SCULPTING] = _stored(root) | {name: mesh}


def _drop(root: Object, name: str) -> None:
    if mesh := _stored(root).get(name):
        del root[SCULPTING][name]
        if not mesh.users:
            bpy.data.meshes.remove(mesh)
