"""Copies of an asset that are objects of the artist's, and share the models of the layers."""

import bpy
from bpy.types import Collection, Object

from ...rebuild import tags
from ...rebuild.reads import Stage, fact
from ..build import Build
from .asset import Asset, OwnSpecies, Tree
from .models import asset_name, asset_named, built_models, models_key, models_of

_VISIBILITY = ("visible_shadow", "hide_probe_plane")


def lone_assets(build: Build) -> list[Asset]:
    """The built-in assets that have such copies, and whose models must so be kept up to date."""
    return [*filter(None, map(asset_named, _lone_names(build)))]


@fact(Stage.START)
def _lone_names(build: Build) -> list[str]:
    return sorted({obj[tags.ASSET] for obj in build.scene.objects if tags.ASSET in obj})


def model_of(build: Build, asset: Asset, variant: int) -> Object | Collection:
    """What one copy shows: an object for a prop, and otherwise a collection."""
    if (
        not isinstance(asset, OwnSpecies)
        and ("collections", models_key(asset)) not in build.ledger.blocks
    ):
        with build.ledger.working_for("layers"):
            models_of(build, asset)
    models = built_models(build, asset)
    if isinstance(asset, OwnSpecies):
        return models
    # As Geometry Nodes choose.
    choices = sorted([*models.children, *models.objects], key=lambda model: model.name)
    return choices[variant % len(choices)] if choices else models


def new_copy(name: str, model: Object | Collection) -> Object:
    """An object, in no collection yet, that `show_model` can give this model."""
    if isinstance(model, Collection):
        return bpy.data.objects.new(name, None)
    copy = model.copy()  # With any modifier or material that the artist has given the model.
    tags.strip(copy)
    copy.name = name
    return copy


def show_model(copy: Object, asset: Asset, model: Object | Collection) -> None:
    """Make an object a copy of an asset, which the glade treats as a planted one."""
    if isinstance(model, Collection):
        copy.instance_type, copy.instance_collection = "COLLECTION", model
        copy.empty_display_size = 0.3
    else:
        copy.data = model.data
    for name in _VISIBILITY if isinstance(model, Object) else ():
        setattr(copy, name, getattr(model, name))
    copy[tags.ROLE] = asset.role
    if isinstance(asset, OwnSpecies):
        copy[tags.ROLE] = "tree" if asset.is_woody else "plant"
        copy[tags.EXTENT] = model[tags.EXTENT]
        return
    copy[tags.ASSET] = asset_name(asset)
    if isinstance(asset, Tree):
        copy[tags.EXTENT] = asset.form.extent
