"""Lays the weights on every mesh that has the ground's material.

They are no part of a mesh's shape, so a stroke of the brush builds no land anew.
"""

from functools import partial

import numpy as np
from bpy.types import Object

from ...blender.meshes import read_attribute, read_values, update_attribute
from ...blender.typed import mesh_data
from ...geometry.maths import transformed
from ...place.fine_grid import Nodes
from ...place.kinds import PATH, WATER
from ...rebuild import tags
from ...rebuild.edits.mesh_parts import SOURCE, is_open
from ...rebuild.edits.records import load
from ...rebuild.placement import LAND, glade_matrix, with_roles
from ...rebuild.reads import Stage, fact
from ...rebuild.steps import step
from ..authored import link
from ..build import NO_SHADOW, Build
from ..terrain.colours import ground_colours
from ..terrain.drawn import reshaping_digest
from ..terrain.ground import ground_of
from ..terrain.shapes import NODE
from .forest_floor import clear_of_features
from .shapes import WEIGHTS, Weights
from .sheet import draped_sheet
from .weights import clearing_weights, ground_weights

# The key and the role of the sheet over the artist's own ground.
SHEET = "ground_materials"
_ROLES = (*LAND, "dirt", "banks", "cliff_lip")
# The materials that lie over a path.
_ON_TOP = {"moss", "needles", "litter"}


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
            _lay_on(build, obj, ground_weights(build))
    if link(build, "ground"):
        _build_sheet(build)


def _build_sheet(build: Build) -> None:
    weights, name = clearing_weights(build), "Glade Ground Materials"
    if shape := draped_sheet(ground_of(build), weights, ground_colours(build)):
        mesh = build.mesh(SHEET, name, shape, build.library.material("draped_materials"))
        sheet = build.object(SHEET, name, SHEET, build.home(), mesh, seen_by=NO_SHADOW)
        if sheet and not is_open(mesh):
            _lay_on(build, sheet, weights)


def _lay_on(build: Build, obj: Object, weights: Weights) -> None:
    mesh, role, ground = mesh_data(obj), obj[tags.ROLE], ground_of(build)
    if NODE in mesh.attributes and not reshaping_digest(build, role):
        nodes = Nodes(ground.grid, read_attribute(mesh.attributes[NODE]))
        values = {name: nodes.between(each) for name, each in weights.items()}
        mask = partial(ground.node_mask, nodes=nodes)
    else:
        points = transformed(glade_matrix(build.root, obj), read_values(mesh.vertices, "co", 3))
        values = {name: ground.sample(each, points[:, :2]) for name, each in weights.items()}
        mask = partial(ground.mask_at, points=points[:, :2])
    if ground.grid.split > 1:
        # The maps are too coarse to leave a path or a stream clear.
        room = clear_of_features(mask(PATH), mask(WATER))
        values |= {name: values[name] * room for name in values.keys() & _ON_TOP}
    for name in WEIGHTS:
        update_attribute(mesh, f"ground_{name}", values.get(name, np.zeros(len(mesh.vertices))))
