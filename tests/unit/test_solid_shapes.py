"""The simple shapes that stand in for meshes where a walker meets them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_addon.geometry.maths import lifted, polar, turns
from glade.glade_addon.geometry.mesh import grid_quads, ring_quads
from glade.glade_addon.geometry.raster import Raster
from glade.glade_addon.geometry.solids import prisms
from glade.glade_addon.geometry.solids.fitting import Fit, fitted
from glade.glade_addon.geometry.solids.pillars import STOUT, stone_prisms, trunk_prisms
from glade.glade_addon.geometry.solids.shells import simplified

few = settings(max_examples=8, deadline=None, derandomize=True)
angles = st.floats(0, 6.28)


def level(points):
    return np.zeros(len(points))


def halved(quads):
    return np.vstack([quads[:, :3], quads[:, [0, 2, 3]]])


def box(low, high):
    corners = np.stack(np.meshgrid(*zip(low, high, strict=True), indexing="ij"), -1).reshape(8, 3)
    faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    return corners.astype(float), halved(np.array(faces))


def corners_of(*shapes):
    return np.concatenate([positions[triangles] for positions, triangles in shapes])


def turned(points, angle):
    flat = points[..., :2] @ polar(np.array([angle, angle + np.pi / 2]))
    return np.concatenate([flat, points[..., 2:]], axis=-1)


def sheet(x, y, height):
    points = np.stack([*(grid := np.meshgrid(x, y)), height(*grid)], axis=-1).reshape(-1, 3)
    return points, halved(grid_quads(len(y), len(x)))


@few
@given(angles)
def test_a_wall_at_any_turn_is_a_few_snug_prisms_and_its_gateway_stays_open(angle):
    walls = box((-6, -0.2, 0), (-0.7, 0.2, 1.2)), box((0.7, -0.2, 0), (6, 0.2, 1.2))
    rows = fitted(turned(corners_of(*walls), angle), level, Fit(0.2, 0.2))
    along = np.r_[-5.9:-0.8:0.1, 0.8:5.9:0.1]
    assert len(rows) <= 4
    on_it, beside = (turned(np.c_[along, 0 * along + y], angle) for y in (0, 0.45))
    assert prisms.tops_at(rows, on_it) == pytest.approx(1.2, abs=0.1)
    gateway = turned(np.array([[-0.45, 0], [0, 0], [0.45, 0]]), angle)
    assert np.isnan(prisms.tops_at(rows, np.vstack([beside, gateway]))).all()


@few
@given(angles)
def test_a_humped_deck_keeps_its_height_between_its_rails_and_is_open_underneath(angle):
    def hump(x, _=0):
        return 3 - 0.05 * x**2

    along = np.linspace(-4, 4, 33)
    deck = sheet(along, np.array([-1.0, 1]), hump)
    rails = [sheet(along, np.array([y, y + 0.1]), lambda x, _: hump(x) + 1) for y in (-1, 0.9)]
    rows = fitted(turned(corners_of(deck, *rails), angle), level, Fit(0.14, 0.03, is_way=True))
    x = np.linspace(-3.9, 3.9, 200)
    for y in (-0.5, 0, 0.5):
        tops = prisms.tops_at(rows, turned(np.c_[x, 0 * x + y], angle))
        assert tops == pytest.approx(hump(x), abs=0.09)
    assert (prisms.tops_at(rows, turned(np.c_[x, 0 * x + 0.95], angle)) > hump(x) + 0.5).all()
    assert (rows[:, prisms.TOP] - rows[:, prisms.DEPTH] > 1.5).all()


def test_one_can_walk_under_eaves_but_not_through_the_house():
    house, roof = box((-2, -2, 0), (2, 2, 3)), box((-3.5, -3.5, 3), (3.5, 3.5, 3.2))
    rows = fitted(corners_of(house, roof), level, Fit(0.2, 0.12))
    low = rows[rows[:, prisms.TOP] - rows[:, prisms.DEPTH] < 1.8]
    edge = np.c_[np.linspace(-1.9, 1.9, 30), np.full(30, 2.0)]
    for angle in turns(4):
        assert (prisms.tops_at(low, turned(edge, angle)) > 2.5).all()
        assert np.isnan(prisms.tops_at(low, turned(edge + (0, 0.4), angle))).all()


def test_each_stem_of_a_tree_is_a_prism_and_a_hanging_bough_is_none():
    def tube(x, radius, low):
        rings = [lifted(polar(turns(8), radius) + (x, 0), z) for z in (low, 2, 8)]
        return np.vstack(rings), halved(ring_quads(3, 8))

    tubes = [tube(0, 0.3, -0.2), tube(1, 0.1, 0), tube(3, 0.2, 0.5)]
    triangles = np.vstack([each + 24 * number for number, (_, each) in enumerate(tubes)])
    rows = trunk_prisms(np.vstack([points for points, _ in tubes]), triangles)
    assert rows[:, prisms.MIDDLE] == pytest.approx(np.array([[0, 0], [1, 0]]), abs=0.01)
    assert rows[:, prisms.HALVES] == pytest.approx(np.array([[0.3, 0.3], [0.1, 0.1]]), abs=0.01)


@few
@given(angles, st.floats(0.5, 3), st.booleans())
def test_a_copy_of_a_log_is_solid_where_it_lies_also_on_its_side(angle, scale, is_rolled):
    rows = stone_prisms(*box((-2, -0.25, -0.25), (2, 0.25, 0.25)), STOUT)
    matrix = np.eye(4)
    roll = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]) if is_rolled else np.eye(3)
    matrix[:3, :3], matrix[:3, 3] = scale * turned(roll.astype(float), angle).T, (5, 6, 1)
    copy = prisms.placed_copies(rows, matrix[None])
    places = scale * turned(np.array([[-1.6, 0], [1.6, 0], [0, 0.4], [2.2, 0]]), angle) + (5, 6)
    tops = prisms.tops_at(copy, places)
    assert tops[:2] == pytest.approx(1 + 0.25 * scale, abs=0.04 * scale)
    assert np.isnan(tops[2:]).all()


def test_a_leaf_is_no_stone():
    line = np.linspace(-1, 1, 5)
    assert not len(stone_prisms(*sheet(line, line, lambda x, y: 0.5 * x + 0.1 * y), STOUT))


def test_a_simplified_sheet_keeps_its_shape():
    line = np.linspace(-10, 10, 80)
    corners = simplified(corners_of(sheet(line, line, lambda x, _: np.sin(x / 3))), 800)
    middles = corners.mean(axis=1)
    assert 200 < len(corners) <= 800
    assert middles[:, 2] == pytest.approx(np.sin(middles[:, 0] / 3), abs=0.06)


@few
@given(angles)
def test_a_map_samples_exactly_what_lies_over_it(angle):
    points, triangles = sheet(np.linspace(-3, 3, 4), np.linspace(-9, 9, 3), lambda x, y: x + 2 * y)
    raster = Raster(np.array([-4.01, -4.02]), 0.5, 16)
    found = np.full(16**2, np.nan)
    for samples, spots in raster.under(turned(points, angle), triangles):
        found[samples] = spots.of(points[triangles, 2])
    x, y = turned(raster.places(np.arange(16**2)), -angle).T
    assert found == pytest.approx(np.where(np.abs(x) <= 3, x + 2 * y, np.nan), nan_ok=True)
