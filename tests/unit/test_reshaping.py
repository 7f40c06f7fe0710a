"""The arithmetic that keeps sculpting and paint, on random grids, meshes and moves."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.fitting import common_move
from glade.glade_addon.geometry.holds import Faces
from glade.glade_addon.geometry.maths import transformed, unit
from glade.glade_addon.geometry.mesh import grid_quads
from glade.glade_addon.geometry.triangles import Triangles
from glade.glade_addon.place.reshaping import Offsets

generators = st.integers(0, 2**32 - 1).map(np.random.default_rng)
quickly = settings(max_examples=30)


def random_matrix(rng):
    return np.vstack([rng.uniform(-3, 3, (3, 4)), (0, 0, 0, 1)])


@quickly
@given(generators, st.integers(2, 12))
def test_offsets_add_up_and_keep_their_places_on_a_finer_grid(rng, side):
    axis, expected = np.cumsum(rng.uniform(0.1, 3, side)), np.zeros((side * side, 3))
    offsets = Offsets(axis, np.empty(0, int), np.empty((0, 3)))
    for _ in range(3):
        nodes, vectors = rng.integers(side * side, size=5), rng.normal(size=(5, 3))
        offsets = offsets.plus(nodes, vectors)
        np.add.at(expected, nodes, vectors)
    expected = expected.reshape(side, side, 3)
    finer = offsets.on(np.sort(np.r_[axis, (axis[1:] + axis[:-1]) / 2]))
    assert offsets.on(axis) == pytest.approx(expected, abs=1e-5)
    assert finer[::2, ::2] == pytest.approx(expected, abs=1e-5)
    assert finer[::2, 1::2] == pytest.approx((expected[:, 1:] + expected[:, :-1]) / 2, abs=1e-5)


@quickly
@given(generators)
def test_a_move_of_all_points_is_recognised_and_one_of_a_few_is_not(rng):
    before, matrix = rng.uniform(-20, 20, (30, 3)), random_matrix(rng)
    after = transformed(matrix, before)
    assert common_move(before, after) == pytest.approx(matrix, abs=1e-6)
    after[rng.integers(30)] += 0.05
    assert common_move(before, after) is None


def faces_of(positions, quads, split):
    corners = np.arange(quads.size).reshape(-1, 4)[:, split].reshape(-1, 3)
    vertices = quads.ravel()[corners]
    return Faces(Triangles(positions[vertices], unit(positions[vertices])), corners, vertices)


@quickly
@given(generators, st.integers(2, 6))
def test_a_grip_follows_its_face_however_that_is_moved_or_split(rng, side):
    positions, quads = rng.uniform(1, 9, (side * side, 3)), grid_quads(side, side)
    faces, matrix = faces_of(positions, quads, [0, 1, 2, 0, 2, 3]), random_matrix(rng)
    spots = faces.triangles.scatter(rng, 20, faces.triangles.areas)
    grips = faces.grips(spots).astype(np.float32)
    moved = faces_of(transformed(matrix, positions), quads, [1, 2, 3, 1, 3, 0])
    assert set(grips[:, 0]) == {moved.topology}
    expected = transformed(matrix, spots.of(faces.triangles.corners))
    assert moved.places(grips)[0] == pytest.approx(expected, abs=1e-4)
    assert faces_of(positions, quads[:, ::-1], [0, 1, 2, 0, 2, 3]).topology != faces.topology
