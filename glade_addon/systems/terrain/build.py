"""The detailed square of ground, and the hills round it."""

from dataclasses import replace

import numpy as np

from ...blender.meshes import read_values
from ...geometry.maths import Array, transformed
from ...geometry.mesh import Mesh
from ...place.reshaping import bend_to_meet
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.edits.layers import has_topology
from ..build import NO_SHADOW, Build
from .sculpting import AXIS, LEFT, applied_to, is_sculpted, offsets_from_other_sizes, offsets_of
from .shapes import NODE


def build_terrain(build: Build) -> None:
    if build.recipe[Terrain].enabled:
        _build_part(build, "terrain", build.plan.land_shapes[0], terrain_shape(build))


def build_hills(build: Build) -> None:
    if build.recipe[Terrain].enabled:
        _build_part(build, "hills", build.plan.land_shapes[1], hills_shape(build))


def terrain_shape(build: Build) -> Mesh:
    applied = applied_to(build.root, "terrain")
    return _moved(build.plan.square_shape, _square_offsets(build), applied)


def hills_shape(build: Build) -> Mesh:
    """They bend to meet the square, however that was sculpted, moved or modified."""
    ground, land, root = build.plan.generated, build.authored.land, build.root
    offsets = offsets_from_other_sizes(root, ground.axis, "hills")
    if drawn := land.triangles("terrain"):
        matrix = land.matrix("terrain")
        offsets += bend_to_meet(ground, offsets, _square_offsets(build), matrix, drawn)
    return _moved(build.plan.land_shapes[1], offsets + offsets_of(root, ground.axis, "hills"))


def _square_offsets(build: Build) -> Array:
    root, axis = build.root, build.plan.generated.axis
    return offsets_of(root, axis, "terrain") + offsets_from_other_sizes(root, axis, "terrain")


def _moved(shape: Mesh, offsets: Array, applied: Array | None = None) -> Mesh:
    positions = shape.positions + offsets.reshape(-1, 3)[shape.attributes[NODE]]
    positions = (positions if applied is None else transformed(applied, positions)).astype(
        np.float32
    )
    return replace(shape, positions=positions).given(**{LEFT: positions})


def _build_part(build: Build, role: str, generated: Mesh, shape: Mesh) -> None:
    name = f"Glade {role.title()}"
    mesh = build.mesh(role, name, shape, build.library.material("ground"))
    held = read_values(mesh.vertices, "co", 3)
    if has_topology(mesh, shape) and np.array_equal(held, shape.positions):
        mesh[AXIS] = build.plan.generated.axis.tolist()
    mesh[tags.RESHAPED] = not np.array_equal(held, generated.positions)
    mesh[tags.SCULPTED] = is_sculpted(build.root, role)
    # Its normals shade the land. Casting would need a shadow map out to the horizon.
    build.object(role, name, role, build.home(), mesh, seen_by=NO_SHADOW)
