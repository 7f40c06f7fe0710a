"""The layers that the clearing's composer gives: rocks, logs, ferns and other small things."""

from typing import NamedTuple

from ...place.settings import Terrain
from ...recipe import Range
from ..authored import keep_out_zones
from ..build import Build
from ..layers.asset import Prop
from ..layers.assets import ASSETS
from ..layers.copies import ComposedLayer, build_copies
from ..terrain.composition import composition_of
from ..timeline.settings import Timeline
from ..trees.planned import composed_trunks
from .habitats import Habitat, Habitats


class Dressed(NamedTuple):
    """One of the composer's layers. `key` seeds its sites, and saved files hold it."""

    key: str
    asset: str
    size: Range
    habitat: Habitat


ROCKS = Dressed(
    "rocks",
    "rock",
    (0.7, 1.45),
    Habitat(1.0, 4.0, forest_edge=0.25, path_side=0.5, tree_feet=0.3, distance=6.5),
)
LOGS = Dressed("logs", "log", (0.88, 1.12), Habitat(1.7, 7.0, forest_edge=1, distance=7.5))
FERNS = Dressed(
    "ferns",
    "fern",
    (0.8, 1.22),
    Habitat(0.5, 1.1, forest_edge=0.3, tree_feet=1, bank=0.05, distance=6),
)
TOADSTOOLS = Dressed(
    "toadstools",
    "toadstool",
    (0.8, 1.22),
    Habitat(0.15, 2.6, tree_feet=0.6, path_side=1, distance=6),
)
BORDER = Dressed(
    "border", "lupin", (0.85, 1.25), Habitat(0.25, 0.28, patches=0.8, corners=1, distance=2.4)
)
MUSHROOMS = Dressed(
    "glowing mushrooms",
    "glowing_mushroom",
    (0.8, 1.25),
    Habitat(0.1, 1.7, tree_feet=0.7, path_side=1, bank=0.8, distance=5),
)
LANTERNS = Dressed(
    "lantern flowers",
    "lantern_flower",
    (0.9, 1.1),
    Habitat(0.3, 2.0, forest_edge=0.12, path_side=0.4, bank=0.5, tree_feet=0.4),
)


def habitats_of(build: Build) -> Habitats:
    recipe, trunks, zones = build.recipe, composed_trunks(build), keep_out_zones(build)
    return Habitats(recipe.seed, composition_of(build), trunks, zones, recipe[Timeline].shot)


def dress(build: Build, dressed: Dressed, count: int) -> None:
    """Build up to `count` copies of a layer, if the glade is composed and so has habitats."""
    asset = ASSETS[dressed.asset]
    assert isinstance(asset, Prop)
    if count and build.recipe[Terrain].compose:
        sites = habitats_of(build).places(dressed.key, count, dressed.habitat)
        build_copies(build, ComposedLayer(dressed.key, asset, dressed.size, count, *sites))
