"""The artist's meshes as they are evaluated: their triangles, colours and weights."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
from bpy.types import Material, Mesh, Object
from mathutils import Matrix, Vector

from ...node_groups.translate import inputs
from ...node_groups.translate.expressions import Expression
from ..blender.isolation import enabled, isolated
from ..blender.meshes import read_attribute, read_values
from ..blender.typed import depsgraph_of, mesh_data
from ..geometry.holds import Faces
from ..geometry.maths import Array, distance, lifted, transformed, transformed_normals, unit
from ..geometry.triangles import Spots, Triangles
from .base_colour import GREY, BaseColours


@dataclass(frozen=True)
class Surface:
    """An evaluated mesh's triangles and materials.

    Arrays are indexed by triangle, then by corner.
    """

    triangles: Triangles
    polygons: Array
    vertices: Array
    loops: Array
    attributes: Mapping[str, Array]
    slots: Array
    materials: Sequence[Material | None]
    # The matrix from the mesh's own space, and the lowest and highest corner of its bounds there.
    matrix: Array
    bounds: tuple[Array, Array]
    _colours: BaseColours = field(default_factory=BaseColours)

    @cached_property
    def faces(self) -> Faces:
        return Faces(self.triangles, self.loops, self.vertices)

    def spots_on(self, polygons: Array, points: Array) -> Spots:
        return self.triangles.spots_at(np.searchsorted(self.polygons, polygons), points)

    def normals(self, spots: Spots, toward: Array | None = None) -> Array:
        """The normals at spots, turned to the side that `toward` points to if that is given."""
        normals = unit(spots.of(self.triangles.normals))
        if toward is None:
            return normals
        return np.where((normals * toward).sum(axis=1, keepdims=True) < 0, -normals, normals)

    def soil(self, spots: Spots) -> Array:
        """The base colour at the spots."""
        soil = np.tile(GREY, (len(spots), 1))
        for slot, material in enumerate(self.materials):
            rows = np.flatnonzero(self.slots[spots.triangles] == slot)
            if material and len(rows):
                soil[rows] = self._colours.at(material, partial(self._shader_input, spots[rows]))
        return soil

    def _shader_input(self, spots: Spots, leaf: Expression) -> Array:
        """What a material reads at the spots. Whatever is not known here is 1."""
        name = leaf.detail.name if isinstance(leaf.detail, inputs.Attribute) else ""
        if name in self.attributes and leaf.detail.part != "alpha":
            values = spots.of(self.attributes[name])
            values = lifted(values, 0) if values.shape[1] == 2 else values
            return values if leaf.kind == "vector" else values.mean(axis=1, keepdims=True)
        if leaf is inputs.POSITION:
            return spots.of(self.triangles.corners)
        if leaf is inputs.MESH_NORMAL:
            return self.normals(spots)
        if leaf is inputs.LOCAL_POSITION or name == inputs.GENERATED:
            local = transformed(np.linalg.pinv(self.matrix), spots.of(self.triangles.corners))
            low, high = self.bounds
            return (local - low) / np.maximum(high - low, 1e-6) if name else local
        return np.ones(3 if leaf.kind == "vector" else 1)


def surface_of(evaluated: Object, matrix: Matrix) -> Surface:
    """The mesh of an evaluated object, moved by `matrix`."""
    mesh = mesh_data(evaluated)
    loops = read_values(mesh.loop_triangles, "loops", 3, np.int32)
    vertices = read_values(mesh.loop_triangles, "vertices", 3, np.int32)
    local = read_values(mesh.vertices, "co", 3)
    own = Triangles(local[vertices], read_values(mesh.corner_normals, "vector", 3)[loops])
    shape = Triangles(transformed(matrix, own.corners), transformed_normals(matrix, own.normals))
    if matrix.is_negative and shape.faces_down and not own.faces_down:
        shape = Triangles(shape.corners, -shape.normals)  # A floor that a mirror turned over.
    return Surface(
        shape,
        read_values(mesh.loop_triangle_polygons, "value", 1, np.int32),
        vertices,
        loops,
        _attributes(mesh, vertices, loops),
        read_values(mesh.loop_triangles, "material_index", 1, np.int32),
        [slot.material and slot.material.original for slot in evaluated.material_slots],
        np.array(matrix),
        (local.min(axis=0, initial=1e30), local.max(axis=0, initial=-1e30)),
    )


def _attributes(mesh: Mesh, vertices: Array, loops: Array) -> dict[str, Array]:
    """A mesh's UV maps and colour attributes, by the names under which a material reads them."""
    attributes = {}
    for layer in mesh.uv_layers:
        attributes[layer.name] = read_values(layer.uv, "vector", 2)[loops]
        if layer.active_render:
            attributes[inputs.DEFAULT_UV] = attributes[layer.name]
    for layer in mesh.color_attributes:
        corners = vertices if layer.domain == "POINT" else loops
        attributes[layer.name] = read_attribute(layer)[corners, :3]
        if layer.name == mesh.color_attributes.default_color_name:
            attributes[inputs.DEFAULT_COLOUR] = attributes[layer.name]
    return attributes


def read_surfaces(root: Object, objects: Iterable[Object], frame: int) -> list[Surface]:
    """Every mesh that these objects show, instances included, in glade space."""
    with enabled(objects) as shown, isolated([*shown, root], frame) as apart:
        depsgraph: Any = depsgraph_of(apart)
        to_glade = root.evaluated_get(depsgraph).matrix_world.inverted_safe()
        return [
            surface_of(each.object, to_glade @ each.matrix_world)
            for each in depsgraph.object_instances
            if each.object.type == "MESH" and each.object.data.polygons
        ]


def nearest_on(evaluated: Object, matrix: Matrix, points: Array) -> tuple[Array, Array]:
    """The nearest polygon and point of an evaluated mesh, which `matrix` puts in their space."""
    local = transformed(matrix.inverted_safe(), points).tolist()
    # The search tree takes one point at a time.
    return _found(matrix, [evaluated.closest_point_on_mesh(point) for point in local])


def hits_on(evaluated: Object, matrix: Matrix, starts: Array, spans: Array) -> tuple[Array, Array]:
    """The first polygon and point of a mesh that each line meets.

    A miss is polygon -1. `matrix` puts the mesh in the lines' space.
    """
    back = matrix.inverted_safe()
    starts, ends = transformed(back, starts), transformed(back, starts + spans)
    rays = zip(
        starts.tolist(), (ends - starts).tolist(), distance(ends, starts).tolist(), strict=True
    )
    return _found(matrix, [evaluated.ray_cast(at, to, distance=far) for at, to, far in rays])


def _found(matrix: Matrix, hits: list[tuple[bool, Vector, Vector, int]]) -> tuple[Array, Array]:
    points = np.array([hit[1][:] for hit in hits]).reshape(-1, 3)
    return np.array([hit[3] for hit in hits], int), transformed(matrix, points)


def group_weights(evaluated: Object, group: int) -> Array:
    """Each vertex's weight in a group. This loops, since weights have no array access."""
    return np.array(
        [sum(g.weight for g in v.groups if g.group == group) for v in mesh_data(evaluated).vertices]
    )
