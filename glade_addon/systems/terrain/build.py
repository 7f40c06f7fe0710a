"""The detailed square of ground, and the hills round it."""

from dataclasses import replace

import bpy
import numpy as np

from ...blender.meshes import read_values
from ...geometry.digests import digest
from ...geometry.maths import Array, transformed
from ...geometry.mesh import Mesh
from ...place.fine_grid import FineGrid
from ...place.ground import Ground
from ...place.land import placed_nodes
from ...place.reshaping import bend_to_meet
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.edits.mesh_parts import has_topology
from ...rebuild.reads import Stage, fact, shared
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import NO_SHADOW, Build
from ..look.settings import Look
from . import seats
from .colours import ground_colours
from .drawn import drawn_triangles, land_matrix, land_part
from .ground import composed_ground, generated_ground, moved_ground
from .sculpting import (
    LEFT,
    applied_to,
    fine_offsets,
    is_sculpted,
    note_grid,
    offsets_from_other_sizes,
    offsets_of,
    sculpting_digest,
)
from .shapes import NODE, land_mesh, with_plain_rock

__all__ = ["hills_shape", "seats", "terrain_shape"]


@step("terrain", Stage.LAND)
def build_terrain(build: Build) -> None:
    if build.recipe[Terrain].enabled:
        grid = generated_ground(build).grid
        _build_part(build, "terrain", grid, _plain_square(build), terrain_shape(build))


@step("hills", Stage.HILLS)
def build_hills(build: Build) -> None:
    def work() -> None:
        plain = _plain_hills(build, ground)
        _build_part(build, "hills", ground.grid, plain, _bent(build, ground, plain))

    if not build.recipe[Terrain].enabled:
        return
    ground = generated_ground(build)
    # Normals and hollows reach a little past a feature's bounds.
    edge = ground.half_size - 2 * max(np.diff(ground.axis[ground.square])[0], 1)
    reaching = (each.bounds for each in ground.footprints if np.abs(each.bounds).max() > edge)
    with in_parts(build) as run:
        run("hills", digest([ground.digest_within(*bounds) for bounds in reaching]), work)


def terrain_shape(build: Build) -> Mesh:
    applied = applied_to(build.root, "terrain")
    return _moved(build, "terrain", _square_shape(build), _square_offsets(build), applied)


def hills_shape(build: Build) -> Mesh:
    ground = generated_ground(build)
    return _bent(build, ground, _plain_hills(build, ground))


def _bent(build: Build, ground: Ground, hills: Mesh) -> Mesh:
    """The hills, bent to meet the square however that was sculpted, moved or modified."""
    root = _sculpted_root(build)
    offsets = offsets_from_other_sizes(root, ground.axis, "hills")
    if drawn := drawn_triangles(build, "terrain"):
        matrix = land_matrix(build, "terrain")
        offsets += bend_to_meet(ground, offsets, _square_offsets(build), matrix, drawn)
    return _moved(build, "hills", hills, offsets + offsets_of(root, ground.axis, "hills"))


def _plain_hills(build: Build, ground: Ground) -> Mesh:
    return _land(build, "hills", ground, ground_colours(build))


def _land(build: Build, role: str, ground: Ground, colours: Array) -> Mesh:
    look = build.recipe[Look]
    if not _draws_rock(build, role):
        colours = with_plain_rock(colours, ground, composed_ground(build), look)
    return land_mesh(ground, colours, look, role == "terrain")


@fact(Stage.LOOK)
def _draws_rock(build: Build, role: str) -> bool:
    """Whether this part's material draws rock. The artist's own may read only `colour`."""
    part = land_part(build, role)
    if not (material := part and part.active_material) or not material.node_tree:
        return True
    groups = (node for node in material.node_tree.nodes if node.type == "GROUP")
    return any(
        socket and socket.is_linked for socket in (n.inputs.get("Rock Depth") for n in groups)
    )


@shared
def _plain_square(build: Build) -> Mesh:
    """The square as the settings and the features give it."""
    return _land(build, "terrain", generated_ground(build), ground_colours(build))


def _square_shape(build: Build) -> Mesh:
    """The square's mesh. If the artist has moved it aside, ponds and paths stay where they are."""
    matrix, ground = land_matrix(build, "terrain"), generated_ground(build)
    if np.array_equal(matrix[:2], np.eye(4)[:2]):
        return _plain_square(build)
    flat, colours = np.stack(placed_nodes(ground.axis, matrix), axis=-1), ground_colours(build)
    colours = ground.sample(colours, flat.reshape(-1, 2)).reshape(colours.shape)
    return _land(build, "terrain", moved_ground(build, matrix), colours)


@fact(Stage.START, compared_by=lambda build: sculpting_digest(build.root))
def _sculpted_root(build: Build) -> bpy.types.Object:
    """The root, as the holder of all that was sculpted with Blender's own tools."""
    return build.root


def _square_offsets(build: Build) -> Array:
    root, axis = _sculpted_root(build), composed_ground(build).axis
    return offsets_of(root, axis, "terrain") + offsets_from_other_sizes(root, axis, "terrain")


def _moved(
    build: Build, role: str, shape: Mesh, offsets: Array, applied: Array | None = None
) -> Mesh:
    grid, nodes = composed_ground(build).grid, shape.attributes[NODE]
    positions = shape.positions + fine_offsets(_sculpted_root(build), grid, role, nodes)
    if offsets.any():
        positions += grid.between(offsets, nodes)
    positions = (positions if applied is None else transformed(applied, positions)).astype(
        np.float32
    )
    return replace(shape, positions=positions).given(**{LEFT: positions})


def _build_part(build: Build, role: str, grid: FineGrid, generated: Mesh, shape: Mesh) -> None:
    name = f"Glade {role.title()}"
    mesh = build.mesh(role, name, shape, build.library.material("ground"))
    held = read_values(mesh.vertices, "co", 3)
    if has_topology(mesh, shape) and np.array_equal(held, shape.positions):
        note_grid(mesh, grid)
    mesh[tags.RESHAPED] = not np.array_equal(held, generated.positions)
    mesh[tags.SCULPTED] = is_sculpted(build.root, role)
    # Its normals shade the land. Casting would need a shadow map out to the horizon.
    build.object(role, name, role, build.home(), mesh, seen_by=NO_SHADOW)
