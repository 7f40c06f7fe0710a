"""The coarse models of each composed landform's first seeds, made once for all tests."""

from dataclasses import replace
from functools import cache

from glade.glade_addon.place.coarse_model import coarse_model
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.recipe import load_preset, presets

SEEDS = range(1, 51)


def terrain_of(landform, **values):
    """The section [terrain] of the preset that shows a landform, with these values."""
    terrains = (load_preset(name)[Terrain] for name in presets())
    return replace(next(each for each in terrains if each.landform == landform), **values)


@cache
def model_of(landform, seed):
    return coarse_model(seed, terrain_of(landform))
