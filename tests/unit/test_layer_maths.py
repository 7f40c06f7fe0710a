"""Spacing, neighbours, far distances, patterns and mixes, against slow and plain answers."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.distances import outside_ribbon
from glade.glade_addon.geometry.neighbours import pairs_within
from glade.glade_addon.place.cells import cells_over
from glade.glade_addon.place.far_distances import far_distance
from glade.glade_addon.place.footprints import Course, Footprint
from glade.glade_addon.place.ground import Ground
from glade.glade_addon.place.spacing import most_at, spaced
from glade.glade_addon.recipe.mixes import mix_of, mix_text
from glade.glade_addon.systems.layers.measures import Hollow, ToFeatures, Wetness
from glade.glade_addon.systems.layers.patterns import CLUMP_PEAK, clumps, patches
from glade.glade_addon.systems.layers.rules import DistanceRule, Limits
from glade.glade_addon.systems.layers.sites import GroundSites

keys = st.integers(0, 2**32 - 1)
quick = settings(max_examples=15)


def gaps(points, others):
    return np.linalg.norm(points[:, None] - others, axis=-1)


def within(key, half, density, spacing, side):
    found = spaced(key, cells_over((-half, -half), (half, half)), density, spacing)
    return found.points[(np.abs(found.points).max(axis=1) < side) & (found.needs < 1)]


def land(heights_of):
    axis = np.r_[-90, np.linspace(-30, 30, 61), 90]
    heights = heights_of(axis[None], axis[:, None]) * np.ones((63, 63), np.float32)
    return Ground(axis, 1, heights, 0 * heights)


@quick
@given(keys, st.floats(0.01, 30))
def test_pairs_are_just_those_that_lie_within_each_radius(key, widest):
    rng = np.random.default_rng(key)
    points, centres = rng.normal(0, 9, (300, 2)), rng.normal(5, 15, (60, 2))
    radii = widest * rng.random(60) ** 3
    found = [
        pair for a, b, _ in pairs_within(points, centres, radii) for pair in zip(a, b, strict=True)
    ]
    assert sorted(found) == [*map(tuple, np.argwhere(gaps(points, centres) < radii))]


@quick
@given(keys, st.floats(0.4, 9), st.floats(0.3, 1))
def test_spacing_holds_and_any_density_that_it_has_room_for_is_met(key, spacing, fullness):
    half, density = 22 * spacing, fullness * most_at(spacing)
    points = within(key, half, density, spacing, half)
    assert (gaps(points, points) < spacing).sum() == len(points)
    assert len(points) == pytest.approx(density * 4 * half**2, rel=0.08)


@quick
@given(keys, st.floats(0.5, 3))
def test_with_spacing_more_land_moves_nothing_and_more_density_only_adds(key, spacing):
    def found(half, fullness):
        return {*map(tuple, within(key, half, fullness * most_at(spacing), spacing, 12.5))}

    assert found(12.5, 0.6) < found(12.5, 0.95) == found(25, 0.95)


@quick
@given(keys, st.floats(0, 40), st.floats(0, 40), st.sampled_from([0, 0.5, 9]), st.booleans())
def test_a_rule_on_a_distance_is_exact_for_all_its_short_cuts(key, low, span, edge, is_inverted):
    rng = np.random.default_rng(key)
    line = np.c_[rng.normal(0, 2, (40, 2)).cumsum(axis=0), np.linspace(0.5, 2, 40)]
    path, points = Footprint(1, "path", None, Course((line,))), rng.uniform(-50, 50, (4000, 2))
    exact, limits = (
        outside_ribbon(line, points, 200)[0],
        Limits((low, low + span), edge, is_inverted),
    )
    assert far_distance([path], points, 200) == pytest.approx(exact)
    rule = DistanceRule(ToFeatures((path,)), limits)
    shares = rule.at(GroundSites(land(np.add), points))
    assert shares == pytest.approx(limits.share(limits.outside(exact)))
    assert rule.reaches(np.floor(points[shares > 0] / 6.25)).all()


@quick
@given(keys)
def test_the_grounds_faces_are_those_that_things_are_seated_on(key):
    rng = np.random.default_rng(key)
    ground, points = land(lambda x, y: rng.random((63, 63))), rng.uniform(-35, 35, (500, 2))
    heights, rises = ground.faces(points)
    assert heights == pytest.approx(ground.seat(points)[:, 2], abs=1e-5)
    beside = ground.seat(points + np.array([1e-6, 2e-6]))[:, 2]
    assert np.quantile(np.abs(rises @ (1, 2) - (beside - heights) * 1e6), 0.98) < 1e-3


def test_a_dip_is_a_hollow_and_is_damp_and_a_knoll_is_a_dry_ridge():
    ground = land(lambda x, y: np.sign(x) * np.exp(-((abs(x) - 15) ** 2 + y**2) / 4))
    sites = GroundSites(ground, np.array([(-15.0, 0), (0, 0), (15, 0)]))
    assert Hollow(5).at(sites) == pytest.approx([1, 0, -1], abs=0.01)
    assert Wetness().at(sites) == pytest.approx([0.8, 0, 0], abs=0.01)


@quick
@given(keys, st.floats(0.2, 50), st.floats(0.2, 0.8))
def test_patches_cover_their_share_and_clumps_keep_the_mean(key, size, share):
    points = size * np.random.default_rng(key).uniform(-15, 15, (20_000, 2))
    assert (patches(key, points, size) < share).mean() == pytest.approx(share, abs=0.03)
    assert CLUMP_PEAK * clumps(key, points, size).mean() == pytest.approx(1, rel=0.05)


names = st.text(st.characters(categories=("L", "N", "P", "Zs")), min_size=1, max_size=8)


@given(st.dictionaries(names, st.integers(0, 4000).map(lambda n: n / 8), min_size=1, max_size=4))
def test_a_mix_comes_back_from_its_text(mix):
    assert mix_of(mix_text(mix)) == mix
