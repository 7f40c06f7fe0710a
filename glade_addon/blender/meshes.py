"""Arrays into Blender meshes and out of them, with no loop over vertices."""

from collections.abc import Generator, Mapping
from contextlib import contextmanager
from typing import Any, Literal

import bmesh
import bpy
import numpy as np
from bpy.types import Object, bpy_prop_collection
from numpy.typing import DTypeLike

from ..geometry.maths import Array
from ..geometry.mesh import FLAT, Mesh

# By attribute type: the name of an element's value, its length, and its array type.
LAYOUTS: dict[str, tuple[str, int, DTypeLike]] = {
    "BOOLEAN": ("value", 1, np.bool_),
    "INT": ("value", 1, np.int32),
    "INT8": ("value", 1, np.int32),
    "INT16_2D": ("value", 2, np.int32),
    "INT32_2D": ("value", 2, np.int32),
    "FLOAT": ("value", 1, np.float32),
    "FLOAT2": ("vector", 2, np.float32),
    "FLOAT_VECTOR": ("vector", 3, np.float32),
    "FLOAT_COLOR": ("color", 4, np.float32),
    "BYTE_COLOR": ("color", 4, np.float32),
    "FLOAT4X4": ("value", 16, np.float32),
}
Domain = Literal["POINT", "EDGE", "FACE", "CORNER"]
WEIGHT_STEPS = 100
FLOAT_TYPES = {1: "FLOAT", 2: "FLOAT2", 3: "FLOAT_VECTOR", 4: "FLOAT_COLOR", 16: "FLOAT4X4"}


def read_attribute(attribute: Any) -> Array:
    """An attribute's values, with a row for each element.

    Single values come flat, and a type that is not in LAYOUTS comes empty.
    """
    if attribute.data_type not in LAYOUTS:
        return np.empty(0)
    field, width, dtype = LAYOUTS[attribute.data_type]
    return read_values(attribute.data, field, width, dtype)


def read_values(
    elements: "bpy_prop_collection[Any]", field: str, width: int, dtype: DTypeLike = np.float32
) -> Array:
    values = np.empty(len(elements) * width, dtype)
    elements.foreach_get(field, values)
    return values.reshape(-1, width) if width > 1 else values


def read_points(mesh: bpy.types.Mesh) -> Mesh:
    """A Blender mesh's vertices and their attributes, without edges or faces."""
    own = (a for a in mesh.attributes if a.domain == "POINT" and a.data_type in LAYOUTS)
    attributes = {a.name: read_attribute(a) for a in own if a.name[0] != "."}
    return Mesh(attributes.pop("position", np.empty((0, 3))), attributes=attributes)


def update_attribute(mesh: bpy.types.Mesh, name: str, values: Array) -> None:
    """Write a float attribute only if it differs, so that nothing is evaluated in vain.

    A missing attribute counts as zero.
    """
    held = read_attribute(mesh.attributes[name]) if name in mesh.attributes else 0
    if np.abs(values - held).max(initial=0) > 1e-6:
        write_attribute(mesh, name, values)
        mesh.update()


def write_attribute(
    target: bpy.types.Mesh, name: str, values: Array, domain: Domain = "POINT"
) -> None:
    width = values.shape[1] if values.ndim > 1 else 1
    data_type: Any = {"b": "BOOLEAN", "i": "INT", "f": FLOAT_TYPES[width]}[values.dtype.kind]
    attribute: Any = target.attributes.get(name) or target.attributes.new(name, data_type, domain)
    field, _, dtype = LAYOUTS[data_type]
    attribute.data.foreach_set(field, np.ascontiguousarray(values, dtype).ravel())
    if name == "position" and len(values):
        # Blender 4.3 keeps a mesh's old bounds until a point is set as a vertex.
        target.vertices[0].co = values[0]


def remove_vertex(mesh: bpy.types.Mesh, index: int) -> None:
    editable = bmesh.new()
    editable.from_mesh(mesh)
    editable.verts.ensure_lookup_table()
    editable.verts.remove(editable.verts[index])
    editable.to_mesh(mesh)
    editable.free()
    mesh.update()


def face_corners(mesh: Mesh) -> Array:
    """The vertex at each corner of each face."""
    return np.concatenate([np.empty(0, np.int32), *(part.ravel() for part in mesh.faces)])


def write_mesh(target: bpy.types.Mesh, mesh: Mesh) -> None:
    """Replace the geometry of a Blender mesh. Its faces shade smooth, unless they are FLAT."""
    target.clear_geometry()
    target.vertices.add(len(mesh.positions))
    write_attribute(target, "position", mesh.positions)
    if mesh.faces:
        sizes = np.repeat([part.shape[1] for part in mesh.faces], [len(p) for p in mesh.faces])
        corners = face_corners(mesh)
        target.loops.add(len(corners))
        target.polygons.add(len(sizes))
        write_attribute(target, ".corner_vert", corners, "CORNER")
        target.polygons.foreach_set("loop_start", (np.cumsum(sizes) - sizes).astype(np.int32))
    for name, values in mesh.attributes.items():
        write_attribute(target, name, values)
    if FLAT in mesh.attributes and mesh.faces:
        is_flat = [mesh.attributes[FLAT][part].all(axis=1) for part in mesh.faces]
        write_attribute(target, "sharp_face", np.concatenate(is_flat), "FACE")
    if mesh.uvs is not None:
        target.uv_layers.new(name="UVMap", do_init=False)
        write_attribute(target, "UVMap", mesh.uvs, "CORNER")
    if "colour" in mesh.attributes:
        target.color_attributes.active_color_name = "colour"
        target.color_attributes.default_color_name = "colour"
    target.update(calc_edges=True)
    if mesh.weights:
        _write_weights(target, mesh.weights)


@contextmanager
def holder_of(mesh: bpy.types.Mesh) -> Generator[Object]:
    """A temporary object for a mesh, through which to reach its vertex groups and shape keys."""
    holder = bpy.data.objects.new("Glade Holder", mesh)
    try:
        yield holder
    finally:
        bpy.data.objects.remove(holder)


def _write_weights(target: bpy.types.Mesh, weights: Mapping[str, Array]) -> None:
    with holder_of(target) as holder:
        holder.vertex_groups.clear()
        for bone, values in weights.items():
            group, steps = holder.vertex_groups.new(name=bone), np.round(values * WEIGHT_STEPS)
            for step in np.unique(steps[steps > 0]):
                group.add(np.flatnonzero(steps == step).tolist(), step / WEIGHT_STEPS, "REPLACE")
