"""The highland's plan, and what covers an open country, in plain arrays."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from coarse_models import SEEDS, model_of, terrain_of

from glade.glade_addon.geometry.distances import is_inside
from glade.glade_addon.geometry.grids import grades
from glade.glade_addon.geometry.maths import distance
from glade.glade_addon.place.country import GROVE, far_cover, high_ground, lines_of
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.place.horizon import MARGIN, Country, beyond_edge, outside_of
from glade.glade_addon.place.landforms.highland import COUNTRY, heights
from glade.glade_addon.place.landforms.highland.massif import massif_of
from glade.glade_addon.place.viewpoints.search import find_views
from glade.glade_addon.systems.cameras.planned_scenery import planned_scenery
from glade.glade_addon.systems.ground_materials.shapes import bareness, spills
from glade.glade_addon.systems.trees.country_woods import country_woods
from glade.glade_addon.systems.trees.settings import Trees


@cache
def land():
    terrain = terrain_of("highland")
    half = terrain.size / 2
    beyond = half + beyond_edge(terrain)
    axis = np.r_[-beyond[::-1], np.linspace(-half, half, 161), beyond]
    return model_of("highland", 1), axis, heights(1, terrain, axis)


def test_every_seed_has_a_tarn_a_hut_and_a_peak_above_its_snow_line():
    for seed in SEEDS:
        model = model_of("highland", seed)
        line = lines_of(model.survey, COUNTRY)
        assert {"Tarn", "Hut", "Trail", "Wood"} <= model.lines.keys(), seed
        assert model.heights.max() > line.snow > line.trees, seed
        assert np.quantile(model.heights[model.woods > 0], 0.98) < 1.2 * line.trees, seed


def test_no_beck_rises_just_short_of_the_tarn_and_a_climb_ends_at_a_shelter():
    for seed in SEEDS:
        model = model_of("highland", seed)
        tarn = model.lines["Tarn"]
        for beck in (model.lines[f.name] for f in model.features if f.kind == "stream"):
            gap = distance(tarn[:, :2], beck[0, :2]).min()
            assert is_inside([tarn], beck[:1, :2])[0] or not 1 < gap < 15, seed
        if "Climb" in model.lines:
            assert distance(model.lines["Shelter"][:, :2], model.lines["Climb"][-1, :2]).max() < 4


def test_no_grass_grows_wherever_scree_can_show():
    scree = spills(np.linspace(0, 1, 101))
    assert (bareness({"scree": scree})[scree > 0.24] == 1).all()


def test_the_fine_land_is_the_one_that_was_planned_on():
    model, _, fine = land()
    missed = np.abs(fine[MARGIN:-MARGIN:2, MARGIN:-MARGIN:2] - model.survey.heights)
    assert missed[model.survey.heights < 15].mean() < 0.1


def test_snow_lies_high_and_scree_between_the_faces_and_the_pasture():
    model, axis, fine = land()
    line, half = lines_of(model.survey, COUNTRY), model.survey.half
    found, is_near = high_ground(1, axis, fine, half, line), outside_of(axis, half) < 60
    snow, scree = (is_near & (found[name] > 0.5) for name in ("snow", "scree"))
    assert fine[snow].min() > line.trees
    assert line.foot < np.median(fine[scree]) < np.median(fine[snow])
    assert 0.4 < np.median(grades(fine, axis)[scree]) < 1
    assert (found["rock"][is_near & (fine > line.snow)] > 0.5).all()
    thawed = high_ground(1, axis, fine, half, lines_of(model.survey, COUNTRY, 0))
    assert not thawed["snow"].any()


def test_a_face_is_all_rock_with_no_flecks_of_turf():
    model, axis, fine = land()
    found = high_ground(1, axis, fine, model.survey.half, lines_of(model.survey, COUNTRY))
    assert found["rock"][grades(fine, axis) > 1.1].min() == 1


def test_no_two_of_twelve_seeds_in_a_row_have_the_same_peaks_turf_and_trees():
    def idea(seed):
        model, great = model_of("highland", seed), massif_of(seed, 256).peaks[0]
        trees = next(each.asset for each in model.layers if each.name == "Lone Trees")
        return model.biomes[0].meadow, trees, great.sweep, bool(great.table)

    assert len({idea(seed) for seed in SEEDS[:12]}) == 12


def test_the_first_picture_nearly_always_has_the_peak():
    def has_peak(model):
        view = find_views(planned_scenery(model), 1, np.pi)[0]
        x, y = next(each.point for each in model.sights if each.name == "peak") - view.eye[:2]
        return np.cos(np.arctan2(y, x) - view.bearing) > np.cos(np.arctan(18 / view.lens))

    assert sum(has_peak(model_of("highland", seed)) for seed in SEEDS[:8]) >= 7


def test_lower_country_has_only_outcrops_and_none_on_gentle_ground():
    model, axis, fine = land()
    found = high_ground(1, axis, fine, model.survey.half, lines_of(model.survey, Country()))
    grade = grades(fine, axis)
    assert found.keys() == {"rock"}
    assert not found["rock"][grade < 0.5].any()
    assert 0.1 < (found["rock"][(grade > 0.75) & (grade < 0.9)] > 0.4).mean() < 0.7


def test_the_wood_round_a_near_end_does_not_stop_along_the_edge_of_a_meadow():
    model, axis, fine = land()
    half, meadow = model.survey.half, np.zeros(model.woods.shape)
    end, outside = np.array([[0, half + 55]]), outside_of(axis, half)
    cover = far_cover(1, axis, np.zeros_like(fine), model.survey, meadow, Country(woods=0.9), end)
    assert cover[(outside > 0) & (outside < 8)].max() < 0.25
    assert cover[np.hypot(axis, axis[:, None] - end[0, 1]) < 20].min() > 0.9


@pytest.mark.parametrize("is_wooded", [False, True])
def test_far_woods_go_on_from_those_at_the_edge_and_hide_the_end_of_a_river(is_wooded):
    model, axis, fine = land()
    country, end = replace(Country(), woods=0.2), np.array([[0, model.survey.half + 400]])
    woods, level = np.full(model.woods.shape, 0.8 * is_wooded), np.zeros_like(fine)
    cover = far_cover(1, axis, level, model.survey, woods, country, end)
    outside = outside_of(axis, model.survey.half)
    assert not cover[outside == 0].any()
    assert cover[(outside > 0) & (outside < 15)].mean() == pytest.approx(float(is_wooded), abs=0.1)

    ground = Ground(axis, MARGIN, level, cover)
    trees = country_woods(1, Trees(), country, ground, cover, end).positions[:, :2]
    assert not model.survey.holds(trees).any()
    assert (distance(trees, end[0]) < GROVE).sum() > 40
    assert (ground.sample(cover, trees) > 0.25).mean() > 0.6, "most stand in woods"


def test_far_firs_are_not_enlarged_as_much_as_broad_trees():
    _, axis, fine = land()
    country, cover = Country(species=(1, 0, 1), tree_size=2), np.ones_like(fine)
    ground = Ground(axis, MARGIN, 0 * fine, cover)
    trees = country_woods(1, Trees(), country, ground, cover, np.empty((0, 2))).attributes
    oaks, firs = (trees["size"][trees["design"] == n].mean() for n in (0, 1))
    assert firs < 0.8 * oaks


def test_a_lookout_stands_on_level_turf_and_its_path_crosses_no_rock():
    climbed = [seed for seed in SEEDS if "Climb" in model_of("highland", seed).lines]
    assert len(climbed) > len(SEEDS) / 3
    for seed in climbed:
        model = model_of("highland", seed)
        survey, wall = model.survey, model.lines["Shelter"]
        line = lines_of(survey, COUNTRY)
        rock = high_ground(seed, survey.axis, model.heights, survey.half, line)["rock"]
        assert np.ptp(survey.at(model.heights, wall)) < 1.1, seed
        assert survey.at(rock, np.vstack([wall, model.lines["Climb"]])).max() < 0.3, seed
