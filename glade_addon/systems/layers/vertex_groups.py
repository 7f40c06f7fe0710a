"""The vertex groups of the ground and of the artist's level, as a layer's rule reads them."""

from typing import Any

import numpy as np
from bpy.types import Object

from ...blender.isolation import enabled, isolated
from ...blender.typed import depsgraph_of, mesh_data
from ...errors import InputError
from ...geometry.digests import digest
from ...geometry.triangles import Triangles
from ...rebuild.edits.mesh_parts import weights_of
from ...rebuild.object_digests import object_digest, root_digest
from ...rebuild.reads import Stage, fact, remembered
from ...rebuild.surfaces import group_weights, surface_of
from ...recipe.model import suggestion
from ..authored import link
from ..build import Build
from ..terrain.drawn import land_part
from .listing import Listed
from .measures import Weights


def check_vertex_group(build: Build, listed: Listed) -> None:
    name, known = listed.layer.vertex_group, _group_names(build)
    if name and name not in known:
        choices = f"They have {', '.join(known)}." if known else "They have none."
        raise InputError(
            f"{listed.label}, vertex_group: {listed.layer.name!r} names {name!r}, but neither the "
            f"ground nor a mesh of the level has such a group.{suggestion(name, known)} {choices}"
        )


@remembered(16)
def vertex_weights(build: Build, name: str) -> Weights:
    """A group on every mesh that has it, as modifiers leave them."""
    _group_digest(build, name)
    parts, weights = [], [np.empty((0, 3))]
    holders = [obj for obj in _floors(build) if name in obj.vertex_groups]
    with (
        enabled(holders) as shown,
        isolated([*shown, build.root], build.scene.frame_start) as apart,
    ):
        depsgraph: Any = depsgraph_of(apart)
        to_glade = build.root.evaluated_get(depsgraph).matrix_world.inverted_safe()
        for evaluated in (obj.evaluated_get(depsgraph) for obj in shown):
            surface = surface_of(evaluated, to_glade @ evaluated.matrix_world)
            found = group_weights(evaluated, evaluated.vertex_groups[name].index)[surface.vertices]
            used, triangles = found.any(axis=1), surface.triangles
            parts.append(Triangles(triangles.corners[used], triangles.normals[used]))
            weights.append(found[used])
    return Weights(Triangles.joined(parts), np.vstack(weights))


@fact(Stage.START)
def _group_names(build: Build) -> list[str]:
    return sorted({group.name for obj in _floors(build) for group in obj.vertex_groups})


@fact(Stage.HILLS)
def _group_digest(build: Build, name: str) -> str:
    found = [
        (object_digest(obj), obj.vertex_groups[name].index, weights_of(mesh_data(obj)))
        for obj in _floors(build)
        if name in obj.vertex_groups
    ]
    return digest(found, root_digest(build.root))


def _floors(build: Build) -> list[Object]:
    level = link(build, "level")
    found = (
        link(build, "ground"),
        land_part(build, "terrain"),
        *(level.all_objects if level else ()),
    )
    return [obj for obj in dict.fromkeys(found) if obj and obj.type == "MESH"]
