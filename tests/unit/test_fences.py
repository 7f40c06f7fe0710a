"""Fences, walls and their gates on random land, in plain arrays."""

from dataclasses import replace

import numpy as np
import pytest
from bounds import AWKWARD, drawn, examples, floating, islands, land, seeds, winding
from hypothesis import given
from hypothesis import strategies as st

from glade.glade_addon.geometry.maths import polar, turns
from glade.glade_addon.geometry.mesh import joined
from glade.glade_addon.geometry.tracks import Track, left_of
from glade.glade_addon.place.crossings import crossings_of
from glade.glade_addon.place.features import with_features
from glade.glade_addon.systems.fences.gates import gate_meshes, gateway_of
from glade.glade_addon.systems.fences.model import bound_meshes
from glade.glade_addon.systems.look.settings import Look

MAKES = {
    "rail": ("fence", {"style": "rail", "crookedness": 1.0}),
    "picket": ("fence", {"style": "picket"}),
    "hedge": ("fence", {"style": "hedge"}),
    "wall": ("wall", {}),
    "ruin": ("wall", {"ruin": 0.7, "height": 2.0}),
}
every_make = pytest.mark.parametrize("make", MAKES)
few = examples(4)


def bound(make, points, closed=False, curve="bezier", **values):
    kind, usual = MAKES[make]
    return drawn(kind, 1, points, closed, curve, **usual | values)


def built(bare, fence, *others):
    """The ground, the mesh of the fence or the wall, and the mesh of each of its gates."""
    ground = with_features(bare, [fence, *others])
    crossings = crossings_of(fence, ground)
    gates = [
        gate_meshes(gateway_of(each, ground, 3), each.style, ground, Look())[0]
        for each in crossings
        if each.style != "none"
    ]
    return ground, bound_meshes(fence, ground, crossings, Look(), 3)[0], gates


def through(fence, along, angle, **values):
    """A straight path that crosses a fence so many metres along it."""
    track, along = Track(fence.shape.lines[0]), np.array([along], float)
    heading = track.heading(along)[0]
    way = polar(angle) @ np.array([heading, left_of(heading)])
    return drawn("path", 2, track.at(along)[0, :2] + np.outer((-4, 4), way), **values)


def widest_gap(mesh, fence):
    """The furthest that a point of the curve is from the box of any part of the mesh."""
    low, high, _ = islands(mesh)
    track = Track(fence.shape.lines[0])
    points = track.at(track.steps(0.2))[:, None, :2]
    return np.linalg.norm(points - points.clip(low[:, :2], high[:, :2]), axis=2).min(axis=1).max()


@every_make
@few
@given(seeds, st.floats(0.6, 2.5), st.floats(0.6, 3), st.sampled_from(["auto", "gate", "arch"]))
def test_a_path_gets_one_gate_in_a_gap_of_its_width_and_nothing_floats(
    make, seed, angle, width, style
):
    rng, bare = np.random.default_rng(seed), land(seed, 6)
    fence = bound(make, 0.4 * winding(rng)[0], styles=f"gate 2.1: {style}")
    path = through(fence, rng.uniform(6, 11), angle, width=width)
    ground, body, (gate,) = built(bare, fence, path)
    assert -0.1 < path.shape.distance(body.positions[:, :2]).min() < 0.9
    assert path.shape.distance(gate.positions[:, :2]).min() < 0.2
    is_foot = gate.positions[:, 2] < ground.seat(gate.positions[:, :2].astype(float))[:, 2] - 0.1
    assert path.shape.distance(gate.positions[is_foot, :2]).min() > -0.15
    assert floating(joined([body, gate]), ground) == []

    _, whole, gates = built(bare, fence, drawn("path", 2, [(-30, 30), (30, 30)]))
    assert gates == []
    assert widest_gap(whole, fence) < 0.25


@pytest.mark.parametrize("make", ["rail", "picket"])
@few
@given(seeds)
def test_posts_stay_upright_on_steep_land(make, seed):
    fence = bound(make, 0.5 * winding(np.random.default_rng(seed))[0])
    ground, body, _ = built(land(seed, 12), fence)
    points, (_, _, parts) = body.positions, islands(body)
    depths = ground.seat(points[:, :2].astype(float))[:, 2] - points[:, 2]
    posts = [points[parts == part] for part in np.unique(parts[depths > 0.25])]
    posts = [post for post in posts if np.ptp(post[:, 2]) > 1]
    assert len(posts) > 9
    for post in posts:
        foot, head = (
            post[np.abs(post[:, 2] - end) < 0.04].mean(axis=0)
            for end in np.sort(post[:, 2])[[0, -1]]
        )
        assert np.hypot(*(head - foot)[:2]) < np.tan(np.radians(4)) * (head - foot)[2]


@few
@given(seeds)
def test_a_wall_keeps_its_height_above_the_ground_and_a_ruin_does_not(seed):
    def skyline(make, **values):
        ground, body, _ = built(land(seed, 8), bound(make, [(-15, 0), (15, 0)], **values))
        points, tops = body.positions.astype(float), np.zeros(28)
        points = points[(np.abs(points[:, 0]) < 14) & (np.abs(points[:, 1]) < 0.3)]
        heights = points[:, 2] - ground.seat(points[:, :2] * (1, 0))[:, 2]
        np.maximum.at(tops, (points[:, 0] + 14).astype(int), heights)
        return tops

    assert skyline("wall") == pytest.approx(1.15, abs=0.2)
    ruin = skyline("ruin")
    assert 0.1 < ruin.min() < 1 < ruin.max()


@every_make
@pytest.mark.parametrize("curve", ["poly", "bezier"])
def test_a_loop_is_closed_and_has_one_gate_even_where_it_begins(make, curve):
    pen = bound(make, [(0, -3), (3, -3), (3, 3), (-3, 3), (-3, -3)], True, curve)
    assert widest_gap(built(land(), pen)[1], pen) < 0.25
    path = through(pen, 0, np.pi / 2)
    _, body, gates = built(land(), pen, path)
    assert len(gates) == 1
    assert path.shape.distance(body.positions[:, :2]).min() > -0.1
    assert widest_gap(joined([body, *gates]), pen) < 0.7


@pytest.mark.parametrize(
    ("paths", "count"),
    [
        ([[(0, -6), (0, 0)]], 1),
        ([[(10, -6), (10, 6)]], 1),
        ([[(13, -6), (13, 6)]], 0),
        ([[(-6, -6), (-4, 5), (4, 5), (6, -6)]], 2),
        ([[(-2, -6), (2, 6)], [(2, -6), (-2, 6)]], 1),
        ([[(-10, 0), (10, 0)]], 1),
        ([[(-10, 0.7), (10, 0.7)]], 0),
    ],
    ids=["ends at it", "at its end", "past its end", "twice", "junction", "on it", "beside it"],
)
def test_each_place_where_paths_pass_has_one_gate(paths, count):
    ways = [drawn("path", 2 + n, points) for n, points in enumerate(paths)]
    _, body, gates = built(land(), bound("rail", [(-10, 0), (10, 0)]), *ways)
    assert len(gates) == count
    assert len(body.positions)


def test_with_the_style_none_a_gap_is_left_between_two_end_posts():
    fence = bound("rail", [(-10, 0), (10, 0)], styles="gate 2.1: none")
    _, body, gates = built(land(hills=0), fence, through(fence, 10, np.pi / 2))
    feet = body.positions[body.positions[:, 2] < -0.2, 0]
    assert gates == []
    assert (feet[feet < 0].max(), feet[feet > 0].min()) == pytest.approx((-0.75, 0.75), abs=0.12)


@every_make
def test_it_stops_at_water_and_at_a_cliff(make):
    pond, cliff = drawn("pond", 2, polar(turns(6), 3)), drawn("cliff", 3, [(12, 20), (12, -20)])
    ground, body, _ = built(land(hills=1), bound(make, [(-9, 0), (18, 0)]), pond, cliff)
    assert -0.1 < pond.shape.distance(body.positions[:, :2]).min() < 0.8
    assert np.abs(body.positions[:, 0] - 12).min() > 0.3
    assert np.ptp(body.positions[:, 0]) > 26
    assert floating(body, ground) == []


def test_plants_grow_under_a_fence_but_not_through_a_wall():
    middle = np.zeros((1, 2))
    fenced, walled = (built(land(), bound(m, [(-3, 0), (3, 0)]))[0] for m in ("rail", "wall"))
    assert (fenced.is_free(middle)[0], walled.is_free(middle)[0]) == (True, False)


@every_make
def test_awkward_curves_can_be_modelled(make):
    for points, closed in AWKWARD.values():
        fence = bound(make, points, closed)
        others = replace(fence, id=3), drawn("path", 2, [(0.1, -5), (0.1, 5)])
        for near in (), others:
            _, body, gates = built(land(), fence, *near)
            assert near or len(body.positions)
            for mesh in (body, *gates):
                assert np.isfinite(mesh.positions).all()
                assert np.isfinite(mesh.attributes["colour"]).all()
                assert (fence.shape.distance(mesh.positions[:, :2]) < 3).all()
