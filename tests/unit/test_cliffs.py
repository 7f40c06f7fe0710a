"""Cliffs on random land, in plain arrays."""

from dataclasses import replace

import numpy as np
import pytest
from bounds import AWKWARD, drawn, examples, floating, land, seeds, winding
from hypothesis import given
from hypothesis import strategies as st

from glade.glade_addon.geometry.maths import polar, turns
from glade.glade_addon.geometry.tracks import Track, left_of
from glade.glade_addon.geometry.triangles import Triangles
from glade.glade_addon.place.features import with_features
from glade.glade_addon.systems.cliffs.model import cliff_meshes
from glade.glade_addon.systems.look.settings import Look

quick = examples(10)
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
    assert rise(ground, bare, middle + 1.3 * high) == pytest.approx(3, abs=0.55)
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
    inside = np.vstack([ring * share for share in (0, 0.2, 0.5)]) + 2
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


def modelled(ground):
    return cliff_meshes(ground.of_kind("cliff")[0], ground, Look(), 5)


def top_of(mesh, points):
    quads = np.vstack([faces for faces in mesh.faces if faces.shape[1] == 4])
    halves = np.vstack([quads[:, :3], quads[:, [0, 2, 3]]])
    corners = mesh.positions[halves].astype(float)
    return Triangles(corners, 0 * corners).span(points)[1]


@quick
@given(seeds, grids, st.booleans())
def test_turf_hides_the_slope_of_the_grid_and_is_what_things_stand_on(seed, nodes, closed):
    rng = np.random.default_rng(seed)
    line = polar(turns(6), rng.uniform(7, 14, 6)) if closed else winding(rng)[0]
    bare = land(seed, 1.5, nodes)
    ground = with_features(bare, [drawn("cliff", 1, line, closed)])
    points = rng.uniform(-15, 15, (3000, 2))
    grid, seats = ground.sample(ground.heights, points), ground.seat(points)[:, 2]
    tops = top_of(modelled(ground)[1], points)
    raised = ground.heights - bare.heights
    east, north = (
        ground.sample(raised, points + to) - ground.sample(raised, points)
        for to in 1e-3 * np.eye(2)
    )
    is_step = np.hypot(east, north) > 0.8e-3
    assert is_step.sum() > 10
    assert (tops[is_step] > grid[is_step] - 0.1).all()
    is_lifted = seats > grid + 0.05
    assert seats[is_lifted] == pytest.approx(tops[is_lifted], abs=0.25)


@examples(5)
@given(seeds, grids)
def test_rock_stands_all_along_a_cliff_but_where_a_path_passes_and_none_floats(seed, nodes):
    line, way = winding(np.random.default_rng(seed))
    path = drawn("path", 2, np.outer((-20, 20), left_of(way)))
    cliff = drawn("cliff", 1, 0.6 * line, height=2.5)
    ground = with_features(land(seed, 1.5, nodes), [cliff, path])
    rock, turf = modelled(ground)
    is_showing = rock.positions[:, 2] > ground.sample(ground.heights, rock.positions[:, :2])
    assert path.shape.distance(rock.positions[is_showing, :2]).min() > -0.1
    assert path.shape.distance(turf.positions[:, :2]).min() > -0.1
    on_path = np.outer(np.linspace(-9, 9, 50), left_of(way))
    assert not np.isfinite(top_of(turf, on_path)).any()

    track = Track(cliff.shape.lines[0])
    along = np.linspace(6, track.length - 6, 40)
    middles = track.at(along)[:, :2] + 0.45 * left_of(track.heading(along))
    middles = middles[path.shape.distance(middles) > 3]
    tops = np.fmax(top_of(rock, middles), top_of(turf, middles))
    assert np.median(tops - ground.sample(ground.heights, middles)) > 1.2
    assert floating(rock, replace(ground, footprints=())) == []


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_cliff_can_be_modelled(name):
    cliff = drawn("cliff", 1, *AWKWARD[name])
    ground = with_features(
        land(1), [cliff, replace(cliff, id=2), drawn("path", 3, *AWKWARD["short"])]
    )
    for mesh in modelled(ground):
        assert np.isfinite(mesh.positions).all()
        assert (cliff.shape.distance(mesh.positions[:, :2]) < 5).all()
