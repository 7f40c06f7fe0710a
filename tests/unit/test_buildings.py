"""Buildings on the ground, in plain arrays."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.errors import InputError
from glade.glade_addon.geometry.maths import TAU, polar, turns, unit
from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.place.features import with_features
from glade.glade_addon.place.footprints import REACH, Course, Footprint, Outline
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.place.relief import grid_points
from glade.glade_addon.place.spots import Spot, aimed
from glade.glade_addon.recipe import FEATURE_KINDS
from glade.glade_addon.recipe.lists import checked_feature
from glade.glade_addon.systems.buildings import houses, sites
from glade.glade_addon.systems.buildings.jetty import jetty
from glade.glade_addon.systems.buildings.masonry import doorsteps
from glade.glade_addon.systems.buildings.yards import Yard

seeds = st.integers(0, 2**31 - 1)
quick = settings(max_examples=8)
PADDED = ("home", "circle", "windmill", "cottage", "water_mill", "lighthouse")


def slope(rng, nodes=161, grade=0.3):
    axis = np.linspace(-40, 40, nodes)
    heights = (grid_points(axis, axis) @ polar(rng.uniform(0, TAU), grade)).reshape(nodes, nodes)
    heights = heights + grid_noise(int(rng.integers(1000)), "test", axis / 25, 3)
    return Ground(axis, 0, heights, 0 * heights)


def building(kind, at, number=1, turn=0.0, size=(1, 1, 1), **values):
    return Footprint(number, kind, FEATURE_KINDS[kind].settings(**values), Spot((*at,), turn, size))


def line(kind, number, through, heading, width=2.4):
    points = through + np.outer(np.linspace(-25, 25, 167), polar(heading))
    course = Course.along([np.c_[points, np.ones(len(points))]], width)
    return Footprint(number, kind, FEATURE_KINDS[kind].settings(), course)


def pond(radius):
    outline = Outline.through([polar(turns(90), radius)])
    return Footprint(9, "pond", FEATURE_KINDS["pond"].settings(), outline)


def laid(land, *footprints):
    ground = with_features(land, aimed(footprints, []))
    return ground, Yard(ground.of_kind(footprints[0].kind)[0], ground)


@quick
@given(seeds, st.sampled_from([65, 161]))
@pytest.mark.parametrize("kind", PADDED)
def test_a_pad_is_a_level_ledge_that_changes_nothing_far_off(kind, seed, nodes):
    rng = np.random.default_rng(seed)
    land = slope(rng, nodes)
    ground, yard = laid(land, building(kind, rng.uniform(-9, 9, 2), turn=rng.uniform(0, TAU)))
    assert ground.seat(yard.spot.samples())[:, 2] == pytest.approx(yard.floor, abs=0.03)
    rise = (ground.heights - land.heights).ravel()
    assert rise.max() > 0.2
    assert rise.min() < -0.2
    assert not rise[yard.spot.distance(grid_points(land.axis, land.axis)) >= REACH].any()
    assert np.hypot(*np.gradient(ground.heights, land.axis, land.axis)).max() < 0.9


@pytest.mark.parametrize("kind", PADDED)
def test_a_pad_raises_no_cone_on_a_hilltop(kind):
    flat = slope(np.random.default_rng(1))
    land = replace(flat, heights=-0.2 * np.hypot(flat.axis, flat.axis[:, None]))
    ground, _ = laid(land, building(kind, (0, 0)))
    assert ground.heights.max() < land.heights.max()


@quick
@given(seeds)
def test_close_neighbours_each_keep_a_level_pad(seed):
    rng = np.random.default_rng(seed)
    apart = polar(rng.uniform(0, TAU), 6.5)
    ground, _ = laid(slope(rng), building("home", (0, 0)), building("home", apart, 2))
    for home in ground.footprints:
        assert np.ptp(ground.seat(home.shape.samples())[:, 2]) < 0.15


@quick
@given(seeds, st.sampled_from(PADDED))
def test_a_door_faces_the_nearest_path_and_the_artists_turn_is_added(seed, kind):
    rng = np.random.default_rng(seed)
    bearing, away = rng.uniform(0, TAU), rng.uniform(4, 60)
    paths = [
        line("path", 2, polar(bearing + 2, away + 3), bearing + 2 + TAU / 4),
        line("path", 3, polar(bearing, away), bearing + TAU / 4),
    ]

    def front(**values):
        return -aimed([building(kind, (0, 0), **values), *paths], [])[0].shape.axes[1]

    assert front() == pytest.approx(polar(bearing), abs=0.01)
    assert front(turn=0.5) == pytest.approx(polar(bearing + 0.5), abs=0.01)
    assert front(faces_path=False) == pytest.approx((0, -1))


@settings(max_examples=20)
@given(seeds, st.sampled_from([(1, 1, 1), (-1, 1, 1), (0.6, 0.6, 0.6), (1.5, 1.5, 1.5)]))
def test_a_mill_stands_on_the_bank_with_its_wheel_in_the_current(seed, size):
    rng = np.random.default_rng(seed)
    heading = rng.uniform(0, TAU)
    stream = line("stream", 2, np.zeros(2), heading, rng.uniform(1, 6))
    at = polar(heading + TAU / 4, rng.uniform(-8, 8))
    ground, yard = laid(slope(rng, grade=0.08), building("water_mill", at, size=size), stream)
    wheel = (yard.spot.wheel - yard.middle)[None]
    assert yard.footing(wheel) < yard.water(wheel) < 0
    assert abs(unit(yard.spot.axes[0]) @ polar(heading)) < 0.01
    assert np.isnan(yard.water(grid_points(np.array([-2, 0, 1.6]), np.array([-1.9, 1.9])))).all()
    (water,) = ground.of_kind("stream")
    flow = water.profile.flow(yard.on_map(wheel))[0]
    assert yard.current(wheel[0]) * yard.spot.axes[1] == pytest.approx(flow, abs=0.05)


@quick
@given(seeds)
def test_a_jetty_runs_from_dry_land_out_over_the_water_on_posts_that_reach_the_bed(seed):
    rng = np.random.default_rng(seed)
    at = polar(rng.uniform(0, TAU), rng.uniform(0, 22))
    _, yard = laid(slope(rng, grade=0.05), building("jetty", at), pond(8))
    _, tip, _, start = yard.spot.plan
    shore, far = yard.water(np.array([(0, start), (0, tip)]))
    assert np.isnan(shore)
    assert np.hypot(*yard.on_map(np.array([0, tip]))) == pytest.approx(8 - 4.5, abs=0.15)
    mesh, _ = jetty(yard.footprint.settings, (tip, start), yard.footing, yard.water, rng)
    x, y, z = mesh.positions.T
    assert 0.3 < z[y < tip + 0.1].max() - far < 0.6
    for side in (-1, 1):
        is_outer_post = (y < tip + 0.7) & (side * x > 0)
        assert (z - yard.footing(mesh.positions[:, :2]))[is_outer_post].min() < -0.1


@quick
@given(seeds, st.sampled_from(["cottage", "water_mill"]))
def test_on_ground_that_cannot_be_cut_a_house_reaches_down_and_its_door_is_clear(seed, kind):
    rng = np.random.default_rng(seed)
    land = slope(rng, grade=0.5)
    land = replace(land, covered=np.ones_like(land.heights, bool))
    ground, yard = laid(land, building(kind, (0, 0), pad=float(rng.integers(2))))
    assert (ground.heights >= land.heights).all()
    if kind == "cottage":
        house = houses.cottage(yard.footprint.settings, yard.footing, rng)
    else:
        house = houses.mill(yard.footprint.settings, sites.FRONT, yard.footing, rng)
    points = house.mesh.positions
    assert np.isfinite(points).all()
    above = points[:, 2] - yard.footing(points[:, :2])
    for corner in grid_points(np.array([-2.3, 2.3]), np.array([-1.8, 1.8])):
        assert above[np.hypot(*(points[:, :2] - corner).T) < 0.4].min() < 0
    assert yard.footing(np.array([(0, -2.2)])) < 0.1


@pytest.mark.parametrize("grade", [0, 0.2, 0.5])
def test_doorsteps_lead_all_the_way_down_a_slope(grade):
    def footing(flat):
        return grade * (flat[:, 1] - 3)

    points = doorsteps(0.24, footing, np.random.default_rng(1)).positions
    last = points[points[:, 1] < points[:, 1].min() + 0.15]
    assert (last[:, 2] - footing(last)).max() < 0.3


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, r"needs at = \[x, y\]"),
        ({"points": [[0, 0], [1, 1]]}, "one point"),
        ({"at": [0, 0], "points": [[0, 0]]}, "one or the other"),
        ({"at": [0, 0], "size": 0}, "size"),
        ({"at": [0, 0], "size": [1, "big", 1]}, "size"),
        ({"at": [0, 0], "turn": "north"}, "turn"),
        ({"at": [0, 0], "composed": True}, "composed"),
    ],
)
def test_a_faulty_spot_is_refused_by_name(keys, message):
    with pytest.raises(InputError, match=message):
        checked_feature("my.toml", {"kind": "home", **keys})
