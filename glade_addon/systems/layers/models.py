"""An asset's models as Blender's data, which all its copies share."""

from collections.abc import Set
from dataclasses import replace

import bpy

from ..build import CAMERA_ONLY, Build
from ..seasons.plants import seasonal
from ..seasons.settings import Season
from ..trees.parts import build_design
from ..trees.planned import tree_design
from .asset import Asset, OwnSpecies, Prop, Tree
from .assets import ASSETS
from .own_species import all_species


def seen_by(asset: Asset) -> Set[str]:
    wanted = {"lamps": asset.casts_shadow, "mirror": asset.in_mirror}
    return CAMERA_ONLY | {viewer for viewer, sees in wanted.items() if sees}


def prop_mesh(build: Build, prop: Prop, variant: int) -> bpy.types.Mesh:
    key, name = _part(prop, variant)
    shape = prop.model(build.recipe, variant)
    if prop.material == "flowers":
        shape = seasonal(build.recipe, shape, prop.winter, prop.months)
    is_seasonal = prop.seasonal_material and build.recipe[Season].enabled
    material = prop.seasonal_material if is_seasonal else prop.material
    return build.mesh(key, name, shape, build.library.material(material))


def models_of(build: Build, asset: Asset) -> bpy.types.Collection:
    """A collection with a child for each variant. The artist's species is its own one model."""
    if isinstance(asset, OwnSpecies):
        return all_species()[asset.key]
    models = build.design(models_key(asset), f"Glade {asset_title(asset)} Models")
    for variant in range(asset.variants):
        key, name = _part(asset, variant)
        if isinstance(asset, Prop):
            mesh = prop_mesh(build, asset, variant)
            build.object(key, name, "model", models, mesh, seen_by=seen_by(asset))
        elif isinstance(asset, Tree):
            shapes = tree_design(build, f"Layer {name}", asset.form)
            build_design(build, f"Layer {name}", shapes, parent=models)
    return models


def built_models(build: Build, asset: Asset) -> bpy.types.Collection:
    """The collection that `models_of` has made, without the work of bringing it up to date."""
    if isinstance(asset, OwnSpecies):
        return models_of(build, asset)
    return build.ledger.blocks["collections", models_key(asset)]


def models_key(asset: Asset) -> str:
    return f"asset/{asset_name(asset)}"


def _part(asset: Asset, variant: int) -> tuple[str, str]:
    """A variant's key and name. Geometry Nodes pick from a collection in the order of the names."""
    return f"{models_key(asset)}/{variant}", f"{asset_title(asset)} Model {variant + 1}"


def asset_named(name: str) -> Asset | None:
    """The built-in asset, in its form for the open or for a wood, that `asset_name` calls so."""
    tree = ASSETS.get(name.removeprefix("wood_"))
    return ASSETS.get(name) or (replace(tree, in_wood=True) if isinstance(tree, Tree) else None)


def asset_name(asset: Asset) -> str:
    if isinstance(asset, Tree):
        return f"wood_{asset.species}" if asset.in_wood else asset.species
    return next(name for name, known in ASSETS.items() if known is asset)


def asset_title(asset: Asset) -> str:
    return asset_name(asset).replace("_", " ").title()
