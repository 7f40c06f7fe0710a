"""Solids that are cut by planes, the assets of rock, and the textures of the ground."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.cut_solids import cut_solid
from glade.glade_addon.geometry.maths import unit
from glade.glade_addon.geometry.textures import TEXTURES
from glade.glade_addon.recipe import load_preset
from glade.glade_addon.systems.layers.assets import ASSETS
from glade.glade_addon.systems.layers.stones import block, strata

seeded = settings(max_examples=20, derandomize=True, deadline=None)
seeds = st.integers(0, 2**31)


def volume_if_closed(mesh):
    faces = [face for part in mesh.faces for face in part.tolist()]
    edges = Counter(edge for f in faces for edge in zip(f, f[1:] + f[:1], strict=True))
    assert all(count == edges[end, start] == 1 for (start, end), count in edges.items())
    fans = [(f[0], *pair) for f in faces for pair in pairwise(f[1:])]
    return np.linalg.det(mesh.positions[np.array(fans)]).sum() / 6


@seeded
@given(seeds)
def test_a_solid_is_closed_and_behind_its_planes_and_a_bevel_takes_a_little_off(seed):
    rng = np.random.default_rng(seed)
    box = np.vstack([np.eye(3), -np.eye(3)]) + rng.normal(0, 0.1, (6, 3))
    normals, offsets = unit(np.vstack([box, rng.normal(size=(6, 3))])), rng.uniform(0.7, 1.2, 12)
    sharp, bevelled = (cut_solid(normals, offsets, bevel) for bevel in (0, 0.08))
    for solid in (sharp, bevelled):
        assert (solid.positions @ normals.T - offsets).max() == pytest.approx(0, abs=1e-9)
    assert 0.9 < volume_if_closed(bevelled) / volume_if_closed(sharp) < 1


@seeded
@given(seeds, st.integers(4, 7), st.floats(0.02, 3))
def test_blocks_and_strata_keep_to_their_size_for_any_seed(seed, sides, size):
    rng, halves = np.random.default_rng(seed), size * np.array([1.3, 1, 0.6])
    for solid in (block(rng, halves, sides, 3, 0.05 * size), *strata(rng, halves, 3, 0.05 * size)):
        assert volume_if_closed(solid) > 0.03 * halves.prod()
        assert np.abs(solid.positions / halves).max() < 3


@pytest.mark.parametrize("name", ["rock", "boulder", "crag", "slab", "scree", "pebbles"])
def test_rocks_are_light_and_bedded_and_fit_their_radius(name):
    asset, recipe = ASSETS[name], load_preset("blank")
    for variant in range(asset.variants):
        mesh = asset.model(recipe, variant)
        heights, tones = mesh.positions[:, 2], mesh.attributes["colour"][:, :3].sum(axis=1)
        assert heights.min() < -0.2 * heights.max() < 0
        assert tones[heights < 0].mean() < 0.85 * tones[heights > 0.5 * heights.max()].mean()
        assert 0.6 < np.hypot(*mesh.positions[heights > 0, :2].T).max() / asset.radius < 1.35
        assert sum(len(part) * (part.shape[1] - 2) for part in mesh.faces) < 600


@pytest.mark.parametrize("key", ["rock", "moss", "litter"])
def test_a_texture_tiles(key):
    pixels = TEXTURES[key].paint()
    assert 0 <= pixels.min() < pixels.max() <= 1
    for axis in (0, 1):
        steps = np.abs(pixels - np.roll(pixels, 1, axis)).mean(axis=(1 - axis, 2))
        assert steps[0] < 1.1 * steps[1:].max()
