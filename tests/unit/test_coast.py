"""What every seed of the coast has, and the sea that it finds on a height map."""

import numpy as np
import pytest
from coarse_models import SEEDS, model_of, needs_every_seed, terrain_of

from glade.glade_addon.geometry.maths import polar
from glade.glade_addon.place.coarse_model import coarse_model
from glade.glade_addon.place.country import stature
from glade.glade_addon.place.landforms.coast.plan import plan_coast
from glade.glade_addon.place.relief import HeightMap, Relief
from glade.glade_addon.place.viewpoints.search import find_views
from glade.glade_addon.systems.cameras.planned_scenery import planned_scenery


@pytest.mark.parametrize("seed", SEEDS)
def test_it_has_a_sea_to_the_horizon_cliffs_a_beach_with_a_path_and_buildings(seed):
    model = model_of("coast", seed)
    assert {
        "Sea",
        "Beach",
        "Cove Path",
        "Cottage",
        "Cove Gulls",
    } <= model.lines.keys()
    assert model.lines.keys() & {"Lighthouse", "Windmill"}
    survey = model.survey
    assert 0.2 < (survey.heights < 0).mean() < 0.75
    assert (model.to_water[survey.heights < -2] < 0).mean() > 0.99
    assert (survey.far_heights[[0, -1]] < 0).mean() + (
        survey.far_heights[:, [0, -1]] < 0
    ).mean() > 0.4
    assert survey.heights[model.to_water < 7].max() > 10
    assert 0 < survey.at(survey.heights, model.lines["Cove Path"][0, :2]) < 1.8


@needs_every_seed
def test_nearly_every_seed_has_a_stack():
    names = [{sight.name for sight in model_of("coast", seed).sights} for seed in SEEDS]
    assert np.mean(["stack" in each for each in names]) > 0.85


def test_the_path_to_the_lighthouse_mostly_keeps_off_the_sand():
    lowest = [
        model.survey.at(model.heights, model.lines["Lighthouse Path"][:, :2]).min()
        for model in (model_of("coast", seed) for seed in SEEDS)
        if "Lighthouse Path" in model.lines
    ]
    assert np.mean(np.array(lowest) > 1) > 0.9


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_the_first_picture_looks_over_the_sea(seed):
    scenery = planned_scenery(model_of("coast", seed))
    view = find_views(scenery, 1, np.radians(-119))[0]
    bearings = view.bearing + np.arctan(np.linspace(-18, 18, 15) / view.lens)
    depths = np.geomspace(3, 2000, 120)
    points = (view.eye[:2] + polar(bearings[:, None], depths)).reshape(-1, 2)
    rises = (scenery.surface(points).reshape(15, -1) - view.eye[2]) / depths
    shown = np.diff(np.maximum.accumulate(rises, axis=1)).clip(max=0.1)
    is_wet = scenery.is_wet.take(scenery.nodes(points)).reshape(15, -1)[:, 1:]
    assert (shown * is_wet).sum(axis=1).mean() > 0.02
    assert (shown * is_wet)[:, depths[1:] > 400].any(), "It has no horizon"


@pytest.mark.parametrize("seed", SEEDS)
def test_far_headlands_are_wedges_whose_tips_are_not_in_line(seed):
    far = [each for each in plan_coast(seed).headlands if abs(each.root.real) > 240]
    assert all(each.radii[0] > 2.5 * each.radii[1] for each in far)
    assert np.ptp([each.tip.imag for each in far]) > 40


def test_far_trees_are_scrub_on_an_island_and_full_grown_inland():
    axis = np.linspace(-1000, 1000, 201)
    is_land = (axis[:, None] < 0) | (np.hypot(axis, axis[:, None] - 500) < 70)
    island, inland = stature(axis, is_land, 128)[[150, 70], 100]
    assert island < 0.4
    assert inland == pytest.approx(1)


def test_a_survey_keeps_its_own_shore():
    slope = np.tile(np.linspace(-0.6, 1, 65).clip(0), (65, 1))
    model = coarse_model(1, terrain_of("coast"), Relief(HeightMap(slope, 20)))
    shore = model.survey.axis[(model.to_water[40] < 0).sum()]
    assert shore == pytest.approx(-32, abs=5)
