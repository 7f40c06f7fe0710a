"""The atlas on which materials are baked."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.export.sampling.atlas import areas, laid_out
from glade.glade_addon.geometry.triangles import Triangles


def most_layers(points, triangles):
    """The most triangles that lie on any one spot of the atlas."""
    corners = points[triangles]
    uvs, _ = laid_out(corners, triangles, np.arange(len(triangles)), 512)
    assert 0 < uvs.min() < uvs.max() < 1
    assert areas(np.pad(uvs, ((0, 0), (0, 0), (0, 1)))).sum() > 0.02
    spots = np.random.default_rng(0).random((4000, 2))
    return np.bincount(Triangles(uvs, uvs).crossings(spots)[0]).max()


@pytest.mark.quick
@settings(max_examples=20)
@given(st.integers(0, 2**32 - 1), st.integers(1, 200))
def test_no_loose_triangles_overlap(seed, count):
    points = np.random.default_rng(seed).normal(size=(3 * count, 3))
    assert most_layers(points, np.arange(3 * count).reshape(-1, 3)) == 1


@pytest.mark.quick
@settings(max_examples=20)
@given(st.floats(1.2, 4), st.floats(1, 2))
def test_a_spiral_ramp_does_not_lie_on_itself(turns, pitch):
    angles = np.linspace(0, turns * 2 * np.pi, round(turns * 40))[:, None]
    x, y = np.cos(angles) * (1, 1.4), np.sin(angles) * (1, 1.4)
    points = np.stack([x, y, np.broadcast_to(angles * pitch / 2 / np.pi, x.shape)], axis=-1)
    starts = 2 * np.arange(len(angles) - 1)[:, None]
    triangles = np.vstack([starts + (0, 1, 3), starts + (0, 3, 2)])
    assert most_layers(points.reshape(-1, 3), triangles) == 1
