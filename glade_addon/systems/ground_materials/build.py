"""Lays the weights on every mesh that has the ground's material.

They are no part of a mesh's shape, so a stroke of the brush builds no land anew.
"""

import numpy as np
from bpy.types import Object

from ...blender.meshes import read_attribute, read_values, update_attribute
from ...blender.typed import mesh_data
from ...geometry.maths import transformed
from ...rebuild import tags
from ...rebuild.edits.mesh_parts import SOURCE, is_open
from ...rebuild.edits.records import load
from ...rebuild.placement import LAND, glade_matrix, with_roles
from ...rebuild.reads import Stage, fact
from ...rebuild.steps import step
from ..build import Build
from ..terrain.drawn import reshaping_digest
from ..terrain.ground import ground_of
from ..terrain.shapes import NODE
from .shapes import WEIGHTS
from .weights import ground_weights

_ROLES = (*LAND, "dirt", "banks", "cliff_lip")


def _shapes(build: Build) -> list[str]:
    """A value that changes when a step has written one of the meshes anew."""
    return sorted(load(mesh_data(o), tags.MESH_PARTS).get(SOURCE, "") for o in _earth(build))


@fact(compared_by=_shapes)
def _earth(build: Build) -> list[Object]:
    found = (obj for obj in with_roles(build.scene, *_ROLES) if obj.type == "MESH")
    return [obj for obj in found if tags.ID in obj]


@step("ground materials", Stage.GROWING)
def build_ground_materials(build: Build) -> None:
    for obj in _earth(build):
        if is_open(mesh_data(obj)):
            build.ledger.postponed = True
        else:
            _lay_on(build, obj)


def _lay_on(build: Build, obj: Object) -> None:
    mesh, role, weights = mesh_data(obj), obj[tags.ROLE], ground_weights(build)
    if NODE in mesh.attributes and not reshaping_digest(build, role):
        nodes = read_attribute(mesh.attributes[NODE])
        values = {name: each.take(nodes) for name, each in weights.items()}
    else:
        points = transformed(glade_matrix(build.root, obj), read_values(mesh.vertices, "co", 3))
        values = {n: ground_of(build).sample(each, points[:, :2]) for n, each in weights.items()}
    for name in WEIGHTS:
        update_attribute(mesh, f"ground_{name}", values.get(name, np.zeros(len(mesh.vertices))))
