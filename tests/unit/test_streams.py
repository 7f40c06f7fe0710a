"""Streams on the ground: their levels, banks, joins and falls."""

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from waters import hills, laid, land, pond, stream, winding

from glade.glade_addon.place.crossings import crossings_of
from glade.glade_addon.place.features import with_features
from glade.glade_addon.place.kinds import WATER
from glade.glade_addon.systems.streams.levels import across

seeds = st.integers(0, 2**31 - 1)
grids = st.sampled_from([27, 103, 201])
widths = st.sampled_from([0.8, 2.4, 6.0])
# A seed has no simpler form to shrink to.
quick = settings(max_examples=12, phases=[Phase.generate])
STRAIGHT = [(-25, 0), (25, 0)]


def runs_of(ground, number=1):
    return laid(ground, number).profile.runs


def rules_of(ground, number=1):
    return [crossing.rule for crossing in crossings_of(laid(ground, number), ground)]


def assert_never_climbs(ground):
    for each in ground.of_kind("stream"):
        for run in each.profile.runs:
            assert np.isfinite(run.levels).all()
            assert np.diff(run.levels).max() <= 1e-9


@quick
@given(seeds, grids, widths)
def test_water_never_climbs_and_lies_between_its_banks(seed, nodes, width):
    rng = np.random.default_rng(seed)
    ground = with_features(hills(seed, nodes), [stream(1, winding(rng), width=width)])
    assert_never_climbs(ground)
    [run] = runs_of(ground)
    bed = across(run.rows * (1, 1, 0.75), 0)
    land_there = ground.sample(ground.heights, bed.reshape(-1, 2)).reshape(len(run), -1)
    assert (land_there < run.levels[:, None]).all()
    for bank in across(run.rows, 0.5).swapaxes(0, 1)[[0, -1]]:
        # Inside a bend, a point beside one station can be at the very edge of another's water.
        outside = laid(ground, 1).shape.distance(bank)
        rise = ground.seat(bank)[:, 2] - laid(ground, 1).profile.at(bank)
        assert (outside > 0.3).mean() > 0.8
        assert (rise > np.minimum(0.2 * outside - 0.02, 0.05)).all()


@quick
@given(seeds)
def test_a_fine_grid_holds_the_water_by_itself(seed):
    ground = with_features(hills(seed, 201), [stream(1, winding(np.random.default_rng(seed)))])
    [run] = runs_of(ground)
    for bank in across(run.rows, 0.5).swapaxes(0, 1)[[0, -1]]:
        is_held = ground.sample(ground.heights, bank) > run.levels
        assert is_held.all() or run.falls


@quick
@given(seeds)
def test_it_flows_downhill_whichever_way_it_was_drawn(seed):
    points = winding(np.random.default_rng(seed))
    toward = (points[-1] - points[0]) / 600
    slope = land(lambda x, y: -toward[0] * x - toward[1] * y)
    forth, back = (with_features(slope, [stream(1, each)]) for each in (points, points[::-1]))
    assert np.allclose(forth.heights, back.heights, atol=0.05)
    for ground in (forth, back):
        assert (laid(ground, 1).profile.flow(points[1:-1]) @ toward > 0).all()


def test_on_level_land_it_flows_as_it_was_drawn():
    ground = with_features(land(lambda x, y: 0), [stream(1, STRAIGHT[::-1], speed=0.5)])
    flow = laid(ground, 1).profile.flow(np.array([(0.0, 1.0), (0, 20)]))
    assert flow == pytest.approx(np.array([(-0.5, 0), (0, 0)]), abs=1e-6)
    assert rules_of(ground) == []


@quick
@given(seeds, grids)
def test_streams_that_meet_have_one_level_there(seed, nodes):
    rng = np.random.default_rng(seed)
    main = winding(rng)
    side = (main[-1] - main[0])[::-1] * (-0.4, 0.4)
    branch = [main[2] + side, main[2] - side * rng.integers(2)]
    ground = with_features(hills(seed, nodes), [stream(1, main), stream(2, branch, width=1.5)])
    assert_never_climbs(ground)
    first, second = laid(ground, 1), laid(ground, 2)
    points = across(runs_of(ground, 2)[0].rows, 0).reshape(-1, 2)
    shared = points[first.shape.distance(points) < -0.3]
    assert first.profile.at(shared) == pytest.approx(second.profile.at(shared), abs=0.02)
    assert (ground.seat(shared)[:, 2] < first.profile.at(shared)).all()


@quick
@given(seeds, grids, st.sampled_from([0, 2, 4]))
def test_a_stream_has_the_level_of_a_pond_that_it_meets(seed, nodes, at):
    points = winding(np.random.default_rng(seed))
    ground = with_features(hills(seed, nodes), [stream(1, points), pond(2, points[at], 5)])
    assert_never_climbs(ground)
    for run in runs_of(ground):
        shore = laid(ground, 2).shape.distance(run.centres)
        assert run.levels[shore < 0.6] == pytest.approx(ground.levels[2])
        mouth = run.centres[np.abs(shore) < 1]
        assert (ground.seat(mouth)[:, 2] < laid(ground, 1).profile.at(mouth)).all()


@pytest.mark.parametrize(
    "lines",
    [
        [[(-20, 0), (5, 0), (10, 8), (0, 10), (0, -20)]],
        [[(0, 0), (0.01, 0)]],
        [[(0, 0), (10, 0), (0, 0)]],
        [[(0, 0), (10, 0), (10, 10), (0, 10), (0, 0)]],
        [STRAIGHT, STRAIGHT],
        [[(20, 0), (90, 0)]],
    ],
)
def test_odd_curves_have_one_level_wherever_they_meet_themselves(lines):
    ground = with_features(hills(3), [stream(1, *lines)])
    assert_never_climbs(ground)
    assert np.isfinite(ground.heights).all()
    for run in runs_of(ground):
        assert laid(ground, 1).profile.at(run.centres) == pytest.approx(run.levels, abs=0.06)


@quick
@given(seeds, st.sampled_from([103, 201]))
def test_a_steep_drop_has_one_fall_with_a_wider_pool(seed, nodes):
    rng = np.random.default_rng(seed)
    step = land(lambda x, y: rng.uniform(2, 8) * (x < 0), nodes)
    points = np.c_[[-20, -8, 8, 20], rng.uniform(-4, 4, 4)][:: rng.choice([1, -1])]
    ground = with_features(step, [stream(1, points), stream(2, points)])
    assert rules_of(ground) + rules_of(ground, 2) == ["waterfall"]
    [run] = runs_of(ground)
    [(_, foot)] = run.falls
    assert run.halves[foot + 2] > 1.4
    assert np.ptp(run.levels[foot : foot + 5]) == 0
    # The plants know of the pool too.
    beside = (run.centres + run.lefts * run.halves[:, None])[foot + 2 : foot + 3]
    assert abs(ground.sample(ground.mask(WATER), beside)[0]) < 0.15
    assert rules_of(with_features(step, [stream(1, points / 3 + (15, 0))])) == []


def test_a_milder_slope_has_rapids():
    ground = with_features(land(lambda x, y: -0.3 * x.clip(-4, 4)), [stream(1, STRAIGHT)])
    assert rules_of(ground) == ["rapids"]


@quick
@given(seeds)
def test_the_artists_mesh_is_never_cut_and_banks_hold_the_water_on_it(seed):
    solid = hills(seed, height=1, solid=True)
    ground = with_features(solid, [stream(1, winding(np.random.default_rng(seed)))])
    assert np.array_equal(ground.heights, solid.heights)
    assert_never_climbs(ground)
    [run] = runs_of(ground)
    for bank in across(run.rows, 0.5).swapaxes(0, 1)[[0, -1]]:
        assert (ground.seat(bank)[:, 2] > run.levels + 0.1).all()


@settings(quick, max_examples=30)
@given(seeds, st.sampled_from([103, 201]), widths, st.sampled_from([0, 2, 4]))
def test_on_the_artists_mesh_no_ponds_bank_dams_a_stream(seed, nodes, width, at):
    rng = np.random.default_rng(seed)
    points = winding(rng)
    east, north = (points[0] - points[-1]) / 54 * rng.uniform(0, 0.3)
    solid = land(lambda x, y: east * x + north * y, nodes, solid=True)
    ground = with_features(solid, [stream(1, points, width=width), pond(2, points[at], 5)])
    assert_never_climbs(ground)
    for run in runs_of(ground):
        middle = np.linspace(run.centres[:-1], run.centres[1:], 4).reshape(-1, 2)
        top = np.maximum(ground.seat(middle)[:, 2], solid.seat(middle)[:, 2])
        assert (top < np.linspace(run.levels[:-1], run.levels[1:], 4).ravel()).all()
    is_dry = ground.mask(WATER) > 0
    assert (ground.heights >= solid.heights - 1e-6)[is_dry].all()
