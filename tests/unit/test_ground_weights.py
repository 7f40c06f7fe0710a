"""The weights of the ground's materials: by slope, under trees and under paint."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.maths import lifted
from glade.glade_addon.geometry.painted_masks import ADDED, ERASED, PaintedMask
from glade.glade_addon.systems.ground_materials.forest_floor import (
    LEAVES,
    NEEDLES,
    NOTHING,
    forest_floor,
)
from glade.glade_addon.systems.ground_materials.shapes import (
    MATERIALS,
    bareness,
    repainted,
    steep_rock,
)

seeded = settings(max_examples=15, derandomize=True, deadline=None)
AXIS = np.linspace(-30, 30, 121)
AWAY = np.hypot(AXIS, AXIS[:, None])


def wood(seed, sheds):
    """Trees 4 m apart, within 10 m of the middle."""
    steps = np.arange(-8, 9, 4.0)
    spots = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    spots += np.random.default_rng(seed).uniform(-1, 1, spots.shape)
    return np.c_[spots, np.tile((0.3, 3.2, sheds), (len(spots), 1))]


def disc(channel, centre, radius):
    mask = PaintedMask.blank(0.15)
    cells = mask.cells_near(np.array(centre), radius)
    paint = np.zeros((len(cells), 3), np.float32)
    paint[:, channel] = np.hypot(*(cells * mask.cell - centre).T) < radius
    return mask.written(cells, paint)


@seeded
@given(st.integers(0, 999), st.sampled_from([(LEAVES, "litter"), (NEEDLES, "needles")]))
def test_a_wood_has_litter_moss_and_bare_feet_and_nothing_beyond_its_crowns(seed, kind):
    trees = wood(seed, kind[0])
    floor = forest_floor(seed, AXIS, 30, trees)
    assert ("broadleaf" in floor) == ("litter" in floor) == (kind[0] == LEAVES)
    assert (floor[kind[1]][AWAY < 8] > 0.5).mean() > 0.25
    assert 0.03 < (floor["moss"][AWAY < 10] > 0.5).mean() < 0.6
    column, row = np.searchsorted(AXIS, trees[12, :2])
    assert floor["dirt"][row, column] > 0.9
    assert all(each.max() <= 1 + 1e-6 and not each[AWAY > 19].any() for each in floor.values())


def test_a_lone_tree_keeps_its_turf_and_dead_trees_shed_nothing():
    lone = forest_floor(0, AXIS, 30, np.array([(0, 0, 0.5, 6, LEAVES)]))
    assert lone.pop("broadleaf")[AWAY < 3].min() > 0.99
    assert max(each.max() for each in lone.values()) < 0.5
    assert not forest_floor(0, AXIS, 30, wood(0, NOTHING))


def test_a_finer_ground_has_the_same_floor():
    coarse, fine = (
        forest_floor(3, np.linspace(-30, 30, n), 30, wood(3, LEAVES)) for n in (121, 601)
    )
    for name in coarse:
        assert np.abs(fine[name][::5, ::5] - coarse[name]).max() < 0.25


@seeded
@given(st.sampled_from(MATERIALS), st.floats(-20, 20), st.floats(-20, 20))
def test_paint_takes_the_place_of_other_materials_and_changes_nothing_else(name, x, y):
    before = {each: np.full(AWAY.shape, 0.7) for each in ("litter", "needles", "broadleaf")}
    away = np.hypot(AXIS - x, AXIS[:, None] - y)
    after = repainted(before, {name: disc(ADDED, (x, y), 3)}, AXIS)
    for each, weights in after.items():
        assert weights[away < 2.5] == pytest.approx(
            {name: 1, "broadleaf": 0.7}.get(each, 0), abs=1e-5
        )
        assert weights[away > 3.5] == pytest.approx(0.7 * (each in before))
    assert before["litter"].min() == 0.7


def test_erasing_litter_clears_needles_too():
    before = {each: np.ones(AWAY.shape) for each in ("litter", "needles", "moss")}
    after = repainted(before, {"litter": disc(ERASED, (0, 0), 3)}, AXIS)
    assert {name for name, each in after.items() if each[AWAY < 2].max() > 0.01} == {"moss"}


def test_rock_comes_with_the_slope_and_later_on_a_bank_that_was_dug():
    angles = np.radians([0, 35, 45, 55, 80])
    normals = lifted(np.c_[np.sin(angles), 0 * angles], np.cos(angles))
    natural, dug = steep_rock(normals, normals), steep_rock(normals, normals[[0] * 5])
    assert bareness({"rock": natural}).tolist() == [0, 0, 1, 1, 1]
    assert bareness({"rock": dug}).tolist() == [0, 0, 0, 0, 1]
