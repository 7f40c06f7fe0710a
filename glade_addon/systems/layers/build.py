"""Each [[layer]] as one object, whose points Geometry Nodes turn into instances."""

from functools import cache, partial

import bpy
import numpy as np

from ....node_groups.systems.layers import layer_copies
from ...blender.meshes import update_attribute
from ...blender.typed import mesh_data
from ...rebuild import tags
from ...rebuild.edits import mesh_parts
from ...rebuild.placement import is_plant_source
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..authored import all_trees, keep_out_zones
from ..biomes.shares import layer_weight
from ..build import Build
from ..paint.patches import SEAT, seat_points
from ..terrain.composition import composition_of
from ..terrain.ground import ground_of
from .asset import Asset, OwnSpecies
from .checks import listed_layers
from .models import models_of, seen_by
from .placing import Obstacles, scattered, up_at

ROLE = "layer"


@step("layers", Stage.GROWING)
def build_layers(build: Build) -> None:
    listed, models = listed_layers(build), cache(partial(models_of, build))
    keys = [f"{ROLE}/{each.layer.id}" for each in listed]
    for key, (layer, asset, _) in zip(keys, listed, strict=True):
        weight = layer_weight(build, layer.biome)
        points = scattered(
            build.recipe.seed, layer, asset, ground_of(build), _obstacles(build), weight
        )
        mesh = build.mesh(key, layer.name, points.given(**{SEAT: points.positions[:, 2]}))
        is_built_in = not isinstance(asset, OwnSpecies)
        stack = [
            build.nodes(
                layer_copies,
                models=models(asset.among(layer.density, layer.size)),
                one_of_many=is_built_in,
            )
        ]
        folder = build.folder("Layers")
        obj = build.object(
            key, layer.name, ROLE, folder, mesh, modifiers=stack, seen_by=seen_by(asset)
        )
        if obj:
            _name_after_layer(obj, layer.name)
            obj[tags.COPY_ROLE] = asset.role
            _seat_edited_points(build, obj, asset)
    # A layer that is added later may get the id of one that was removed.
    for key in build.ledger.deleted():
        if key.startswith(f"{ROLE}/") and key not in keys:
            build.ledger.forget_deleted(key)


def _obstacles(build: Build) -> Obstacles:
    landmarks = [(*disc.centre, disc.radius) for disc in composition_of(build).landmarks]
    return Obstacles(np.vstack([all_trees(build)[1][:, :3], *landmarks]), keep_out_zones(build))


def _name_after_layer(obj: bpy.types.Object, name: str) -> None:
    """Rename an object when its layer is renamed, unless the artist has named it."""
    is_renamed = obj.get(tags.LAYER, name) != name
    if is_renamed and tags.stem(obj.name) == tags.stem(obj[tags.NAME]):
        obj.name = name
        obj[tags.NAME] = obj.name
    obj[tags.LAYER] = name


def _seat_edited_points(build: Build, obj: bpy.types.Object, asset: Asset) -> None:
    """Put a layer's edited points back on the ground, since they are not scattered again."""
    if not is_plant_source(obj) or not (edited := mesh_parts.edited_parts(mesh_data(obj))):
        return
    if mesh_parts.is_open(mesh_data(obj)):
        build.ledger.postponed = True
        return
    with mesh_parts.amending(mesh_data(obj)):
        flat = seat_points(build.root, obj, ground_of(build))
        # Deleting a point changes every attribute, but no value in any.
        if "up" not in edited or mesh_parts.TOPOLOGY in edited:
            update_attribute(mesh_data(obj), "up", up_at(flat, asset, ground_of(build)))
