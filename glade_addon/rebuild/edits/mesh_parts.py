"""Writes a mesh part by part, and leaves alone each that the artist has changed or added.

A part is an attribute, the topology, the vertex groups, the shape keys or the like.
"""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from itertools import chain

import bpy
import numpy as np
from bpy.types import Object

from ...blender.meshes import face_corners, read_attribute, read_values, write_attribute, write_mesh
from ...geometry.digests import digest
from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from .. import tags
from .records import load, store

TOPOLOGY, WEIGHTS, POSITION = "topology", "vertex groups", "position"
# The key in the record under which is a digest of the shape that the mesh was last given.
SOURCE = ""
# Attributes that Glade lays over a mesh at any time, which are no part of its shape.
OVERLAYS = (
    *("paint", "paint_colour", "blocked", "openness", "seat", "far_off"),
    *(f"ground_{n}" for n in ("dirt", "sand", "rock", "moss", "litter", "needles", "broadleaf")),
    *("ground_scree", "ground_snow", "ground_woods"),
)
# Attributes that hold no work: selection, hiding, masks, the topology's own, and Glade's notes.
_HARMLESS = (".select", ".hide", ".vs.", ".es.", ".uv_select", ".sculpt", ".corner", ".edge", ".gl")
# Modifiers that hold data for each vertex, which another topology would spoil.
_BOUND_MODIFIERS = {
    *("MULTIRES", "HOOK", "SKIN", "PARTICLE_SYSTEM"),
    *("SURFACE_DEFORM", "MESH_DEFORM", "LAPLACIANDEFORM", "CORRECTIVE_SMOOTH"),
}


def part_digests(mesh: bpy.types.Mesh, groups: Sequence[str] = ()) -> dict[str, str]:
    """A digest of each part of a mesh.

    `groups` names its vertex groups if no object uses it yet.
    """
    kept = (a for a in mesh.attributes if a.name not in OVERLAYS)
    parts = {a.name: digest(read_attribute(a)) for a in kept if not a.name.startswith(_HARMLESS)}
    parts[TOPOLOGY] = _topology_digest(mesh)
    user = user_of(mesh)
    if groups := user.vertex_groups.keys() if user else groups:
        locked = [group.name for group in user.vertex_groups if group.lock_weight] if user else []
        parts[WEIGHTS] = digest(groups, locked, weights_of(mesh))
    extras = {
        "shape keys": mesh.shape_keys,
        "custom normals": mesh.has_custom_normals,
        "bound modifiers": user and any(m.type in _BOUND_MODIFIERS for m in user.modifiers),
    }
    return parts | {name: "present" for name, is_present in extras.items() if is_present}


def _topology_digest(mesh: bpy.types.Mesh) -> str:
    return digest(len(mesh.vertices), len(mesh.edges), len(mesh.polygons), corners(mesh))


def weights_of(mesh: bpy.types.Mesh) -> list[tuple[int, int, float]]:
    """Each weight as (vertex, group, weight).

    Weights have no array access, so this is slow: ask only a mesh that has vertex groups.
    """
    return [(v.index, share.group, share.weight) for v in mesh.vertices for share in v.groups]


def corners(mesh: bpy.types.Mesh) -> Array:
    """The vertex at each corner of each face."""
    held = mesh.attributes.get(".corner_vert")
    return read_attribute(held) if held else np.empty(0, np.int32)


def edited_parts(mesh: bpy.types.Mesh) -> list[str]:
    left = load(mesh, tags.MESH_PARTS)
    if not left:
        return []
    now = part_digests(mesh)
    # Vertex groups are reached through an object, so a mesh that has lost its own shows none.
    unseen = (SOURCE, *([] if user_of(mesh) else [WEIGHTS]))
    return [name for name in now | left if name not in unseen and now.get(name) != left.get(name)]


def has_edited(mesh: bpy.types.Mesh, *names: str) -> bool:
    """Whether the artist has changed any of these attributes, or the topology.

    This is quicker than `edited_parts`.
    """

    def now(name: str) -> str | None:
        if name == TOPOLOGY:
            return _topology_digest(mesh)
        return digest(read_attribute(mesh.attributes[name])) if name in mesh.attributes else None

    left = load(mesh, tags.MESH_PARTS)
    return bool(left) and any(now(name) != left.get(name) for name in names)


def is_open(mesh: bpy.types.Mesh) -> bool:
    """Whether a mesh is in Edit, Sculpt or a paint mode, which each work on a copy of their own."""
    # A new mesh is not, and asking for the active object after each new object is slow.
    view_layer = mesh.users and bpy.context.view_layer
    active = view_layer and view_layer.objects.active
    return mesh.is_editmode or bool(active and active.mode != "OBJECT" and active.data == mesh)


def is_stale(mesh: bpy.types.Mesh, source: str) -> bool:
    return load(mesh, tags.MESH_PARTS).get(SOURCE) != source


def write_parts(
    mesh: bpy.types.Mesh, shape: Mesh, source: str, material_indices: Array | None = None
) -> bool:
    """Give the mesh as much of the shape as loses no work. Return whether it took any."""
    left, edited = load(mesh, tags.MESH_PARTS), edited_parts(mesh)
    fits = bool(left) and has_topology(mesh, shape)
    # Nothing but its place tells one loose point from another.
    if edited and not (fits and TOPOLOGY not in edited and (shape.faces or POSITION not in edited)):
        return False
    names = {POSITION, *shape.attributes, TOPOLOGY} - {*OVERLAYS}
    if edited or (fits and {SOURCE, *left} == {SOURCE, *(n for n in names if n[0] != ".")}):
        _write_in_place(mesh, shape, edited)
    else:
        write_mesh(mesh, shape)
    if material_indices is not None and "material_index" not in edited:
        write_attribute(mesh, "material_index", material_indices, "FACE")
    now = {n: held for n, held in part_digests(mesh, [*shape.weights]).items() if n not in edited}
    kept = {name: left[name] for name in edited if name in left}
    store(mesh, tags.MESH_PARTS, now | kept | {SOURCE: source})
    return True


def has_topology(mesh: bpy.types.Mesh, shape: Mesh) -> bool:
    is_as_large = len(mesh.vertices) == len(shape.positions)
    return is_as_large and np.array_equal(corners(mesh), face_corners(shape))


def take_back(mesh: bpy.types.Mesh, *names: str) -> None:
    """Count these parts as Glade's again, whatever they hold now."""
    now = part_digests(mesh)
    store(
        mesh, tags.MESH_PARTS, load(mesh, tags.MESH_PARTS) | {n: now[n] for n in names if n in now}
    )


def outdate(mesh: bpy.types.Mesh) -> None:
    """Have the mesh written again when it is next asked for."""
    if left := load(mesh, tags.MESH_PARTS):
        store(mesh, tags.MESH_PARTS, left | {SOURCE: ""})


@contextmanager
def amending(mesh: bpy.types.Mesh) -> Generator[None]:
    """Count whatever changes in the mesh meanwhile as Glade's work, and not as an edit."""
    edited = edited_parts(mesh)
    yield
    if left := load(mesh, tags.MESH_PARTS):
        take_back(mesh, *(name for name in left if name not in edited))


def _write_in_place(mesh: bpy.types.Mesh, shape: Mesh, edited: list[str]) -> None:
    if POSITION not in edited:
        moved = (shape.positions - read_values(mesh.vertices, "co", 3)).astype(np.float32)
        for key in mesh.shape_keys.key_blocks if mesh.shape_keys else ():
            key.data.foreach_set("co", (read_values(key.data, "co", 3) + moved).ravel())
    for name, values in {POSITION: shape.positions, **shape.attributes}.items():
        if name not in edited:
            write_attribute(mesh, name, values)
    if shape.uvs is not None and "UVMap" not in edited:
        write_attribute(mesh, "UVMap", shape.uvs, "CORNER")
    mesh.update()


def user_of(mesh: bpy.types.Mesh) -> Object | None:
    # The user mostly has the mesh's name, and trying that first spares a search of all the trees.
    objects = chain(filter(None, [bpy.data.objects.get(mesh.name)]), bpy.data.objects)
    return next((obj for obj in objects if obj.data == mesh), None) if mesh.users else None
