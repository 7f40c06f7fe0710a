"""Reads the land as it is drawn, wherever that may differ from what Glade worked out."""

from dataclasses import replace

import numpy as np
from bpy.types import Mesh, Object

from ...blender.typed import mesh_data, present
from ...geometry.digests import digest
from ...geometry.maths import Array
from ...geometry.triangles import Triangles
from ...place.horizon import MARGIN
from ...place.land import resolution_of, split_of
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.edits import mesh_parts
from ...rebuild.links import READINGS
from ...rebuild.object_digests import object_digest, root_digest
from ...rebuild.placement import LAND, glade_matrix, lineage
from ...rebuild.reads import Stage, fact, remembered
from ...rebuild.surfaces import read_surfaces
from ..build import Build
from .sculpting import AXIS, SPLIT, applied_to, grid_of, is_remeshed


def land_part(build: Build, role: str) -> Object | None:
    """The object of one part of the land, "terrain" or "hills", or None if it is no mesh."""
    obj = build.ledger.blocks.get(("objects", role))
    return obj if obj and obj.type == "MESH" else None


@fact(Stage.HILLS)
def land_matrix(build: Build, role: str) -> Array:
    """The matrix from the space in which Glade shapes this part of the land to the glade's."""
    obj = land_part(build, role)
    placed = np.array(glade_matrix(build.root, obj)) if obj else np.eye(4)
    return (placed @ applied_to(build.root, role)).round(6)


@fact(Stage.HILLS)
def reshaping_digest(build: Build, role: str) -> str:
    """A digest of this part of the land, which is empty while it is just as Glade worked it out."""
    if not _is_reshaped(build, role):
        return ""
    obj, root = present(land_part(build, role)), build.root
    is_apart = root not in lineage(obj)
    return digest(object_digest(obj), is_apart and root_digest(root), root.get(READINGS))


@remembered(len(LAND))
def drawn_triangles(build: Build, role: str) -> Triangles | None:
    """This part of the land in glade space, or None while it is just as Glade worked it out."""
    if not reshaping_digest(build, role):
        return None
    part = present(land_part(build, role))
    surfaces = read_surfaces(build.root, [part], build.scene.frame_start)
    return Triangles.joined([surface.triangles for surface in surfaces])


@fact(Stage.START)
def land_resolution(build: Build) -> int:
    """The resolution to build the land at.

    The land keeps its grid while that carries the artist's UVs, weights or paint.
    """
    wanted = resolution_of(build.recipe[Terrain])
    for mesh in _land_meshes(build):
        held = len(mesh.get(AXIS, ())) - 2 * MARGIN
        if held > 0 and held != wanted and _carries_work(mesh):
            return held
    return wanted


@fact(Stage.START)
def land_split(build: Build) -> int:
    """Into how many steps a cell is split along a feature. Such a grid keeps that too."""
    wanted = split_of(replace(build.recipe[Terrain], resolution=land_resolution(build)))
    held = ((mesh, mesh.get(SPLIT, 1)) for mesh in _land_meshes(build) if AXIS in mesh)
    return next((split for mesh, split in held if split != wanted and _carries_work(mesh)), wanted)


@fact(Stage.START)
def kept_cells(build: Build) -> Array | None:
    """The cells that such a grid has split, or None if the land is free to split any."""
    meshes = [mesh for mesh in _land_meshes(build) if mesh.get(SPLIT, 1) > 1]
    # The square's note is the latest, since the hills are built only when a change reaches them.
    return grid_of(meshes[0]).cells if any(map(_carries_work, meshes)) else None


def _land_meshes(build: Build) -> list[Mesh]:
    return [*filter(None, (build.ledger.blocks.get(("meshes", role)) for role in LAND))]


def _carries_work(mesh: Mesh) -> bool:
    edited = {*mesh_parts.edited_parts(mesh)} - {mesh_parts.POSITION}
    return bool(edited) and mesh_parts.TOPOLOGY not in edited


@fact(Stage.HILLS)
def is_terrain_remeshed(build: Build) -> bool:
    if not (terrain := land_part(build, "terrain")):
        return False
    return tags.ID not in mesh_data(terrain) or is_remeshed(mesh_data(terrain))


def _is_reshaped(build: Build, role: str) -> bool:
    if not (obj := land_part(build, role)):
        return False
    mesh = mesh_data(obj)
    return bool(
        obj.modifiers
        or obj.constraints
        or mesh.shape_keys
        or mesh.get(tags.RESHAPED, True)
        or not np.array_equal(land_matrix(build, role), np.eye(4))
        or mesh_parts.has_edited(mesh, mesh_parts.POSITION, mesh_parts.TOPOLOGY)
    )
