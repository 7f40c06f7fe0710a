"""The search for cameras, on small made-up places."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sight_checks import place_in_picture, view_faults

from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.place.viewpoints.clearance import seated
from glade.glade_addon.place.viewpoints.scenery import Scenery, Subject
from glade.glade_addon.place.viewpoints.search import VIEWS, find_views
from glade.glade_addon.place.viewpoints.subjects import points_along, posts, with_summits

AXIS = np.r_[np.linspace(-900, -170, 12), np.linspace(-150, 150, 61), np.linspace(170, 900, 12)]
HOUSE = Subject("house", (0.0, 0.0), 4.0, 6.0)
NOTHING = np.empty((0, 2))


def plain(**parts):
    level = np.zeros((len(AXIS),) * 2)
    return replace(
        Scenery(AXIS, 150, level, level > 0, level, 12, (HOUSE,), NOTHING, NOTHING), **parts
    )


def trees_on(scenery, points):
    sizes = np.broadcast_to((0.4, 4, 3, 12), (len(points), 4))
    return np.c_[points, scenery.surface(points), sizes]


@pytest.mark.parametrize("seed", range(6))
def test_on_rough_wooded_land_the_views_are_clear_and_unlike_one_another(seed):
    rng = np.random.default_rng(seed)
    scenery = plain(heights=(10 + 12 * seed) * grid_noise(seed, "hills", AXIS / 90, 3))
    house = posts(np.c_[[HOUSE.at], scenery.surface(np.array([HOUSE.at]))], 4, 6)
    spots = rng.uniform(-150, 150, (150 * seed, 2))
    bodies = np.vstack([house, trees_on(scenery, spots[np.hypot(*spots.T) > 9])])
    scenery = with_summits(replace(scenery, bodies=bodies), 0.4)
    views = find_views(scenery, seed, 0.0)
    assert [view_faults(view, scenery.surface, bodies) for view in views] == [[]] * VIEWS
    assert views == find_views(scenery, seed, 0.0)
    for one, other in combinations(views, 2):
        is_apart = np.linalg.norm(np.subtract(one.eye, other.eye)) > 10
        assert is_apart or np.cos(one.bearing - other.bearing) < 0.85


def test_the_subject_is_on_a_third():
    for view in find_views(plain(), 1, 0.0):
        across, up = place_in_picture(view, view.target)
        assert abs(across) == pytest.approx(1 / 3, abs=0.03)
        assert abs(up) < 0.6


@pytest.mark.parametrize("light", [0.0, 2.0, -1.5])
def test_the_light_comes_from_the_side(light):
    assert abs(np.cos(find_views(plain(), 1, light)[0].bearing - light)) < 0.75


@pytest.mark.parametrize("way", [(1, 0), (0, -1), (-0.7, 0.7)])
def test_the_best_view_looks_along_the_path_to_the_house(way):
    path = points_along([np.outer((6, 140), way)])
    light = np.arctan2(way[1], way[0]) + np.pi / 2
    x, y, _ = find_views(plain(paths=path), 1, light)[0].eye
    assert np.dot((x, y), way) > 0.9 * np.hypot(x, y)


def test_the_best_view_has_the_far_hill_behind_the_house():
    hill = 160 * np.exp(-(AXIS**2 + (AXIS[:, None] - 650) ** 2) / 200**2)
    best = find_views(with_summits(plain(heights=hill), 0.4), 1, 0.0)[0]
    for point in ((0, 0, 3), (0, 650, 160)):
        assert max(map(abs, place_in_picture(best, point))) < 1


def test_bare_level_land_still_gets_its_views():
    scenery = with_summits(plain(subjects=()), 0.4)
    views = find_views(scenery, 1, 0.0)
    assert [view_faults(view, scenery.surface, scenery.bodies) for view in views] == [[]] * VIEWS


def test_a_view_is_lifted_over_a_bank_that_the_coarse_model_lacked():
    def banked(points):
        return 9 * np.exp(-(((np.hypot(*points.T) - 14) / 3) ** 2))

    for view in find_views(plain(), 1, 0.0):
        assert view_faults(view, banked, np.empty((0, 7))) == ["behind land"]
        assert view_faults(seated(view, banked), banked, np.empty((0, 7))) == []
