"""The maps that Variations shows."""

from itertools import combinations

import numpy as np
import pytest

from glade.glade_addon.place.landforms import COMPOSED_LANDFORMS
from glade.glade_addon.place.settings import Terrain
from glade.glade_addon.recipe import load_preset, presets
from glade.glade_addon.recipe.lists import checked_biome
from glade.glade_addon.systems.look.settings import Look
from glade.glade_addon.systems.variations.charts import Chart, Mark, chart_of
from glade.glade_addon.systems.variations.maps import painted_map

LANDS = [name for name in presets() if load_preset(name)[Terrain].landform in COMPOSED_LANDFORMS]


@pytest.mark.parametrize("preset", [*LANDS, "summer_day", "blank"])
def test_each_seed_has_a_map_of_its_own(preset):
    recipes = [load_preset(preset).changed({"seed": seed}) for seed in (1, 2)]
    maps = [painted_map(chart_of(each), each[Look], 64) for each in recipes]
    assert all(each.min() >= 0 and each.max() <= 1 for each in maps)
    for one, other in combinations(maps, 2):
        assert (np.abs(one - other).max(axis=-1) > 0.04).mean() > 0.2


def test_cherries_are_pink_and_a_beach_is_sand():
    axis, level = np.linspace(-100, 100, 21), np.zeros((21, 21))
    charts = (
        Chart(100, axis, level, level + 1, (), None, ("blossom",) * 3),
        Chart(100, axis, level, level, (), checked_biome("", {"name": "beach", "sand": 1.0}, {})),
    )
    for chart in charts:
        red, green, _, _ = np.median(painted_map(chart, Look(), 64), axis=(0, 1))
        assert red > green


def test_things_are_drawn_where_they_are_with_north_up():
    axis = np.linspace(-100, 100, 21)
    ring = np.array([(-80, 20, 0), (-20, 20, 0), (-20, 80, 0), (-80, 80, 0), (-80, 20, 0)], float)
    marks = Mark("pond", (ring,)), Mark("cottage", (np.array([(50.0, -50.0, 3.0)]),))
    picture = painted_map(
        Chart(100, axis, np.zeros((21, 21)), np.zeros((21, 21)), marks), Look(), 100
    )
    # By the strongest channel: blue water, a red roof and green land.
    assert [
        picture[row, column, :3].argmax() for row, column in ((75, 25), (25, 75), (25, 25))
    ] == [2, 0, 1]
