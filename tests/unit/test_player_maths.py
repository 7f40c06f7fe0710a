"""The player's culling, levels of detail and views, as plain maths."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from glade.glade_player.camera import Camera, packed_boxes
from glade.glade_player.cells import MOST_PLANTS, MOST_TRIANGLES, Cells, crowd_cells, mesh_pieces
from glade.glade_player.curves import Axis, Channel
from glade.glade_player.detail import FADE_STEPS, Detail, Planner, Scatter
from glade.glade_player.maths import aimed, box_corners, lengths, run_starts, runs
from glade.glade_player.rows import ROW
from glade.glade_player.shadows import light_view, shading_limits

SIZE = (160, 90)
ZONES = [(0, 1), (8, 1), (15, 0.5), (60, 0)]
UNCULLED = Detail(culling=False)

seeds = st.integers(0, 2**32 - 1)
quick = settings(max_examples=25)


def random_view(rng):
    eye = rng.uniform((-20, -20, 0.5), (20, 20, 6))
    matrix = aimed(eye, rng.uniform(-np.pi, np.pi), rng.uniform(-1.4, 0.6))
    return Camera(matrix, rng.uniform(0.4, 2)).view(SIZE)


def projected(view, points):
    """Each point's place in the view, from -1 to 1, and whether it shows."""
    clip = points @ view.matrix[:, :3].T + view.matrix[:, 3]
    return clip[..., :3] / clip[..., 3:], (np.abs(clip[..., :3]) <= clip[..., 3:]).all(axis=-1)


def field(rng, zones, most):
    counts = rng.integers(1, most + 1, 40)
    lows = rng.uniform((-40, -40, 0), (40, 40, 8), (40, 3))
    copies = (5, 12, 32) if zones else (1, 1, 1)
    return Scatter(0, Cells(counts, packed_boxes(lows, lows + 4)), zones, (0, 6, 14), copies)


def weights(plan, rows):
    """How much of each row is drawn at each level."""
    drawn = np.zeros((3, rows))
    for level, _, first_run, count_of_runs in plan.batches:
        for first, count, start, end in plan.runs[first_run : first_run + count_of_runs].tolist():
            drawn[level, first : first + count] += (end - start) / FADE_STEPS
    return drawn


@quick
@given(seeds)
def test_no_box_with_a_visible_point_is_culled(seed):
    rng = np.random.default_rng(seed)
    view = random_view(rng)
    centres, extents = rng.uniform(-40, 40, (200, 3)), rng.uniform(0, 6, (200, 3))
    margins, aside = rng.uniform(0, 3, 200), rng.normal(size=(100, 200, 3))
    points = centres + extents * rng.uniform(-1, 1, aside.shape)
    points += aside * (0.999 * margins / lengths(aside))[..., None]
    seen = view.sees(packed_boxes(centres - extents, centres + extents, margins))
    assert seen[projected(view, points)[1].any(axis=0)].all()
    assert view.sees(packed_boxes(centres - extents, centres + extents)).mean() < 0.7
    assert seen.mean() < 0.8


@quick
@given(seeds)
def test_a_crowd_draws_its_share_of_each_tile_once(seed):
    rng = np.random.default_rng(seed)
    crowd, view = field(rng, ZONES, 300), random_view(rng)
    planner, eye = Planner([crowd]), view.eye
    plan = planner.plan(view, eye, UNCULLED)
    counts, centres = crowd.cells.counts, crowd.cells.boxes[:3].T.astype(float)
    drawn = weights(plan, counts.sum()).sum(axis=0)
    away = np.linalg.norm(np.clip(eye, centres - 2, centres + 2) - eye, axis=1)
    shown = np.ceil(counts * np.interp(away, *zip(*ZONES, strict=True)))
    expected = [np.arange(count) < n for count, n in zip(counts, shown, strict=True)]
    assert (drawn == np.concatenate(expected)).all()
    assert (
        plan.runs[:, 1] <= np.take(crowd.copies, plan.batches[:, 0]).repeat(plan.batches[:, 3])
    ).all()


@quick
@given(seeds)
def test_a_small_step_changes_little_of_any_level(seed):
    rng = np.random.default_rng(seed)
    view = random_view(rng)
    trees, crowd = field(rng, None, 1), field(rng, ZONES, 300)

    def before_and_after(scatter):
        plans = (Planner([scatter]).plan(view, view.eye + step, UNCULLED) for step in (0, 0.01))
        return (weights(plan, scatter.cells.counts.sum()) for plan in plans)

    before, after = before_and_after(trees)
    assert before.sum(axis=0) == pytest.approx(1)
    assert np.abs(after - before).max() < 0.04
    before, after = before_and_after(crowd)
    firsts = run_starts(crowd.cells.counts)
    assert np.add.reduceat((after != before).any(axis=0), firsts).max() <= 5


@quick
@given(seeds)
def test_a_crowds_cells_are_small_hold_their_plants_and_keep_the_order_of_their_ranks(seed):
    rng = np.random.default_rng(seed)
    tiles = rng.integers(1, 5000, 6)
    rows = np.zeros(tiles.sum(), ROW)
    rows["origin"] = rng.uniform(-9, 9, (6, 3)).repeat(tiles, 0) + rng.random((len(rows), 3))
    rows["size"] = rng.uniform(-1, 1, (len(rows), 3))
    rows["data"] = np.arange(len(rows), dtype="<u8")[:, None].view("u1")
    moved, (counts, boxes) = crowd_cells(rows, tiles, np.eye(3))
    numbers, cell = moved["data"].copy().view("<i8").ravel(), runs(counts)[0]
    assert sorted(numbers) == list(range(len(rows)))
    assert counts.max() < 1.3 * MOST_PLANTS
    assert (np.abs(moved["origin"].T - boxes[:3, cell]) <= boxes[4:7, cell] + 1e-5).all()
    assert (lengths(moved["size"].astype(float)) <= boxes[7, cell]).all()
    for rising in (numbers, moved["rank"].astype(int)):
        assert (np.diff(rising)[np.diff(cell) == 0] > 0).all()


def test_a_large_mesh_is_cut_into_compact_pieces_that_lose_no_triangle():
    points = np.random.default_rng(0).uniform(-1, 1, (4 * MOST_TRIANGLES, 3)) * (9, 9, 1)
    triangles = np.arange(len(points))[:, None].repeat(3, axis=1)
    pieces = mesh_pieces(triangles, points)
    assert [len(piece) for piece in pieces] == [MOST_TRIANGLES] * 4
    assert (np.sort(np.concatenate(pieces), axis=0) == triangles).all()
    assert max(np.ptp(points[piece[:, 0]], axis=0).max() for piece in pieces) < 9.3


def test_nothing_to_scatter_is_an_empty_plan():
    view = random_view(np.random.default_rng(0))
    assert len(Planner([]).plan(view, view.eye, Detail()).runs) == 0


@quick
@given(seeds)
def test_a_mirror_shows_what_is_above_it_where_its_image_lies(seed):
    rng = np.random.default_rng(seed)
    view, points = random_view(rng), rng.uniform(-30, 30, (500, 3))
    places, shown = projected(view.mirrored(0.25), points)
    images, in_view = projected(view, points * (1, 1, -1) + (0, 0, 0.5))
    assert (shown == in_view & (points[:, 2] > 0.25)).all()
    assert places[shown, :2] == pytest.approx(images[shown, :2])


@quick
@given(seeds)
@example(2977)
def test_a_rectangle_holds_all_that_shows_of_its_box(seed):
    rng = np.random.default_rng(seed)
    view = random_view(rng)
    low = view.eye * (1, 1, 0) + rng.uniform((-14, -14, 0), (6, 6, 0))
    high = low + (9, 9, 0)
    x, y, width, height = view.rectangle(low, high, SIZE, 0)
    points = np.vstack([rng.uniform(low, high, (3000, 3)), box_corners(low, high)])
    places, shown = projected(view, points)
    pixels = (places[shown, :2] / 2 + 0.5) * SIZE
    assert ((pixels >= (x, y)) & (pixels <= (x + width, y + height))).all()


def test_the_shadow_map_moves_by_whole_texels():
    to_light, point = np.array([0.6, 0.0, 0.8]), np.array([[1.0, 2, 0]])
    views = (light_view(to_light, np.array([x, 2 * x, 0]), 30, 512) for x in (0, 0.777))
    first, second = (projected(view, point)[0][0, :2] * 256 for view in views)
    assert second - first == pytest.approx(np.rint(second - first))
    assert (second != first).all()


def test_a_wider_view_holds_a_moved_one_only_while_it_shows_all_of_it():
    rng = np.random.default_rng(0)
    to_light, points = np.array([0.6, 0.0, 0.8]), rng.uniform(-45, 45, (4000, 3))
    wider = light_view(to_light, np.zeros(3), 30, 512).widened(1.1)
    near, far = (light_view(to_light, np.array([0, y, 0]), 30, 512) for y in (2.5, 4))
    assert wider.holds(near)
    assert not wider.holds(far)
    missed = ~projected(wider, points)[1]
    assert not (missed & projected(near, points)[1]).any()
    assert (missed & projected(far, points)[1]).any()


def test_a_channel_is_the_largest_of_its_curves_and_an_axis_wraps_or_clamps():
    channel = Channel([{"by": "a", "values": [[0], [1]]}, {"by": "b", "values": [[0], [4], [0]]}])
    assert channel.at({"a": 0.5, "b": 0}) == (0.5,)
    assert channel.at({"a": 0.5, "b": 0.75}) == (2,)
    assert Axis(0, 24, wraps=True).share(-6) == 0.75
    assert Axis(0, 24, wraps=False).share(-6) == 0


@pytest.mark.parametrize("seed", range(5))
def test_only_casters_whose_shadows_miss_the_view_and_its_mirror_image_are_left_out(seed):
    random = np.random.default_rng(seed)
    eye = np.array([3.0, -2, 2])
    seen = Camera.looking(eye, eye + random.normal(size=3) * (5, 5, 0.5), 1.0).view((160, 90))
    to_light = np.append(random.normal(size=2), random.uniform(0.5, 2))
    casters = random.uniform((-40, -40, 0), (40, 40, 20), (500, 3))
    limits = shading_limits(seen, to_light / np.linalg.norm(to_light), lowest=-1)
    is_kept = (limits @ packed_boxes(casters, casters)).min(axis=0) >= 0

    shades = np.zeros(len(casters), bool)
    for share in np.linspace(0, 1, 30):
        shadows = casters - np.outer(share * (casters[:, 2] + 1), to_light / to_light[2])
        boxes = packed_boxes(shadows, shadows)
        shades |= seen.sees(boxes) | seen.mirrored(0).sees(boxes)
    assert shades.any()
    assert is_kept[shades].all()
    assert is_kept.mean() < 0.7
