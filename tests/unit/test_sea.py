"""A sea on a shore that is a beach in the west and a cliff in the east, in plain arrays."""

from functools import cache

import numpy as np
import pytest
from bounds import drawn

from glade.glade_addon.geometry.maths import smoothstep
from glade.glade_addon.place.features import with_features
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.systems.look.settings import Look
from glade.glade_addon.systems.sea.crags import crags_of
from glade.glade_addon.systems.sea.sheet import OPEN_SEA, sea_sheet

LEVEL = 2.0
OUTLINE = [(-50, 0), (50, 0), (50, -50), (-50, -50)]
BEYOND = 40 + np.geomspace(2, 800, 30)
AXIS = np.r_[-BEYOND[::-1], np.linspace(-40, 40, 81), BEYOND]


@cache
def shore():
    x, y = AXIS, AXIS[:, None]
    cliff = 15 * smoothstep(0, 4, y) * smoothstep(0, 10, x)
    # Far inland there is a hollow that is lower than the sea.
    heights = LEVEL + np.clip(0.08 * y, -9, 3) + cliff - 40 * (y > 300)
    bare = Ground(AXIS, len(BEYOND), heights, 0 * heights)
    sea = drawn("pond", 1, OUTLINE, curve="poly", sea=True, sea_level=LEVEL, depth=0.4)
    return bare, with_features(bare, [sea]), sea


def test_a_sea_lies_at_its_level_and_leaves_its_shores_and_its_bed_as_they_are():
    bare, ground, _ = shore()
    assert ground.levels == {1: LEVEL}
    assert ground.heights == pytest.approx(bare.heights, abs=0.02)


def test_on_land_that_is_too_low_or_too_high_it_gets_a_beach_or_a_bed():
    for height in (-3.0, 5.0):
        flat = Ground(AXIS, len(BEYOND), np.full((len(AXIS),) * 2, height), 0 * shore()[0].woods)
        ground = with_features(flat, [shore()[2]])
        wet, dry = ground.heights_at(np.array([(0, -3.0), (0, 2.0)]))
        assert wet < LEVEL - 0.15
        assert dry > LEVEL + 0.1


def test_it_runs_on_to_the_horizon_but_into_no_hollow_that_it_cannot_reach():
    _, ground, sea = shore()
    sheet = sea_sheet(sea.shape, LEVEL, 1.0, ground)
    x, y, z = sheet.positions.T
    assert z == pytest.approx(LEVEL)
    assert y.max() < 6
    assert min(-y.min(), x.max(), -x.min()) > 0.99 * OPEN_SEA
    near = (np.abs(x) < 30) & (y < -4) & (y > -38)
    assert sheet.attributes["depth"][near] == pytest.approx(-0.08 * y[near], abs=0.05)
    assert sheet.attributes["travel"][near] == pytest.approx(-y[near], abs=1.5)


def test_rock_faces_the_cliff_from_the_water_to_its_brink_and_leaves_the_beach_and_a_path():
    _, ground, sea = shore()
    x, y, z = crags_of(sea.shape, LEVEL, ground, Look(), 1).positions.T
    assert x.min() > -3
    for west in range(10, 35, 5):
        here = (x > west) & (x < west + 5)
        assert z[here].min() < LEVEL
        assert LEVEL + 13 < z[here].max() < LEVEL + 16
        assert y[here & (z > LEVEL + 2)].min() < 0
    crossed = with_features(ground, [drawn("path", 2, [(22, 30), (22, 0.5)])])
    flat = crags_of(sea.shape, LEVEL, crossed, Look(), 1).positions[:, :2]
    assert crossed.distance("path", flat.astype(float)).min() > -0.2


@pytest.mark.parametrize(("x", "spread"), [(-20, 2), (25, 0)])
def test_a_stream_fans_out_over_a_beach_but_not_over_a_cliff(x, spread):
    bare, _, sea = shore()
    ground = with_features(bare, [sea, drawn("stream", 2, [(x, 35), (x, -2)], width=1)])
    (brook,) = ground.of_kind("stream")
    (run,) = brook.profile.runs
    inland, mouth = np.interp((-20, -2), -run.centres[:, 1], run.halves)
    assert mouth - inland == pytest.approx(spread, abs=0.6)
    if spread:
        across = np.c_[x + np.linspace(-1.5, 1.5, 7), np.ones(7)]
        assert (ground.heights_at(across) < LEVEL).all(), "No sand parts it from the sea"
