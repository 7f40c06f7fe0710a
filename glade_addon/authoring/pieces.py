"""All that objects draw, as plain meshes: their instances, particles, curves and text too."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import bpy
import numpy as np
from bpy.types import Material, Mesh, Object
from mathutils import Matrix

from ...node_groups.realising import realised
from ..blender.isolation import isolated
from ..blender.meshes import read_values
from ..blender.typed import depsgraph_of, mesh_data
from ..rebuild.modifiers import Modifier, add_modifiers
from ..systems.build import Build

# The kinds of object that can draw something, by themselves or as instancers.
DRAWING = ("MESH", "CURVE", "SURFACE", "FONT", "META", "CURVES", "POINTCLOUD", "EMPTY")
# How many faces one point of a strand, or of a point cloud, becomes.
_FACES_OF_A_POINT = {"CURVES": 3, "POINTCLOUD": 20}


@dataclass
class Piece:
    """One shape that a model draws, and each matrix with which it stands in the world."""

    model: Object
    materials: list[Material | None]
    faces: int
    matrices: list[Matrix] = field(default_factory=list)
    # A copy of the shape, if one was asked for.
    data: Any = None


def pieces_of(models: Sequence[Object], with_data: bool = False) -> list[Piece]:
    """The pieces that models draw, in the models' order.

    The copies of a piece are all mirrored, or none is.
    """
    pieces: dict[object, Piece] = {}
    for model, each in _instances(set(models)):
        obj = each.object
        materials = [slot.material and slot.material.original for slot in obj.material_slots]
        key = (model, obj.data.as_pointer(), each.matrix_world.is_negative, *materials)
        if key not in pieces:
            pieces[key] = Piece(model, materials, _faces(obj))
            if with_data and pieces[key].faces:
                pieces[key].data = obj.data.copy()
        pieces[key].matrices.append(each.matrix_world.copy())
    found = (piece for piece in pieces.values() if piece.faces)
    return sorted(found, key=lambda piece: models.index(piece.model))


def mesh_of(build: Build, piece: Piece) -> Mesh:
    """Join every copy of a piece into one mesh, in the world. This uses up the piece's data."""
    data, (matrix, *others) = piece.data, piece.matrices
    for index, material in enumerate(piece.materials or [None]):
        if index == len(data.materials):
            data.materials.append(None)
        data.materials[index] = material
    if data.id_type == "MESH" and not others:
        mesh = data
        mesh.transform(matrix)
    else:
        mesh = _realised(build, data, piece.matrices)
    if matrix.is_negative:
        mesh.flip_normals()
    return mesh


def _instances(models: set[Object]) -> Iterator[tuple[Object, Any]]:
    """Yield each instance that a model draws, with that model.

    An instance is valid only until the next. The mesh of a curve or a text counts as one.
    """
    depsgraph: Any = bpy.context.evaluated_depsgraph_get()
    for each in depsgraph.object_instances:
        model = (each.parent if each.is_instance else each.object).original
        if model not in models or each.object.type not in ("MESH", *_FACES_OF_A_POINT):
            continue
        if each.is_instance:
            is_left_out = model.instance_type == "COLLECTION" and each.object.original.hide_render
        elif model.parent and model.parent.instance_type in ("VERTS", "FACES"):
            is_left_out = True  # A render shows only its copies.
        else:
            is_instancer = model.particle_systems or model.instance_type != "NONE"
            is_left_out = is_instancer and not model.show_instancer_for_render
        if not is_left_out:
            yield model, each


def _faces(obj: Any) -> int:
    if obj.type != "MESH":
        return _FACES_OF_A_POINT[obj.type] * len(obj.data.points)
    areas = read_values(obj.data.polygons, "area", 1)
    return len(areas) if areas.sum() > 1e-12 else 0


def _realised(build: Build, data: Any, matrices: list[Matrix]) -> Mesh:
    points: Any = bpy.data.meshes.new("Glade Copies")
    points.vertices.add(len(matrices))
    by_column = np.array(matrices, np.float32).transpose(0, 2, 1).ravel()
    points.attributes.new("matrix", "FLOAT4X4", "POINT").data.foreach_set("value", by_column)
    source, holder = (bpy.data.objects.new("Glade Copies", each) for each in (data, points))
    tree = bpy.data.node_groups.new(realised.name, "GeometryNodeTree")
    try:
        realised.write(tree, build.library)
        inputs = {"source": source, "material": data.materials[0]}
        add_modifiers(holder, [Modifier(realised.name, inputs, tree)])
        with isolated([holder]) as apart:
            evaluated = holder.evaluated_get(depsgraph_of(apart))
            mesh = mesh_data(evaluated).copy()
        for layer in getattr(data, "uv_layers", ()):
            if layer.active_render:
                mesh.uv_layers[layer.name].active_render = True
        return mesh
    finally:
        bpy.data.batch_remove([holder, source, points, data, tree])
