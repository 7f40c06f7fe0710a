"""A Blender mesh as indexed triangles, whose vertices have one value of everything."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..scene.meshes import read_attribute
from ..shapes.maths import UP, Array, unit

# Corners of a vertex that agree to this many decimals stay one vertex.
WELD_DECIMALS = 4


@dataclass(frozen=True)
class Vertices:
    """Each vertex stands for one face corner of `mesh`, and is valid as long as that is."""

    mesh: Any
    corners: Array
    points: Array
    normals: Array
    # Whether the normals are another surface's, and so must not flip on the back of a face.
    has_borrowed_normals: bool

    def __len__(self) -> int:
        return len(self.corners)

    def chosen(self, indices: Array) -> "Vertices":
        arrays = {name: getattr(self, name)[indices] for name in ("corners", "points", "normals")}
        return replace(self, **arrays)

    def attribute(self, name: str) -> Array | None:
        """One row per vertex, or None if the mesh has no such values."""
        attribute = self.mesh.attributes.get(name)
        if (
            not attribute
            or attribute.domain == "EDGE"
            or not len(values := read_attribute(attribute))
        ):
            return None
        if attribute.domain == "FACE":
            values = _by_corner(self.mesh, values)
        rows = self.points if attribute.domain == "POINT" else self.corners
        return values.reshape(len(values), -1)[rows].astype(np.float32, copy=False)

    def positions(self) -> Array:
        return read_attribute(self.mesh.attributes["position"])[self.points]

    def uvs(self, name: str = "") -> Array | None:
        """The named UV map, or else the one that renders."""
        rendered = (layer.name for layer in self.mesh.uv_layers if layer.active_render)
        # Geometry Nodes mark none as the one that renders.
        any_map = (layer.name for layer in self.mesh.uv_layers)
        return self.attribute(name or next(rendered, None) or next(any_map, ""))


def split_by_material(
    mesh: Any, normal_attributes: list[str]
) -> Iterator[tuple[int, Vertices, Array]]:
    """For each material slot in use: its vertices, and its triangles as indices of those.

    `normal_attributes` has, for each slot, the attribute that may stand in for the normals.
    """
    if not mesh.polygons:
        return
    triangles = _read(mesh.loop_triangles, "loops", 3, np.int32)
    slots = np.zeros(len(triangles), np.int32)
    if "material_index" in mesh.attributes:
        faces = _read(mesh.loop_triangle_polygons, "value", 1, np.int32).ravel()
        slots = read_attribute(mesh.attributes["material_index"])[faces]
        slots = slots.clip(0, len(normal_attributes) - 1)
    corner_points = read_attribute(mesh.attributes[".corner_vert"])
    for slot in np.unique(slots).tolist():
        corners = triangles[slots == slot].ravel()
        loose = Vertices(mesh, corners, corner_points[corners], np.empty((len(corners), 0)), False)
        yield slot, *_welded(loose, normal_attributes[slot])


def _welded(loose: Vertices, normal_attribute: str) -> tuple[Vertices, Array]:
    mesh = loose.mesh
    borrowed = mesh.attributes.get(normal_attribute)
    is_borrowed = borrowed is not None and borrowed.data_type == "FLOAT_VECTOR"
    # What can differ between the corners of one vertex.
    seams = [
        loose.attribute(attribute.name)
        for attribute in mesh.attributes
        if attribute.domain in ("CORNER", "FACE")
        and attribute.data_type.startswith(("FLOAT", "BYTE"))
    ]
    own = np.empty(0) if is_borrowed else _read(mesh.corner_normals, "vector", 3, np.float32)
    if not is_borrowed and mesh.normals_domain != "POINT":
        seams.append(own[loose.corners])
    firsts, indices = _distinct(loose.points, [seam for seam in seams if seam is not None])
    vertices = loose.chosen(firsts)
    normals = vertices.attribute(normal_attribute) if is_borrowed else None
    normals = _unit_or_up(own[vertices.corners] if normals is None else normals)
    return replace(vertices, normals=normals, has_borrowed_normals=is_borrowed), indices.reshape(
        -1, 3
    )


def _distinct(points: Array, seams: list[Array]) -> tuple[Array, Array]:
    """One row for each distinct pairing of a point and its seam values, and each row's number."""
    chosen = np.full(points.max() + 1, -1)
    chosen[points] = np.arange(len(points))
    standing_for = chosen[points]
    if seams:
        # Sorting is slow, so it is left to the few rows that differ from their point's chosen one.
        keys = np.column_stack([points, *(seam.round(WELD_DECIMALS) for seam in seams)])
        odd = np.flatnonzero((keys != keys[standing_for]).any(axis=1))
        _, firsts, groups = np.unique(keys[odd], axis=0, return_index=True, return_inverse=True)
        standing_for[odd] = odd[firsts][groups.ravel()]
    is_kept = standing_for == np.arange(len(points))
    return np.flatnonzero(is_kept), (np.cumsum(is_kept) - 1)[standing_for]


def _unit_or_up(normals: Array) -> Array:
    is_usable = np.linalg.norm(normals, axis=1, keepdims=True) > 1e-6
    return np.where(is_usable, unit(normals), UP).astype(np.float32)


def _by_corner(mesh: Any, by_face: Array) -> Array:
    return np.repeat(by_face, _read(mesh.polygons, "loop_total", 1, np.int32).ravel(), axis=0)


def _read(collection: Any, field: str, width: int, dtype: Any) -> Array:
    values = np.empty(len(collection) * width, dtype)
    collection.foreach_get(field, values)
    return values.reshape(-1, width)
