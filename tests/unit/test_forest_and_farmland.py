"""What the forest and the farmland promise, beyond what every landform does."""

from collections import Counter

import numpy as np
import pytest
from coarse_models import SEEDS, model_of, needs_every_seed
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.distances import outside_ribbon
from glade.glade_addon.geometry.maths import distance
from glade.glade_addon.place.composing.patchwork import FarFields, Patchwork
from glade.glade_addon.place.landforms.forest.land import LANDMARKS, landmarks_of
from glade.glade_addon.systems.dressing.shafts import shaft_feet


def of_kind(model, *kinds):
    return [each for each in model.features if each.kind in kinds]


@settings(max_examples=15, deadline=None)
@given(st.integers(0, 2**30), st.floats(0, 7), st.floats(5, 90), *[st.integers(40, 55)] * 2)
def test_a_patchwork_finds_a_field_where_it_placed_it(key, bearing, side, strip, field):
    patchwork = Patchwork(key, (3, -8), bearing, side)
    corners = patchwork.corners(strip, field)
    points = patchwork.placed(np.array([corners.mean(axis=0), corners[:2].mean(axis=0)]))
    strips, fields, gaps = patchwork.fields_at(points)
    assert (strips[0], fields[0]) == (strip, field)
    assert gaps[0] > 0.25 * side
    assert gaps[1] < 0.01 * side
    assert FarFields(patchwork, {"only": 1}).at(points[:1])[0] == 0
    assert FarFields(patchwork, {"only": 1}, ((strip, field),)).at(points[:1])[0] == -1


def test_every_farm_has_its_buildings_several_crops_and_bounds_that_keep_clear_of_them():
    for model in (model_of("farmland", seed) for seed in SEEDS):
        assert {"Lane", "Windmill", "Cottage"} <= model.lines.keys()
        crops = {each.settings.biome for each in of_kind(model, "area")}
        assert len(crops) > 5
        assert crops <= {biome.name for biome in model.biomes}
        bounds = np.vstack([model.lines[each.name] for each in of_kind(model, "fence", "wall")])
        for building in of_kind(model, "windmill", "cottage"):
            assert distance(bounds[:, :2], building.at).min() > 6


@needs_every_seed
def test_a_forest_has_its_landmarks_and_each_is_common():
    found = Counter()
    for seed in SEEDS:
        names = {sight.name for sight in model_of("forest", seed).sights} & {*LANDMARKS}
        assert names
        assert names <= {*landmarks_of(seed)}
        found.update(names)
    assert min(found[name] for name in LANDMARKS) >= 7
    assert found.total() > 1.85 * len(SEEDS)


def test_no_two_of_twelve_forests_have_the_same_trees_and_carpet():
    def assets(model):
        return tuple(e.asset for e in model.layers if e.name.endswith(("Trees", "Carpet")))

    models = [model_of("forest", seed) for seed in SEEDS[:12]]
    assert len({*map(assets, models)}) == 12
    assert all("Drifts" in model.lines for model in models)


@pytest.mark.parametrize("landform", ["forest", "farmland"])
@needs_every_seed
def test_no_lone_tree_stands_on_a_path_or_in_a_brook(landform):
    models = [model for seed in SEEDS if (model := model_of(landform, seed)).trees]
    assert len(models) > 15
    for model in models:
        feet = np.array([tree.point for tree in model.trees])
        for each in of_kind(model, "path", "stream"):
            assert outside_ribbon(model.lines[each.name], feet, 9)[0].min() > 1.5


def test_shafts_land_in_woods_and_one_more_moves_none():
    forest, farm = model_of("forest", 1), model_of("farmland", 1)
    feet = shaft_feet(1, forest, 150)
    assert feet.shape == (150, 2)
    assert np.array_equal(shaft_feet(1, forest, 151)[:150], feet)
    woods = farm.survey.points[farm.woods.ravel() > 0]
    assert all(distance(woods, foot).min() < 20 for foot in shaft_feet(1, farm, 30))


def test_a_forest_whose_large_idea_is_a_giant_has_it_beside_the_brook():
    for model in (model_of("forest", seed) for seed in SEEDS if landmarks_of(seed)[0] == "giant"):
        (giant,) = (each.point for each in model.sights if each.name == "giant")
        assert 8 < model.survey.at(model.to_water, giant) < 22
