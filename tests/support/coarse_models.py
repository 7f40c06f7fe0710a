"""The coarse models of each composed landform's first seeds, made once for all tests."""

import os
from dataclasses import replace
from functools import cache

import pytest

from glade.glade_addon.place.coarse_model import coarse_model
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.recipe import load_preset, presets

# The whole suite takes all seeds once. The quick tier and the run on old NumPy take twelve.
IS_BRIEF = "GLADE_TEST_UNIT_ONLY" in os.environ
SEEDS = range(1, 13 if IS_BRIEF else 51)
needs_every_seed = pytest.mark.skipif(IS_BRIEF, reason="it counts over 50 seeds")


def terrain_of(landform, **values):
    """The section [terrain] of the preset that shows a landform, with these values."""
    terrains = (load_preset(name)[Terrain] for name in presets())
    return replace(next(each for each in terrains if each.landform == landform), **values)


@cache
def model_of(landform, seed):
    return coarse_model(seed, terrain_of(landform))
