"""A Blender mesh as indexed triangles, whose vertices have one value of everything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from bpy.types import Material, Mesh, MeshUVLoopLayer

from ....node_groups.translate import inputs
from ....node_groups.translate.inputs import Attribute
from ...blender.meshes import read_attribute, read_values
from ...geometry.maths import UP, Array, unit
from ...rebuild import tags

# Corners of a vertex that agree to this many decimals stay one vertex.
WELD_DECIMALS = 4
# The attribute that holds the positions for Generated coordinates, where they differ.
UNDEFORMED = "glade_undeformed"
_PLUMBING = ("position", "material_index", "sharp_face", "custom_normal")


@dataclass(frozen=True)
class Surface:
    """The faces of one material. `points` has each vertex's index in the Blender mesh."""

    material: Material | None
    positions: Array
    normals: Array
    triangles: Array
    points: Array
    attributes: Mapping[str, Array]
    # Its object's custom properties, each as one row.
    properties: Mapping[str, Array] = field(default_factory=dict)
    # The centre and the half size of the box that Generated coordinates span.
    texture_space: Array = field(default_factory=lambda: np.array([(0, 0, 0), (1, 1, 1)]))
    # The names of its mesh's UV maps and colour attributes.
    uv_maps: Sequence[str] = ()
    colour_maps: Sequence[str] = ()

    def chosen(self, vertices: Array, triangles: Array) -> "Surface":
        rows = {name: getattr(self, name)[vertices] for name in ("positions", "normals", "points")}
        attributes = {name: values[vertices] for name, values in self.attributes.items()}
        return replace(self, **rows, triangles=triangles, attributes=attributes)

    def with_triangles(self, kept: Array) -> "Surface":
        vertices, triangles = np.unique(self.triangles[kept], return_inverse=True)
        return self.chosen(vertices, triangles.reshape(-1, 3))

    def read(self, attribute: Attribute) -> Array:
        """An attribute's value at each vertex, as an Attribute node gives it."""
        found = self._rows(attribute.name)
        rows = np.zeros((1, 4), np.float32) if found is None else found
        return np.broadcast_to(as_part(rows, attribute), (len(self.positions), attribute.width))

    def _rows(self, name: str) -> Array | None:
        if name.startswith(inputs.TANGENT):
            return self.tangents(name.removeprefix(inputs.TANGENT))
        if name == inputs.GENERATED:
            centre, reach = self.texture_space
            return (self.attributes.get(UNDEFORMED, self.positions) - centre) / (2 * reach) + 0.5
        if name == "position":
            return self.positions
        if name.startswith(inputs.OF_OBJECT):
            return self.properties.get(name.removeprefix(inputs.OF_OBJECT))
        return self.attributes.get(name)

    def tangents(self, uv_map: str) -> Array:
        """Each vertex's tangent along U, and then 1 if V runs anticlockwise from it, or else -1."""
        uvs = self.read(Attribute(uv_map or inputs.DEFAULT_UV, "uv"))[self.triangles]
        corners = self.positions[self.triangles]
        first, second = (corners[:, 1:] - corners[:, :1]).transpose(1, 0, 2)
        (u1, v1), (u2, v2) = (uvs[:, 1:] - uvs[:, :1]).transpose(1, 2, 0)[..., None]
        handedness = np.sign(u1 * v2 - u2 * v1)
        by_face = np.hstack([unit(first * v2 - second * v1) * handedness, handedness])
        sums = np.zeros((len(self.positions), 4))
        np.add.at(sums, self.triangles, by_face[:, None])
        level = sums[:, :3] - self.normals * (sums[:, :3] * self.normals).sum(1, keepdims=True)
        return np.hstack([unit(level), np.where(sums[:, 3:] < 0, -1, 1)])


def joined(surfaces: Sequence[Surface]) -> Surface:
    """One surface from several, with the first one's material and the attributes that all have."""
    first, starts = surfaces[0], np.cumsum([0, *(len(s.positions) for s in surfaces)])
    rows = ("positions", "normals", "points")
    shared = (name for name in first.attributes if all(name in s.attributes for s in surfaces))
    return replace(
        first,
        **{name: np.concatenate([getattr(s, name) for s in surfaces]) for name in rows},
        triangles=np.vstack([s.triangles + at for s, at in zip(surfaces, starts, strict=False)]),
        attributes={name: np.vstack([s.attributes[name] for s in surfaces]) for name in shared},
    )


def is_ink(material: Material | None) -> bool:
    """Whether a material draws the outline round a model."""
    return material is not None and material.get(tags.KEY) == "ink"


def as_part(rows: Array, attribute: Attribute) -> Array:
    width = rows.shape[1]
    if attribute.part == "alpha":
        return rows[:, 3:] if width == 4 else np.ones((len(rows), 1), np.float32)
    if attribute.part == "value":
        return rows if width == 1 else rows[:, :3].sum(axis=1, keepdims=True) / 3
    wide = rows.repeat(3, axis=1) if width == 1 else np.pad(rows, ((0, 0), (0, max(3 - width, 0))))
    return wide[:, : attribute.width]


def read_surfaces(mesh: Mesh, materials: Sequence[Material | None]) -> list[Surface]:
    """A mesh's surfaces, one for each material slot in use."""
    if not mesh.polygons:
        return []
    corners = read_values(mesh.loop_triangles, "loops", 3, np.int32)
    faces = read_values(mesh.loop_triangle_polygons, "value", 1, np.int32)
    slots = np.zeros(len(corners), np.int32)
    if "material_index" in mesh.attributes:
        slots = read_attribute(mesh.attributes["material_index"])[faces].clip(0, len(materials) - 1)
    points = read_attribute(mesh.attributes[".corner_vert"])
    positions = read_attribute(mesh.attributes["position"])
    normals = read_values(mesh.corner_normals, "vector", 3)
    by_point, by_corner = read_attributes(mesh, "POINT"), read_attributes(mesh, "CORNER")
    sizes = read_values(mesh.polygons, "loop_total", 1, np.int32)
    by_corner |= {n: v.repeat(sizes, axis=0) for n, v in read_attributes(mesh, "FACE").items()}

    uv_maps, colour_maps = [layer.name for layer in _uv_maps(mesh)], mesh.color_attributes.keys()
    surfaces = []
    for slot in np.unique(slots).tolist():
        used = corners[slots == slot].ravel()
        seams = [values[used] for values in (normals, *by_corner.values())]
        firsts, indices = _distinct(points[used], seams)
        kept, at = used[firsts], points[used[firsts]]
        attributes = {name: values[at] for name, values in by_point.items()}
        attributes |= {name: values[kept] for name, values in by_corner.items()}
        attributes |= {a: attributes[n] for a, n in _defaults(mesh).items() if n in attributes}
        shape = (positions[at], unit_or_up(normals[kept]), indices.reshape(-1, 3))
        surfaces.append(
            Surface(
                materials[slot], *shape, at, attributes, uv_maps=uv_maps, colour_maps=colour_maps
            )
        )
    return surfaces


def read_attributes(mesh: Mesh, domain: str) -> dict[str, Array]:
    """The attributes of one domain that a material might read, with a row for each element."""
    found = {
        attribute.name: read_attribute(attribute)
        for attribute in mesh.attributes
        if attribute.domain == domain and attribute.name[0] != "."
        if attribute.name not in _PLUMBING
    }
    return {
        n: v.reshape(len(v), -1).astype(np.float32, copy=False) for n, v in found.items() if len(v)
    }


def has_only_point_values(mesh: Mesh) -> bool:
    """Whether a mesh is smooth, has one material, and has no attribute on faces or corners."""
    is_plain = not (read_attributes(mesh, "CORNER") or read_attributes(mesh, "FACE"))
    slots = mesh.attributes.get("material_index")
    return (
        is_plain and mesh.normals_domain == "POINT" and not (slots and read_attribute(slots).any())
    )


def unit_or_up(normals: Array) -> Array:
    is_usable = np.linalg.norm(normals, axis=1, keepdims=True) > 1e-6
    return np.where(is_usable, unit(normals), UP).astype(np.float32)


def _uv_maps(mesh: Mesh) -> list[MeshUVLoopLayer]:
    return [layer for layer in mesh.uv_layers if layer.name != inputs.BAKED_UV]


def _defaults(mesh: Mesh) -> dict[str, str]:
    # Geometry Nodes mark no UV map as the one that renders.
    maps = sorted(_uv_maps(mesh), key=lambda layer: not layer.active_render)
    return {
        inputs.DEFAULT_UV: maps[0].name if maps else "",
        inputs.DEFAULT_COLOUR: mesh.color_attributes.default_color_name,
    }


def _distinct(points: Array, seams: list[Array]) -> tuple[Array, Array]:
    """One row for each distinct pairing of a point and its seam values, and each row's number."""
    chosen = np.full(points.max() + 1, -1)
    chosen[points] = np.arange(len(points))
    standing_for = chosen[points]
    # Sorting is slow, so it is left to the few rows that differ from their point's chosen one.
    values = np.hstack(seams)
    odd = np.flatnonzero((np.abs(values - values[standing_for]) > 10**-WELD_DECIMALS).any(axis=1))
    if len(odd):
        keys = np.column_stack([points[odd], values[odd].round(WELD_DECIMALS)])
        _, firsts, groups = np.unique(keys, axis=0, return_index=True, return_inverse=True)
        standing_for[odd] = odd[firsts][groups.ravel()]
    is_kept = standing_for == np.arange(len(points))
    return np.flatnonzero(is_kept), (np.cumsum(is_kept) - 1)[standing_for]
