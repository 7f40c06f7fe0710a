"""The player's walker, among solids that are laid out by hand."""

from dataclasses import dataclass, field

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glade.glade_player.body import DEEPEST_WATER, EYE_HEIGHT, RADIUS, Body
from glade.glade_player.camera import Camera
from glade.glade_player.ground import Ground
from glade.glade_player.pilots import RUN_SPEED, WALK_SPEED, Steering, Walker
from glade.glade_player.solids import Solids

HALF = 16
NORTH = np.array([0, 1.0, 0])


@dataclass
class Tables:
    """Decoded tables, as an export's folder gives them."""

    index: dict
    arrays: list = field(default_factory=list)

    def add(self, rows):
        self.arrays.append(np.asarray(rows))
        return [len(self.arrays) - 1]

    def table(self, table, dtype):
        return self.arrays[table[0]].astype(dtype)

    def columns(self, table, dtype):
        return self.table(table, dtype).T


def box(x, y, top, halves, depth=None, turn=0, slope=(0, 0), is_round=False):
    return [x, y, top, *halves, turn, *slope, depth or top + 1, is_round, 0]


def place(*prisms, land=lambda y: 0 * y, triangles=(), water=None):
    """A square of land whose height depends on y, and its solids."""
    tables, ys = Tables({"ground": None}), np.linspace(-HALF, HALF, 129)
    square = {"low": [-HALF, -HALF], "high": [HALF, HALF]}
    if land:
        heights = {"table": tables.add(land(ys).repeat(129)), "samples": 129, "across": 1}
        tables.index["ground"] = square | heights
    solids = Solids(tables)
    if prisms:
        solids.host({"prism_table": tables.add(prisms)})
    if len(triangles):
        corners = np.reshape(triangles, (-1, 3))
        indices = tables.add(np.arange(len(corners)).reshape(-1, 3))
        solids.host(
            {"prism_table": None, "vertex_table": tables.add(corners), "triangle_table": indices}
        )
    if water is not None:
        rows = tables.add([[1, water, 0, 0]] * 4)
        solids.host_water(square | {"water_table": rows, "size": 2 * HALF, "samples": 2})
    return Ground(tables), solids


def body_at(world, x=0, y=0, z=0):
    return Body(*world, np.array([x, y, z + EYE_HEIGHT]))


def trail(body, metres, way=NORTH):
    feet = []
    for _ in range(round(metres * 4)):
        body.walk(way / 4)
        feet.append(body.feet)
    return np.array(feet)


def quad(*corners):
    return np.array(corners)[[0, 1, 2, 0, 2, 3]]


@pytest.mark.parametrize(
    ("world", "face"),
    [
        (place(box(0, 3, 4, (0.3, 0.3), is_round=True)), 2.7),
        (place(box(0, 3, 0.6, (0.02, 9), turn=np.pi / 2)), 2.98),
        (place(box(0, 3, 3, (9, 1), depth=1.5)), 2),
        (place(triangles=quad((-9, 3, -5), (9, 3, -5), (9, 3, 9), (-9, 3, 9))), 3),
        (place(), HALF),
    ],
    ids=["trunk", "thin low wall", "low beam", "cliff", "edge"],
)
def test_one_long_move_is_stopped(world, face):
    body = body_at(world)
    body.walk(NORTH * (face + 1))
    assert body.feet == pytest.approx((0, face - RADIUS, 0), abs=0.01)


def test_it_slides_along_a_wall_and_through_its_door():
    walls = [box(x, 1, 3, (2, 0.1)) for x in (0, 5)]
    body = body_at(place(*walls, box(2.5, 1, 3, (0.5, 0.1), depth=1)))
    assert trail(body, 8, np.array([0.5, 0.87, 0]))[-1, 1] > 3


def test_it_climbs_steps_and_a_ramp_and_comes_down():
    steps = [box(0, 1 + 0.3 * n, 0.2 * n, (1, 0.16)) for n in range(1, 6)]
    ramp = quad((-1, 2.6, 1), (1, 2.6, 1), (1, 5, 2), (-1, 5, 2))
    feet = trail(body_at(place(*steps, triangles=ramp)), 6)
    assert feet[:, 2].max() == pytest.approx(2, abs=0.11)
    assert feet[-1] == pytest.approx((0, 6, 0))


def test_it_crosses_deep_water_by_a_bridge_and_else_wades_to_its_chest():
    halves = [box(0, 5 + 2 * s, 0.3, (1, 2), 0.2, slope=(0, -0.15 * s)) for s in (-1, 1)]
    world = place(*halves, land=lambda y: np.minimum(np.abs(y - 5) - 3, 0) / 2, water=-0.1)
    over = trail(body_at(world), 10)
    assert over[-1] == pytest.approx((0, 10, 0))
    assert (over[:, 2].min(), over[:, 2].max()) == pytest.approx((0, 0.6), abs=0.01)

    beside = trail(body_at(world, x=9), 8)
    assert -0.1 - beside[:, 2].min() == pytest.approx(DEEPEST_WATER, abs=0.03)
    paces = np.diff(beside[:, 1])
    assert paces[0] == pytest.approx(0.25)
    assert 0.1 < paces[np.argmax(beside[:, 2] < -0.9)] < 0.15


@pytest.mark.parametrize(("slope", "climbs"), [(1, True), (3, False)])
def test_land_that_is_too_steep_stops_it(slope, climbs):
    feet = trail(body_at(place(land=lambda y: slope * (y - 1).clip(0))), 4)
    assert (feet[-1, 2] > 2) == climbs


def test_it_starts_on_a_deck_but_never_on_a_roof_or_in_a_house():
    world = place(box(0, 0, 5, (2, 2)), box(9, 0, 3, (1, 1), depth=0.2))
    assert body_at(world, x=9, z=3.5).feet == pytest.approx((9, 0, 3))
    for height in (0, 30):
        *ground, z = body_at(world, z=height).feet
        assert z == 0
        assert 2 + RADIUS <= np.abs(ground).max() < 3


def test_with_no_land_it_stays_on_the_artists_floor():
    floor = quad((-2, -2, 1), (2, -2, 1), (2, 2, 1), (-2, 2, 1))
    feet = trail(body_at(place(land=None, triangles=floor), z=5), 4)
    assert feet[-1, 1:] == pytest.approx((2, 1), abs=0.1)
    assert trail(body_at(place(land=None), z=5), 1)[-1] == pytest.approx((0, 1, 5))


@settings(max_examples=15)
@given(st.floats(0, 3), st.lists(st.floats(0, 2 * np.pi), min_size=1, max_size=3))
def test_no_walk_leaves_a_closed_yard(turn, headings):
    sides = turn + np.arange(3) * 2 * np.pi / 3
    body = body_at(place(*(box(np.cos(a), np.sin(a), 1, (0.02, 2), turn=a) for a in sides)))
    for heading in headings:
        body.walk(3 * np.array([np.cos(heading), np.sin(heading), 0]))
        assert (np.c_[np.cos(sides), np.sin(sides)] @ body.feet[:2]).max() < 1 - RADIUS


def test_the_keys_walk_and_run_at_eye_height():
    walker = Walker(Camera.looking(np.array([0, 0, 20]), np.array([9, 0, 0])), *place())
    for keys, speed in (("w", WALK_SPEED), ("wd", WALK_SPEED), (("s", "shift"), RUN_SPEED)):
        before = walker.camera.eye
        walker.steer(Steering(set(keys), 0.5))
        assert np.linalg.norm(walker.camera.eye - before) == pytest.approx(speed / 2)
        assert (walker.camera.eye[0] > before[0]) == ("w" in keys)
        assert walker.camera.eye[2] == pytest.approx(EYE_HEIGHT)
