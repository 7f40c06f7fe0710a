"""On a large land, the layers' trees take a light form where every camera is far off."""

from collections.abc import Sequence

import bpy
import numpy as np

from ....node_groups.systems.layers import FAR, far_copies
from ...blender.meshes import update_attribute
from ...blender.typed import mesh_data
from ...geometry.maths import Array
from ...place.settings import Terrain
from ...rebuild.edits.mesh_parts import is_open
from ...rebuild.modifiers import Modifier
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import Build
from ..cameras.paths import CameraPath, all_cameras
from ..trees.parts import build_design
from ..trees.planned import tree_design
from ..viewport.thinning import WIDEST_WHOLE, focus_place
from .asset import Asset, Tree
from .listing import listed_layers
from .models import asset_title, models_key
from .standing import standing_copies

# A tree is far where the picture is this many metres wide, which is 140 m from a 25 mm lens.
FAR_PICTURE = 200.0
# Metres between the eyes that are tried, and the metres round the viewport's focus.
_GRAIN, _ROUND_FOCUS = 16.0, 140.0


def far_trees_of(build: Build, assets: Sequence[Asset]) -> dict[int, Tree]:
    """By their numbers, those of a layer's assets that have a far form here."""
    trees = {
        n: each for n, each in enumerate(assets) if isinstance(each, Tree) and each.role == "tree"
    }
    return trees if trees and build.recipe[Terrain].size > WIDEST_WHOLE else {}


def far_key(tree: Tree) -> str:
    return f"{models_key(tree)}/far"


def build_far_model(build: Build, tree: Tree) -> None:
    name = f"Far Layer {asset_title(tree)}"
    models = build.design(far_key(tree), f"Glade {name} Models")
    shapes = tree_design(build, name, tree.form.distant())
    build_design(build, name, shapes, parent=models, casts_shadow=False)


def far_modifier(build: Build, number: int, tree: Tree) -> Modifier:
    models: bpy.types.Collection = build.ledger.blocks["collections", far_key(tree)]
    copies = build.nodes(far_copies, models=models, asset_number=number)
    return Modifier(f"{copies.name} {number + 1}", copies.values, copies.group)


@step("far trees", Stage.SEATING)
def mark_far_trees(build: Build) -> None:
    for listed in listed_layers(build):
        obj = build.find(listed.key) if far_trees_of(build, listed.mix.assets) else None
        if not (obj and len(feet := standing_copies(build, listed.key)[:, :3])):
            continue
        if is_open(mesh_data(obj)):
            build.ledger.postponed = True
            continue
        is_far = np.hypot(*(feet[:, :2] - focus_place(build)[:2]).T) > _ROUND_FOCUS
        update_attribute(
            mesh_data(obj), FAR, _far_from(all_cameras(build), feet, is_far).astype(float)
        )


def _far_from(cameras: Sequence[CameraPath], feet: Array, is_far: Array) -> Array:
    """Whether each of the trees that are far so far is also small in every camera's picture."""
    order = np.argsort(feet[:, 0])
    xs, is_far = feet[order, 0], is_far.copy()
    for path in cameras:
        reaches = (FAR_PICTURE - path.widths) / path.spreads.clip(1e-6)
        for *eye, reach in _GRAIN * np.unique(np.round(np.c_[path.eyes, reaches] / _GRAIN), axis=0):
            rows = order[slice(*np.searchsorted(xs, (eye[0] - reach, eye[0] + reach)))]
            rows = rows[is_far[rows]]
            is_far[rows] = np.linalg.norm(feet[rows] - eye, axis=1) > reach
    return is_far
