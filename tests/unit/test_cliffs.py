"""Cliffs on random land, in plain arrays."""

import numpy as np
import pytest
from bounds import AWKWARD, drawn, land, seeds, winding
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.maths import polar, turns
from glade.glade_addon.geometry.tracks import Track, left_of
from glade.glade_addon.place.features import with_features

quick = settings(max_examples=10)
grids = st.sampled_from([27, 61, 201])


def rise(ground, bare, points):
    return ground.seat(points)[:, 2] - bare.seat(points)[:, 2]


@quick
@given(seeds, grids, st.booleans())
def test_a_cliff_steps_up_sharply_on_one_side_however_coarse_the_grid(seed, nodes, flip):
    bare, cliff = (
        land(seed, 1.5, nodes),
        drawn("cliff", 1, winding(np.random.default_rng(seed))[0], flip=flip),
    )
    ground, track = with_features(bare, [cliff]), Track(cliff.shape.lines[0])
    along = np.linspace(12, track.length - 12, 30)
    middle, high = track.at(along)[:, :2], left_of(track.heading(along)) * (-1 if flip else 1)
    assert rise(ground, bare, middle + 1.1 * high) == pytest.approx(3, abs=0.5)
    for before in (0, 1, 4):
        assert rise(ground, bare, middle - before * high) == pytest.approx(0, abs=0.05)
    assert rise(ground, bare, track.rows[[0, -1], :2]) == pytest.approx(0, abs=0.15)


@quick
@given(seeds)
def test_the_shelf_of_a_winding_cliff_falls_away_with_no_step(seed):
    rng = np.random.default_rng(seed)
    hook = polar(np.linspace(0, rng.uniform(2, 5), 7), rng.uniform(9, 14))[:: rng.choice([1, -1])]
    ground = with_features(land(hills=0), [drawn("cliff", 1, hook)])
    assert ground.heights.max() > 2.5
    assert ground.normals[ground.mask("structure") > 4][:, 2].min() > np.cos(np.radians(40))
    assert not ground.heights[[0, -1]].any()


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(("radius", "nodes"), [(25, 121), (3, 15)])
def test_a_closed_cliff_is_a_plateau_whichever_way_it_was_drawn(way, radius, nodes):
    bare, ring = land(hills=0, nodes=nodes), polar(turns(8), radius)[::way]
    ground = with_features(bare, [drawn("cliff", 1, ring + 2, closed=True)])
    inside = np.vstack([ring * share for share in (0, 0.2, 0.6)]) + 2
    assert rise(ground, bare, inside) == pytest.approx(3, abs=0.3)
    assert rise(ground, bare, 1.05 * ring + 2) == pytest.approx(0, abs=0.01)


def test_a_cliff_never_fills_water_that_was_there_first():
    pond = drawn("pond", 0, polar(turns(6), 4))
    before = with_features(land(3), [pond])
    after = with_features(before, [drawn("cliff", 1, [(-25, -2), (25, -2)])])
    is_wet = before.mask("water") < 0.5
    assert np.array_equal(after.heights[is_wet], before.heights[is_wet])
    assert (after.heights - before.heights).max() > 2.5


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_cliff_only_raises_the_land_and_by_no_more_than_its_height(name):
    bare = land(1)
    ground = with_features(bare, [drawn("cliff", 1, *AWKWARD[name])])
    raised = ground.heights - bare.heights
    assert raised.min() >= 0
    assert raised.max() < 3.4
    assert np.isfinite(ground.normals).all()
