"""The attributes by which a small plant goes through the year."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from glade.glade_addon.geometry.modelling import turned
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.systems.layers.asset import Prop
from glade.glade_addon.systems.layers.assets import ASSETS
from glade.glade_addon.systems.seasons.plants import leaf_months, seasonal

OFF = load_preset("blank")
ON = OFF.changed({"season.enabled": True})
PLANTS = {n: a for n, a in ASSETS.items() if isinstance(a, Prop) and a.material == "flowers"}


@pytest.mark.parametrize("name", PLANTS)
def test_what_goes_shrinks_to_a_point_on_the_plant_and_what_stays_keeps_its_shape(name):
    prop = PLANTS[name]
    model = prop.model(ON, 0)
    assert seasonal(OFF, model, prop.winter, prop.months) is model
    plant = seasonal(ON, model, prop.winter, prop.months)
    anchors, months = plant.attributes["anchor"], plant.attributes["months"]
    is_flower = (months[:, 1] > 0) & (months[:, 2] == 0)
    assert is_flower.any() == bool(prop.months)
    assert not is_flower.all()
    goes = is_flower | (months[:, 2] < 0)
    for faces in plant.faces:
        assert not np.ptp(months[faces], axis=1).any()
        assert not np.ptp(anchors[faces[goes[faces[:, 0]]]], axis=1).any()
    if prop.winter in ("straw", "rust"):
        assert anchors[~goes, :2] == pytest.approx(plant.positions[~goes, :2])
    reach = np.linalg.norm(anchors - plant.positions, axis=1)[is_flower]
    assert reach.max(initial=0) < 0.5 * np.ptp(plant.positions, axis=0).max()


@given(st.sampled_from(["dies", "straw", "rust", "crop"]), st.floats(2, 9), st.floats(0.5, 4))
def test_a_flower_is_never_out_without_its_stem(winter, first, length):
    start, end = leaf_months(winter, (first, first + length))
    assert start <= first - 0.8
    assert end >= first + length + 0.8


@given(st.tuples(*[st.floats(-500, 500)] * 3))
def test_each_of_many_plants_shrinks_where_it_stands(place):
    moved = turned(PLANTS["poppy"].model(ON, 0), 2, 0, place)
    anchors = seasonal(ON, moved, "dies", (5, 8), many=True).attributes["anchor"]
    assert np.linalg.norm(anchors - moved.positions, axis=1).max() < 1
