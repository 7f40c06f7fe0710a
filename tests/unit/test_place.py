"""Features on the ground, in plain arrays."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.curves import Spline, flattened, round_outline, rounded
from glade.glade_addon.geometry.distances import is_inside, outside_ribbon, simplified
from glade.glade_addon.geometry.maths import distance_to_segment, lifted, turns
from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.place.features import with_features
from glade.glade_addon.place.footprints import Course, Footprint, Outline
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.place.land import steepness
from glade.glade_addon.place.relief import grid_points
from glade.glade_addon.systems.paths.settings import PathFeature
from glade.glade_addon.systems.water.settings import PondFeature
from glade.glade_addon.systems.water.shapes import water_sheet

seeds = st.integers(0, 2**31 - 1)
quick = settings(max_examples=15)
AXIS = np.linspace(-40, 40, 201)


def hilly(seed):
    heights = 4 * grid_noise(seed, "test", AXIS / 25, 3)
    return Ground(AXIS, 0, heights, 0 * heights)


def pond(rng, number, centre, radius):
    ring = flattened(round_outline(rng, centre, radius))[:-1]
    return Footprint(number, "pond", PondFeature(), Outline.through([ring]))


def path(number, points):
    line = flattened(Spline(rounded(points)))
    return Footprint(number, "path", PathFeature(), Course.along([line], 1.3))


@quick
@given(seeds)
def test_the_distance_to_a_line_is_that_to_its_nearest_segment(seed):
    rng = np.random.default_rng(seed)
    line, points = np.cumsum(rng.normal(0, 2, (30, 2)), axis=0), rng.uniform(-20, 20, (300, 2))
    nearest = np.min([distance_to_segment(points, *line[n : n + 2]) for n in range(29)], axis=0)
    assert outside_ribbon(lifted(line, 0.5), points, 6)[0] == pytest.approx(
        np.minimum(nearest - 0.5, 6)
    )
    fewer = simplified(lifted(line, 0), 0.5)
    assert outside_ribbon(fewer, line, 6)[0].max() <= 0.5 + 1e-9


@quick
@given(seeds)
def test_a_ring_inside_another_is_an_island(seed):
    points = np.random.default_rng(seed).uniform(-4, 4, (300, 2))
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])
    away = np.abs(points).max(axis=1)
    assert np.array_equal(is_inside([3 * square, square[::-1]], points), (away > 1) & (away < 3))
    outline = Outline.through([3 * square[:-1], square[:-1]])
    assert (outline.distance(outline.edge(turns(50) + 0.01, 0.9)) <= 1e-9).all()


@quick
@given(seeds)
def test_water_lies_in_its_basin_and_its_rim_is_hidden_in_the_bank(seed):
    rng = np.random.default_rng(seed)
    ponds = [
        pond(rng, n + 1, rng.uniform(-4, 4, 2) + (x, 0), rng.uniform(2, 7))
        for n, x in enumerate((-18, 18))
    ]
    crossing = path(3, np.c_[(-35, 0, 35), rng.uniform(-8, 8, 3)])
    ground = with_features(hilly(seed), [crossing, *ponds])
    for each in ponds:
        level, sheet = ground.levels[each.id], water_sheet(each.shape).positions[:, :2]
        outside, floor = each.shape.distance(sheet), ground.seat(sheet)[:, 2]
        assert floor[outside < -0.3].max() < level < floor[outside > 0.45].min()
        assert ground.above(lifted(sheet[outside < -0.3], 0))[:, 2] == pytest.approx(level)


@quick
@given(seeds)
def test_a_feature_changes_nothing_outside_its_bounds(seed):
    rng = np.random.default_rng(seed)
    others = [path(1, rng.uniform(-35, 35, (4, 2))), pond(rng, 2, (28, 28), 4)]
    centre = rng.uniform(-25, 10, 2)
    new = pond(rng, 3, centre, 3) if seed % 2 else path(3, centre + rng.uniform(-6, 6, (3, 2)))
    without, both = (with_features(hilly(seed), each) for each in (others, [new, *others]))
    nodes, (low, high) = grid_points(AXIS, AXIS), new.bounds
    is_far = ~((nodes > low) & (nodes < high)).all(axis=1).reshape(both.heights.shape)
    assert not np.array_equal(both.heights, without.heights)
    assert np.array_equal(both.heights[is_far], without.heights[is_far])
    for name in ("path", "water"):
        assert np.array_equal(both.mask(name)[is_far], without.mask(name)[is_far])


@quick
@given(seeds)
def test_ponds_that_touch_are_one_water(seed):
    rng = np.random.default_rng(seed)
    chain = [
        pond(rng, int(n), (x, 0), 4)
        for n, x in zip(rng.permutation(3) + 1, (-6, 0, 6), strict=True)
    ]
    ground = with_features(hilly(seed), chain)
    (level,) = set(ground.levels.values())
    assert ground.seat(np.c_[np.linspace(-8, 8, 40), np.zeros(40)])[:, 2].max() < level


def test_a_pond_on_a_hillside_has_banks_and_no_wall():
    heights = np.broadcast_to(0.3 * AXIS[:, None], (len(AXIS), len(AXIS)))
    dug = pond(np.random.default_rng(1), 1, (0, 0), 4)
    ground = with_features(Ground(AXIS, 0, heights, 0 * heights), [dug])
    assert not steepness(ground.normals)[ground.mask("water") > 0].round().any()
