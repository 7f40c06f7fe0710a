"""The one sampler gives the density that was asked for, evenly, and moves nothing elsewhere."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.place.cells import SIDE, cells_over, draws, hashed, layer_key
from glade.glade_addon.place.sampler import exactly, scatter

keys = st.builds(layer_key, st.integers(0, 2**31 - 1), st.text(max_size=5))
quick = settings(max_examples=20)


def square(half):
    return cells_over((-half, -half), (half, half))


def even(key, half, density):
    return scatter(key, square(half), lambda points: np.full(len(points), density), density)


def hill(points):
    return 8 * np.exp(-(points**2).sum(axis=1) / 200)


def copies(sample):
    return {(*point, each) for point, each in zip(sample.points.tolist(), sample.ids, strict=True)}


@quick
@given(keys, st.floats(0.002, 3))
def test_an_even_density_is_met_within_a_few_per_cent(key, density):
    assert len(even(key, 100, density)) == pytest.approx(density * 200**2, rel=0.03)


@quick
@given(keys)
def test_a_density_that_varies_is_met_in_each_ring(key):
    radii = np.hypot(*scatter(key, square(50), hill, 8).points.T)
    edges = np.array([0, 7, 12, 17, 50])
    expected = -np.diff(8 * np.pi * 200 * np.exp(-(edges**2) / 200))
    assert np.histogram(radii, edges)[0] == pytest.approx(expected, rel=0.05)


@quick
@given(keys, st.floats(0.001, 1), st.floats(1, 3), st.floats(5, 40), st.floats(0, 30))
def test_more_land_and_a_higher_density_move_no_copy(key, density, factor, half, more):
    assert copies(even(key, half, density)) <= copies(even(key, half + more, density * factor))


@quick
@given(keys, st.floats(-20, 20), st.floats(0, 8))
def test_a_change_of_density_moves_nothing_outside_it(key, edge, changed):
    before = scatter(key, square(25), hill, 8)
    after = scatter(key, square(25), lambda p: np.where(p[:, 0] > edge, changed, hill(p)), 8)
    assert copies(before[before.points[:, 0] <= edge]) == copies(after[after.points[:, 0] <= edge])


@quick
@given(keys, st.tuples(*[st.integers(-100_000, 100_000)] * 2), st.integers(1, 5))
def test_a_cells_first_candidates_are_one_to_each_square_of_a_grid(key, cell, power):
    side = 2**power
    found = exactly(side**2, key, np.array([cell], np.int32), lambda p: np.ones(len(p)), 1)
    squares = np.floor((found.points / SIDE - cell) * side)
    assert sorted(squares @ (side, 1)) == list(range(side**2))


@quick
@given(keys, st.integers(0, 3000), st.integers(1, 300))
def test_an_exact_count_is_met_and_a_higher_one_only_adds(key, count, more):
    fewer, most = (exactly(n, key, square(25), hill, 8) for n in (count, count + more))
    assert (len(fewer), len(most)) == (count, count + more)
    assert copies(fewer) < copies(most)


@quick
@given(keys)
def test_points_that_are_not_counted_move_none_that_are(key):
    def is_west(points):
        return points[:, 0] < 0

    west = exactly(500, key, square(25), lambda p: hill(p) * is_west(p), 8)
    both = exactly(500, key, square(25), hill, 8, is_west)
    assert copies(both[is_west(both.points)]) == copies(west)
    assert len(both) == pytest.approx(1000, rel=0.1)


def test_a_field_with_no_room_gives_no_points():
    assert not len(exactly(50, 1, square(25), lambda points: np.zeros(len(points)), 1))
    assert not len(scatter(1, square(25)[:0], hill, 8))


def test_each_seed_layer_and_cell_has_points_of_its_own():
    found = [even(layer_key(*pair), 25, 0.5) for pair in ((1, "a"), (2, "a"), (1, "b"))]
    within = np.vstack([sample.points for sample in found]) % SIDE
    assert len(np.unique(within.round(5), axis=0)) == len(within)


def test_a_copys_random_numbers_are_even_and_independent():
    found = even(3, 50, 2)
    numbers = np.c_[draws(found.ids, 6), found.points / SIDE % 1, found.needs]
    assert numbers.mean(axis=0) == pytest.approx(0.5, abs=0.01)
    assert np.corrcoef(numbers.T) == pytest.approx(np.eye(9), abs=0.03)


def test_the_hash_is_that_of_whole_numbers_of_any_width():
    """Saved glades depend on it, whatever NumPy's default integer is."""

    def plainly(*parts):
        state = 0x9E3779B9
        for part in parts:
            state ^= part % 2**32
            state = (state ^ state >> 16) * 0x85EBCA6B % 2**32
            state = (state ^ state >> 13) * 0xC2B2AE35 % 2**32
            state ^= state >> 16
        return state

    numbers = [-(2**31), -1, 0, 7, 2**31 - 1]
    found = hashed(2**32 - 5, np.array(numbers, np.int32))
    assert found.tolist() == [plainly(2**32 - 5, number) for number in numbers]
