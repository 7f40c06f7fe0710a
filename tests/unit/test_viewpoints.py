"""The search for cameras, on small made-up places."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from sight_checks import place_in_picture, view_faults

from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.place.viewpoints.clearance import glances, in_the_way, seated
from glade.glade_addon.place.viewpoints.scenery import Scenery, Subject, View
from glade.glade_addon.place.viewpoints.search import VIEWS, find_views
from glade.glade_addon.place.viewpoints.subjects import points_along, posts, with_summits
from glade.glade_addon.place.viewpoints.wings import wing_points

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


def test_the_subject_is_large_and_has_ground_under_it_before_a_high_ridge():
    ridges = np.minimum(0.6 * np.maximum(np.hypot(AXIS, AXIS[:, None]) - 45, 0), 200)
    for view in find_views(plain(heights=ridges), 1, 0.0):
        foot, top = (place_in_picture(view, (0, 0, z))[1] for z in (0, HOUSE.height))
        assert foot > -0.8
        assert top - foot > 0.4


@pytest.mark.parametrize(
    ("at", "sizes"),
    [((-42, -2), (0.4, 4, 2, 9)), ((-37, -4), (0.4, 4, 2, 9)), ((-18, -5), (0.3, 2.2, 2, 20))],
)
def test_a_crown_that_fills_one_side_is_in_the_way(at, sizes):
    view = View((-45.0, 3.0, 4.0), 4.0, 0.0, 0.0, 24.0, (0.0, 0.0, 3.0), HOUSE)
    beside, behind = ((*point, 0, *sizes) for point in (at, (30, -20)))
    assert in_the_way(view, np.array([beside, behind])).tolist() == [True, False]


def test_a_thin_trunk_is_in_the_way_only_where_it_cuts_the_picture_in_two():
    view = View((-45.0, 3.0, 2.5), 2.5, 0.0, 0.0, 24.0, (0.0, 0.0, 3.0), HOUSE)
    spots = {"middle": (-38, 4.5), "further": (-28, 7), "side": (-38, 7.5), "behind": (15, 12)}
    birches = np.array([(*spot, 0, 0.15, 2.5, 12, 20) for spot in spots.values()])
    assert in_the_way(view, birches).tolist() == [True, True, False, False]


def test_a_second_sight_is_kept_clear_if_the_picture_shows_it():
    view = View((-45.0, 3.0, 4.0), 4.0, 0.0, 0.0, 24.0, (0.0, 0.0, 3.0), HOUSE)
    spots = {"fall": (10, 25), "aside": (-40, 40), "far": (400, 0), "over the bank": (30, -30)}
    sights = [HOUSE, *(Subject(name, at, 4.0, 6.0) for name, at in spots.items())]

    def banked(points):
        return 15.0 * (np.hypot(*(points - (10, -21)).T) < 6)

    (glance,) = glances(view, sights, banked)
    assert glance.subject.name == "fall"
    oak = np.array([(-1, 20.6, 0, 0.4, 4, 3, 8)])
    assert view_faults(glance, banked, oak) == ["behind a tree or a building"]
    assert [in_the_way(each, oak)[0] for each in (view, glance)] == [False, True]


def test_a_framing_tree_stands_across_from_the_subject_and_blocks_no_view():
    scenery, sizes = plain(), np.array([1.2, 8, 14, 30])
    views = find_views(scenery, 1, 0.0)
    points = wing_points(scenery, views, sizes, lambda at: np.ones(len(at), bool))
    assert len(points) > 1
    for index, point in points.items():
        tree, subject = (place_in_picture(views[index], (*at, 3))[0] for at in (point, HOUSE.at))
        assert tree * np.sign(subject) < -0.7
    bodies = np.array([(*point, 0, *sizes) for point in points.values()])
    assert not any(view_faults(view, scenery.surface, bodies) for view in views)
    assert not wing_points(scenery, views, sizes, lambda at: np.zeros(len(at), bool))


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


@pytest.mark.parametrize("seed", range(4))
def test_no_view_has_a_fall_behind_its_mill(seed):
    fall = Subject("fall", (0.0, 30.0), 4.0, 6.0, 1.0)
    path = points_along([np.outer((6, 140), (0, -1))])
    scenery = plain(subjects=(HOUSE, fall), paths=path, bodies=posts(np.zeros((1, 3)), 4, 6))
    for view in find_views(scenery, seed, 0.0):
        house, water = (np.subtract(each.at, view.eye[:2]) for each in (HOUSE, fall))
        apart = abs(np.angle(complex(*house) / complex(*water)))
        assert np.hypot(*water) < np.hypot(*house) or apart > HOUSE.radius / np.hypot(*house)


@pytest.mark.parametrize("seed", range(4))
def test_two_sights_that_stand_together_are_not_shown_twice_from_one_side(seed):
    bridge = Subject("bridge", (8.0, 0.0), 4.0, 2.0)
    path = points_along([np.outer((6, 140), (0, -1))])
    views = find_views(plain(subjects=(HOUSE, bridge), paths=path), seed, 0.0)
    for one, other in combinations(views, 2):
        ratio = complex(*one.eye[:2]) / complex(*other.eye[:2])
        assert abs(np.angle(ratio)) > 0.5 or abs(np.log(abs(ratio))) > 0.6


@pytest.mark.parametrize("seed", range(4))
def test_a_sea_stack_is_shown_down_to_the_water(seed):
    away = np.hypot(AXIS, AXIS[:, None])
    stack = Subject("stack", (0.0, 0.0), 7.0, 3.0)
    scenery = plain(heights=14.0 * (away < 6), is_wet=away >= 6, subjects=(stack,))
    for view in find_views(scenery, seed, 0.0):
        assert place_in_picture(view, (0, 0, 0))[1] > -1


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


@pytest.mark.parametrize("seed", range(4))
def test_the_first_view_has_the_river_that_its_house_stands_by(seed):
    river = points_along([np.array([(5.0, -140), (5.0, 140)])])
    path = points_along([np.outer((6, 140), (-1, 0))])
    is_wet = np.tile(abs(AXIS - 7.5) < 3, (len(AXIS), 1))
    view = find_views(plain(is_wet=is_wet, streams=river, paths=path), seed, 0.8)[0]
    near = river[np.hypot(*(river - view.eye[:2]).T) < 25]
    ahead = near[(near - view.eye[:2]) @ (np.cos(view.bearing), np.sin(view.bearing)) > 1]
    assert any(max(map(abs, place_in_picture(view, (*at, 0)))) < 1 for at in ahead)


@pytest.mark.parametrize("seed", range(4))
def test_the_first_view_of_a_lake_has_its_house_large_and_clear_of_the_frame(seed):
    lake = Subject("lake", (45.0, 0.0), 30.0, 1.0, 2.6)
    is_wet = np.hypot(AXIS - 45, AXIS[:, None]) < 30
    view = find_views(plain(is_wet=is_wet, subjects=(HOUSE, lake)), seed, 1.5)[0]
    foot, top = (place_in_picture(view, (0, 0, z)) for z in (0, HOUSE.height))
    assert np.abs([foot, top]).max() < 0.84
    assert top[1] - foot[1] > 0.3
