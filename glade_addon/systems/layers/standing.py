"""The copies that stand in the scene, which other layers and other systems take notice of."""

from collections.abc import Callable
from typing import cast

import numpy as np

from ...blender.meshes import read_attribute, read_values
from ...blender.typed import mesh_data
from ...geometry.maths import Array, transformed
from ...rebuild.placement import glade_matrix, is_plant_source
from ...rebuild.reads import Stage, fact
from ..build import Build
from .asset import Asset
from .listing import ROLE, mix_for
from .posing import ASSET
from .settings import Layer


@fact(Stage.LAYERS)
def standing_copies(build: Build, key: str) -> Array:
    """Rows of x, y, z, size and asset for the layer with this key, as the artist has left it."""
    obj = build.find(key)
    if not obj or not is_plant_source(obj):
        return np.empty((0, 5))
    mesh, matrix = mesh_data(obj), glade_matrix(build.root, obj)
    feet = transformed(matrix, read_values(mesh.vertices, "co", 3))
    sizes, chosen = (
        read_attribute(mesh.attributes[name]) if name in mesh.attributes else np.zeros(len(feet))
        for name in ("size", ASSET)
    )
    return np.c_[feet, sizes * max(map(abs, matrix.to_scale()[:])), chosen]


@fact(Stage.LAYERS)
def layer_trees(build: Build, role: str) -> Array:
    """The shown layers' copies that are a "tree", or a "bush".

    A row has x, y, trunk radius, crown radius, height, and the height of the foot.
    """
    return woody_rows(build, role, lambda _: 0)[:, :6]


def woody_rows(build: Build, role: str, value_of: Callable[[Asset], float]) -> Array:
    """The rows of `layer_trees`, each with a value of its asset at the end. Call it in a fact."""
    found = [np.empty((0, 7))]
    for layer in cast(tuple[Layer, ...], build.recipe.layers):
        mix = mix_for(build, layer, f"The layer {layer.name!r}")
        if layer.hidden or all(asset.role != role for asset in mix.assets):
            continue
        copies = standing_copies(build, f"{ROLE}/{layer.id}")
        copies = copies[mix.each(lambda asset: asset.role == role, copies[:, 4].astype(int))]
        extents = copies[:, 3:4] * mix.each(lambda asset: asset.extent, copies[:, 4].astype(int))
        values = mix.each(value_of, copies[:, 4].astype(int))
        found.append(np.c_[copies[:, :2], extents, copies[:, 2], values])
    return np.vstack(found).round(4)


def woody_copies(build: Build) -> Array:
    """The rows of `layer_trees`, for trees and bushes together."""
    return np.vstack([layer_trees(build, role) for role in ("tree", "bush")])
