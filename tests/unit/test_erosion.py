"""Erosion and drainage, in plain arrays."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.grids import regridded
from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.place.drainage import drain
from glade.glade_addon.place.erosion import erode
from glade.glade_addon.place.flow import downstream_solution

quickly = settings(max_examples=15, deadline=None, derandomize=True)
seeds = st.integers(0, 10_000)


def rough(seed, count=21):
    """Whole numbers, so that there are pits, flats and ties."""
    heights = np.random.default_rng(seed).integers(0, 6, (count, count)).astype(float)
    return heights, np.linspace(-20, 20, count)


def mountain(seed, count):
    axis = np.linspace(-500, 500, count)
    dome = 250 * np.exp(-(axis[None] ** 2 + axis[:, None] ** 2) / 350**2)
    return dome + 120 * grid_noise(seed, "test", axis / 450, 3), axis


def filled_slowly(heights):
    water = np.pad(np.full_like(heights[1:-1, 1:-1], np.inf), 1) + heights
    for _ in range(heights.size):
        around = np.lib.stride_tricks.sliding_window_view(water, (3, 3)).min(axis=(2, 3))
        if np.array_equal(lower := np.maximum(heights[1:-1, 1:-1], around), water[1:-1, 1:-1]):
            break
        water[1:-1, 1:-1] = lower
    return water


@quickly
@given(seeds)
def test_all_water_leaves_the_land_and_hollows_fill_to_their_rims(seed):
    heights, axis = rough(seed)
    drainage = drain(heights, axis)
    assert np.array_equal(drainage.filled, filled_slowly(heights))
    areas = np.zeros(heights.size)
    for node in range(heights.size):
        way = drainage.downstream(node)
        areas[way] += 4
        assert np.abs(drainage.points(way[-1])).max() == 20
        assert np.abs(np.diff(drainage.points(way), axis=0)).max(initial=0) <= 2
        assert (np.diff(drainage.filled.flat[way]) <= 0).all()
    assert np.allclose(drainage.areas.ravel(), areas)


@quickly
@given(seeds)
def test_the_solution_along_the_links_meets_its_equation(seed):
    receivers = drain(*rough(seed)).receivers
    own, share = np.random.default_rng(seed).random((2, len(receivers)))
    found = downstream_solution(receivers, own, share)
    flows = receivers != np.arange(len(receivers))
    assert np.allclose(found, own + flows * share * found[receivers])


@quickly
@given(seeds)
def test_every_river_ends_in_a_lake_the_sea_the_edge_or_a_river_that_does(seed):
    heights, axis = mountain(seed, 65)
    heights += 25 * grid_noise(seed, "hollows", axis / 60, 1)
    drainage = drain(heights, axis, sea=heights < -10)
    lakes = drainage.lakes(least_area=1000, least_depth=1)
    for lake in lakes:
        assert (drainage.filled[lake.under] == lake.level).all()
        assert heights.flat[lake.spill] == lake.level
    reached = set()
    for river in drainage.rivers(8000, lakes):
        last = river.nodes[-1]
        assert np.array_equal(drainage.receivers[river.nodes[:-1]], river.nodes[1:])
        assert {
            "edge": np.abs(river.points[-1]).max() == 500,
            "sea": heights.flat[last] < -10,
            "lake": any(lake.under.flat[last] for lake in lakes),
            "river": last in reached,
        }[river.end]
        assert (np.diff(river.widths(5)) >= 0).all()
        reached |= set(river.nodes)
    assert reached


@pytest.mark.parametrize("seed", range(3))
def test_a_coarse_land_has_the_valleys_of_the_fine_one(seed):
    heights, _ = mountain(seed, 257)
    fine, coarse = erode(heights, seed)[::4, ::4], erode(heights[::4, ::4], seed)
    cut = heights[::4, ::4] - coarse
    assert np.abs(fine - coarse).mean() < 0.1 * cut.std()


def test_erosion_gathers_water_into_valleys_and_more_of_it_cuts_deeper():
    heights, axis = mountain(4, 129)
    light, heavy = erode(heights, 4, 0.2), erode(heights, 4, 1)
    assert 0 < (heights - light).mean() < (heights - heavy).mean()

    def share_in_rivers(land):
        return (drain(land, axis).areas > 1500).mean()

    assert share_in_rivers(heavy) < 0.8 * share_in_rivers(heights)
    assert np.array_equal(heavy, erode(heights, 4, 1))
    assert np.allclose(erode(8 * heights, 4, 1), 8 * heavy)


@pytest.mark.parametrize("count", [2, 17, 100])
def test_erosion_spares_the_sea_level_land_and_where_it_is_off(count):
    heights, axis = mountain(5, count)
    eroded = erode(heights, 5, np.outer(np.ones(count), axis > 0), sea=40)
    spared = (heights <= 40) | (axis <= 0)
    assert np.array_equal(eroded[spared], heights[spared])
    assert (eroded[heights > 40] >= 40).all()
    assert np.allclose(erode(np.full((count, count), 3.0), 5, 1), 3)


def test_a_slope_stays_a_slope_on_another_grid():
    axis, onto = np.linspace(0, 8, 9), np.linspace(0, 8, 30)
    slope = regridded(axis[None] + 3 * axis[:, None], axis, onto)
    assert np.allclose(slope, onto[None] + 3 * onto[:, None])
