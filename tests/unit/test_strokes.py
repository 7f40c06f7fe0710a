"""A freehand stroke becomes a curve of a few points."""

import numpy as np
import pytest

from glade.glade_addon.geometry.curves import flattened
from glade.glade_addon.geometry.strokes import evenly, fitted


@pytest.mark.parametrize("seed", range(12))
def test_a_shaky_stroke_gives_few_points_that_keep_to_it(seed):
    rng, along = np.random.default_rng(seed), np.linspace(0, 1, 200)
    heading = rng.uniform(0.3, 1.3) * np.sin(rng.uniform(4, 14) * along + rng.uniform(0, 6))
    meant = np.cumsum(0.2 * np.c_[np.cos(heading), np.sin(heading)], axis=0)
    spline = fitted(meant + rng.normal(0, 0.04, meant.shape), 0.25)
    line = evenly(flattened(spline)[:, :2], 800)
    assert len(spline.points) <= 12
    assert np.linalg.norm(meant[:, None] - line, axis=2).min(axis=1).max() < 0.4


def test_a_line_needs_two_points_and_a_ring_four_or_five():
    assert len(fitted(np.linspace((0, 0), (30, 10), 50), 0.2).points) == 2
    angles = np.linspace(0, 6.2, 80)
    ring = fitted(5 * np.c_[np.cos(angles), np.sin(angles)], 0.2, closed=True)
    assert ring.closed
    assert 4 <= len(ring.points) <= 5


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    "stroke", [[(0, 0), (0, 0)], [(0, 0), (0.01, 0)], [(0, 0), (5, 0), (0, 0)]]
)
def test_a_dot_or_a_stroke_that_doubles_back_gives_numbers(stroke, closed):
    assert np.isfinite(fitted(np.array(stroke, float), 0.2, closed).points).all()
