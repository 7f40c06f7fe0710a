"""The land beyond the square, and erosion on a height map, in plain arrays."""

import numpy as np
import pytest

from glade.glade_addon.geometry.grids import grades
from glade.glade_addon.geometry.noise import grid_noise
from glade.glade_addon.place.horizon import (
    MARGIN,
    Country,
    beyond_edge,
    far_ranges,
    outside_of,
    round_map,
)
from glade.glade_addon.place.relief import HeightMap
from glade.glade_addon.place.settings import Terrain

OPEN = Terrain(landform="highland", size=400)


def axis_of(count):
    beyond = 200 + beyond_edge(OPEN)
    return np.r_[-beyond[::-1], np.linspace(-200, 200, count), beyond]


def test_open_country_ends_too_far_off_to_show_from_the_air():
    beyond = beyond_edge(OPEN)
    assert np.degrees(np.arctan2(150, beyond[-1])) < 2
    assert beyond[0] < 1.5
    assert (np.diff(beyond, 2) > 0).all()


def test_far_ranges_leave_the_square_alone_and_agree_on_any_grid():
    country = Country(height=4, sharpness=1)
    coarse, fine = (far_ranges(3, OPEN, axis_of(count), country) for count in (81, 161))
    assert not coarse[MARGIN:-MARGIN, MARGIN:-MARGIN].any()
    assert coarse.max() > 2 * OPEN.hills
    assert np.abs(coarse[:MARGIN, :MARGIN] - fine[:MARGIN, :MARGIN]).mean() < 0.02 * coarse.max()


def test_a_map_of_a_shore_goes_on_as_sea_on_one_side_and_hills_on_the_other():
    axis = axis_of(81)
    shore = HeightMap(np.tile(np.linspace(-1, 1, 41).clip(0)[:, None], 41), 60).on(axis, 400)
    land, outside = round_map(1, shore, axis), outside_of(axis, 200)
    assert land[outside == 0] == pytest.approx(shore[outside == 0])
    assert land[: MARGIN - 1].max() < 3
    assert np.ptp(land[-40]) > 40
    assert grades(land, axis)[outside < 15].max() < 0.4


def test_erosion_keeps_a_maps_outline_and_its_sea():
    x, y = np.linspace(-2, 2, 61), np.linspace(-1, 1, 31)[:, None]
    island, axis = HeightMap((0.8 - np.hypot(x, y)).clip(0), 50), axis_of(129)
    before, after = island.on(axis, 400), island.eroded(0.7).on(axis, 400)
    assert np.array_equal(np.isnan(before), np.isnan(after))
    assert np.abs(after[before == 0]).max() < 1e-6
    assert np.nanmax(before - after) > 3


def test_the_land_round_an_oblong_map_is_as_rough_as_the_map():
    steps, axis = np.linspace(0, 8, 81), axis_of(129)
    pictured = HeightMap(1 + grid_noise(1, "map", steps, 2)[20:61], 20).on(axis, 400)
    grade, (x, y) = grades(round_map(1, pictured, axis), axis), np.meshgrid(axis, axis)
    away = np.maximum(np.abs(x) - 200, np.abs(y) - 100)
    inside, beyond = grade[away < 0], grade[(away > 0) & (away < 80)]
    assert 0.7 < beyond.mean() / inside.mean() < 1.4
    assert beyond.max() < 2 * inside.max()
