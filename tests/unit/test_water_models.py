"""The meshes of streams, falls and ponds' shores, on fine, coarse and reshaped land."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from waters import cliff, hills, laid, land, pond, stream, winding

from glade.glade_addon.geometry.maths import polar, turns
from glade.glade_addon.geometry.triangles import Triangles
from glade.glade_addon.place.crossings import crossings_of
from glade.glade_addon.place.features import with_features
from glade.glade_addon.place.footprints import Outline
from glade.glade_addon.place.kinds import WATER
from glade.glade_addon.place.relief import grid_points
from glade.glade_addon.place.reshaping import as_drawn
from glade.glade_addon.systems.cliffs.stone import Stone
from glade.glade_addon.systems.look.settings import Look
from glade.glade_addon.systems.streams import following  # noqa: F401
from glade.glade_addon.systems.streams.blockages import blockage_notice
from glade.glade_addon.systems.streams.dressing import Dresser
from glade.glade_addon.systems.streams.falls import Fall, crags_of, mist_of, sheet_of, spray_of
from glade.glade_addon.systems.streams.ribbons import bank_mesh, water_mesh
from glade.glade_addon.systems.terrain.shapes import height_field
from glade.glade_addon.systems.water import models
from glade.glade_addon.systems.water.margins import bank_of, surf_of
from glade.glade_addon.systems.water.shore import Shore, lily_rows, reed_rows

seeds = st.integers(0, 2**31 - 1)
grids = st.sampled_from([27, 103, 201])
# A seed has no simpler form to shrink to.
quick = settings(max_examples=12, phases=[Phase.generate])
NO_STONES = np.empty((0, 5))


def triangles(mesh):
    quads = np.vstack(mesh.faces)
    corners = mesh.positions[np.vstack([quads[:, :3], quads[:, [0, 2, 3]]])]
    return Triangles(corners, 0 * corners + (0, 0, 1))


def top_of(mesh, ground, points):
    own = triangles(mesh).span(points)[1] if len(mesh.positions) else np.nan
    return np.fmax(own, ground.sample(ground.heights, points))


def rim_of(mesh):
    quads = np.vstack(mesh.faces)
    edges = np.sort(np.stack([quads, np.roll(quads, 1, axis=1)], axis=-1).reshape(-1, 2))
    edges, uses = np.unique(edges, axis=0, return_counts=True)
    return mesh.positions[np.unique(edges[uses == 1])]


@quick
@given(seeds, grids, st.booleans())
def test_the_rim_of_the_water_is_hidden_in_its_banks(seed, nodes, solid):
    points = winding(np.random.default_rng(seed))
    ground = with_features(hills(seed, nodes, 2, solid), [stream(1, points)])
    rim = rim_of(water_mesh(laid(ground, 1), ground, NO_STONES, []))
    assert (top_of(bank_mesh(laid(ground, 1), ground), ground, rim[:, :2]) > rim[:, 2]).all()


@quick
@given(seeds, grids, st.sampled_from([0.3, 2.4, 12]), st.sampled_from([0.02, 1, 8, 50]))
def test_any_scribble_on_steep_land_gives_sound_meshes(seed, nodes, width, reach):
    rng = np.random.default_rng(seed)
    drawn = stream(1, rng.uniform(-reach, reach, (5, 2)), width=width)
    ground = with_features(hills(seed, nodes, 25), [drawn, pond(2, (6, 0), 4)])
    own = laid(ground, 1)
    dresser = Dresser(own, ground, seed)
    stones = dresser.stones()
    meshes = [water_mesh(own, ground, stones, []), bank_mesh(own, ground)]
    meshes += [models.stones(Look(), stones, ground), models.reeds(Look(), dresser.reeds())]
    for run in own.profile.runs:
        assert np.diff(run.levels).max() <= 1e-9
        for fall in (Fall(run, *ends, "strands") for ends in run.falls[:2]):
            meshes += [sheet_of(fall), spray_of(fall, rng), mist_of(fall, rng)]
            meshes.append(crags_of(fall, Stone(Look(), 0.5, 1)))
            meshes.append(models.stones(Look(), dresser.round_fall(fall), ground))
        assert all(len(dresser.in_rapids(run, *ends)) for ends in run.rapids[:2])
    for mesh in meshes:
        for values in (mesh.positions, *mesh.attributes.values()):
            assert len(values) == len(mesh.positions)
            assert np.isfinite(values).all()


@quick
@given(seeds, grids, st.sampled_from([8, 30]))
def test_a_cliff_gives_one_fall_from_its_lip_into_its_pool(seed, nodes, upstream):
    rng = np.random.default_rng(seed)
    points = np.c_[rng.uniform(-3, 3, 3), [upstream, 0, -20]][:: rng.choice([1, -1])]
    rock, flat = cliff(2, [(-25, -2), (25, 2)], height=3), land(lambda x, y: 0, nodes)
    ground = with_features(flat, [stream(1, points), rock])
    assert [each.rule for each in crossings_of(laid(ground, 1), ground)].count("waterfall") == 1
    [run] = laid(ground, 1).profile.runs
    sheet = sheet_of(Fall(run, *run.falls[0], "auto")).positions
    assert sheet[:, 2].max() == pytest.approx(2.8, abs=0.4)
    assert sheet[:, 2].min() < run.levels[run.falls[0][1]]
    assert np.abs(sheet[:, 1]).max() < 3.5
    apart = with_features(flat, [stream(1, points / 3 - (0, 22)), rock])
    assert not crossings_of(laid(apart, 1), apart)


@quick
@given(seeds, grids)
def test_no_bank_lies_across_a_stream_that_it_joins(seed, nodes):
    rng = np.random.default_rng(seed)
    branch = stream(2, [(rng.uniform(-15, 15), 20), (0, 0)], width=1.3)
    slope = land(lambda x, y: 0.1 * (y - x), nodes)
    ground = with_features(slope, [stream(1, [(-25, 0), (25, 0)]), branch])
    [run] = laid(ground, 1).profile.runs
    for each in ground.footprints:
        assert (top_of(bank_mesh(each, ground), ground, run.centres) < run.levels).all()


def test_foam_lies_behind_a_stone_and_not_before_it():
    ground = with_features(land(lambda x, y: 0), [stream(1, [(-20, 0), (20, 0)])])
    water = water_mesh(laid(ground, 1), ground, np.array([(0, 0, 0, 0.3, 0)]), [])
    x = water.positions[water.attributes["foam"] > 0.2, 0]
    assert -1 < x.min() < 0
    assert x.max() > 1.5


@pytest.mark.parametrize("lift", [-1.5, 2.0])
def test_a_stream_follows_sculpted_land_and_its_pond(lift):
    features = [stream(1, [(-25, 0), (20, 0)]), pond(2, (20, 0), 5)]
    ground = with_features(land(lambda x, y: -0.03 * x), features)
    drawn = as_drawn(ground, triangles(height_field(ground.axis, ground.heights + lift)), True)
    [before], [after] = (laid(each, 1).profile.runs for each in (ground, drawn))
    assert after.levels == pytest.approx(before.levels + lift, abs=0.01)
    assert after.levels[-1] == drawn.levels[2]
    assert not blockage_notice(laid(drawn, 1), drawn)


@pytest.mark.parametrize(("height", "is_blocked"), [(0.4, False), (3, True)])
def test_it_backs_up_behind_a_low_rise_and_tells_of_a_high_one(height, is_blocked):
    def ridge(x, y):
        return height * np.exp(-(((x - 10) / 3) ** 2))

    line = [stream(1, [(-25, 0), (25, 0)])]
    dug = with_features(land(lambda x, y: 0), line)
    sculpted = height_field(dug.axis, dug.heights + ridge(dug.axis, 0))
    for ground in (
        with_features(land(ridge, solid=True), line),
        as_drawn(dug, triangles(sculpted), True),
    ):
        assert np.diff(laid(ground, 1).profile.runs[0].levels).max() <= 0
        assert ("at x 10, y 0" in blockage_notice(laid(ground, 1), ground)) == is_blocked


@quick
@given(seeds, grids, st.sampled_from([1.5, 5, 20]), st.sampled_from([0.9, 15]))
def test_a_pond_is_whole_on_any_grid_and_its_plants_keep_to_the_shallows(seed, nodes, radius, deep):
    rng = np.random.default_rng(seed)
    ground = with_features(hills(seed, nodes), [pond(1, rng.uniform(-5, 5, 2), radius, depth=deep)])
    shape, level = laid(ground, 1).shape, ground.levels[1]
    points = rng.uniform(*(shape.box + [[-1], [1]]), (1500, 2))
    bank = bank_of(shape, level, ground, ground.axis)
    shore, top = shape.distance(points), top_of(bank, ground, points)
    assert (top[shore < -0.3] < level).all()
    assert (top[(shore > 0.3) & (shore < 1)] > level).all()
    for place in (reed_rows, lily_rows):
        plants = place(rng, 60, Shore(shape, level, ground))
        assert (level - ground.seat(plants[:, :2])[:, 2] < 1.5).all()
    assert bool(len(surf_of(shape, level, ground).positions)) == (radius == 20)


@pytest.mark.parametrize("nodes", [27, 201])
def test_an_island_stays_dry_and_waves_lap_it_too(nodes):
    rings = [polar(turns(40), 25), polar(turns(20), 2.5) + (1.3, 1.6)]
    lake = replace(pond(1, (0, 0), 1), shape=Outline.through(rings))
    ground = with_features(land(lambda x, y: 0, nodes), [lake])
    island = grid_points(*2 * [np.linspace(-1.4, 1.4, 9)]) + (1.3, 1.6)
    level = ground.levels[1]
    assert (top_of(bank_of(lake.shape, level, ground, ground.axis), ground, island) > level).all()
    assert (ground.distance(WATER, island) > 0).all()
    surf = triangles(surf_of(lake.shape, level, ground))
    assert surf.span(np.array([(5.0, 2), (0, 23)]))[1] == pytest.approx(level, abs=0.02)
