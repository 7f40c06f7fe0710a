"""Finds each layer's asset, and refuses a layer that cannot be built before anything changes."""

from typing import NamedTuple, cast

from ...errors import InputError
from ...rebuild.reads import Stage, fact
from ...recipe.model import suggestion
from ..biomes.shares import layer_weight
from ..build import Build
from ..terrain.ground import generated_ground
from .asset import MOST_COPIES, Asset, OwnSpecies
from .assets import ASSETS
from .own_species import species_as_assets
from .placing import count_without_rules, estimated_count
from .settings import Layer

# In all layers together.
MOST_IN_ALL = 2 * MOST_COPIES
# Of one layer's copies before its rules thin them, since each must be tried.
MOST_TRIED = 20 * MOST_COPIES


class Listed(NamedTuple):
    layer: Layer
    asset: Asset
    # What a message calls it.
    label: str


def listed_layers(build: Build) -> list[Listed]:
    layers = cast(tuple[Layer, ...], build.recipe.layers)
    labelled = ((layer, f"layer {number}") for number, layer in enumerate(layers, 1))
    return [Listed(layer, _asset(build, layer.asset, label), label) for layer, label in labelled]


def check_layers(build: Build) -> None:
    if not (listed := listed_layers(build)):
        return
    ground, total = generated_ground(build), 0
    tried = [count_without_rules(each.layer, ground) for each in listed]
    if sum(tried) <= min(each.asset.most for each in listed):
        return
    for (layer, asset, label), tries in zip(listed, tried, strict=True):
        count = estimated_count(build.recipe.seed, layer, ground, layer_weight(build, layer.biome))
        total += count
        if count > asset.most:
            limit = f"and a layer of {layer.asset!r} may have {asset.most:,}"
        elif total > MOST_IN_ALL:
            limit = f"which makes {total:,} in all layers, and they may have {MOST_IN_ALL:,}"
        elif tries > MOST_TRIED:
            limit = f"out of {tries:,} before its rules, and Glade tries {MOST_TRIED:,}"
        else:
            continue
        raise InputError(
            f"{label}, density: {layer.name!r} would have about {count:,} copies, {limit}. "
            "Lower its density."
        )


@fact(Stage.START)
def _own_assets(_build: Build) -> dict[str, OwnSpecies]:
    return species_as_assets()


def _asset(build: Build, name: str, label: str) -> Asset:
    """The asset with this name.

    The artist's species goes first, so that a new built-in asset takes no name from one.
    """
    own = _own_assets(build)
    if found := own.get(name) or ASSETS.get(name.lower().replace(" ", "_")):
        return found
    known = (*ASSETS, *own)
    raise InputError(
        f"{label}, asset: there is no asset or species {name!r}.{suggestion(name, known)} "
        f"The choices are {', '.join(known)}."
    )
