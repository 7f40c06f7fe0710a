"""Fences of posts and rails, and of pickets."""

import numpy as np

from ...geometry.maths import UP, Array, blend, lifted, linear_rgb, runs, unit
from ...geometry.mesh import Mesh, joined, ring_quads
from ...geometry.pieces import beams, block_form, block_points, pieces, poles
from ...geometry.tracks import divided, left_of, waves
from ...place.cells import draws, hashed
from ...place.ground import Ground
from .legs import Leg
from .settings import FenceFeature

WOOD, WEATHERED, PAINT = "#a37a52", "#a8977f", "#f4ecda"
# Metres by which a post reaches into the ground.
BURIED = 0.35
# A picket seen from the front: x and z in half widths, and whether that is from its top.
_PICKET = np.array([(-1, 0, 0), (1, 0, 0), (1, -1.3, 1), (0, 0, 1), (-1, -1.3, 1)])


def wood_tones(shares: Array) -> Array:
    """A colour for each pair of random numbers."""
    tones = blend(linear_rgb(WOOD), linear_rgb(WEATHERED), 0.7 * shares[..., 0])
    return tones * (0.75 + 0.4 * shares[..., 1:2])


def paint_tones(shares: Array) -> Array:
    tones = blend(linear_rgb(PAINT), linear_rgb(WEATHERED), 0.45 * shares[..., 0] ** 4)
    return tones * (0.88 + 0.12 * shares[..., 1:2])


def rough_posts(ids: Array, feet: Array, heights: Array, halves: Array, crookedness: float) -> Mesh:
    """Round posts that are dark and green at the foot, with chamfered tops."""
    shares = draws(ids, 7)
    lean = lifted((shares[:, 2:4] - 0.5) * 0.06 * crookedness, 1.0)
    halves = halves * (0.9 + 0.4 * shares[:, 4])
    rises = np.stack([0 * heights - BURIED, 0.4 * heights, heights - 0.5 * halves, heights], axis=1)
    spines = feet[:, None] + lean[:, None] * rises[..., None]
    spines[:, 1, :2] += (shares[:, 5:] - 0.5) * halves[:, None] * crookedness
    radii = np.outer(halves, (1.2, 0.95, 1.05, 0.7))[..., None] * (1, 0.92)
    stain = np.array([(0.35, 0.5, 0.35), (0.8, 0.8, 0.78), (0.95, 0.95, 0.95), (1.3, 1.3, 1.3)])
    return poles(spines, radii, wood_tones(shares)[:, None] * stain, 7)


def square_posts(ids: Array, feet: Array, heights: Array, halves: Array, headings: Array) -> Mesh:
    """Painted posts, each with a cap."""
    tones, ways = paint_tones(draws(ids, 2)), lifted(headings, 0.0)
    tops = feet + np.outer(heights, UP)
    shafts = beams(feet - BURIED * UP, tops, ways, 0.8 * halves[:, None], tones)
    axes = np.stack([ways, np.cross(UP, ways), 0 * ways + 0.5 * UP], axis=1)
    signs, _, faces = block_form(())
    # Its upper corners are drawn in, to a blunt point.
    warp = np.tile(-1.3 * signs[::3] * (signs[::3, 2:] > 0) * (1, 1, -0.6), (len(ids), 1, 1))
    caps = block_points(tops, axes * 1.15 * halves[:, None, None], 0.3, (), warp)
    return joined([shafts, pieces(faces, caps, tones[:, None])])


def pickets(ids: Array, feet: Array, tops: Array, ways: Array, half: Array | float) -> Mesh:
    """Pointed boards, whose width lies along the level unit vectors `ways`."""
    x, z, is_top = _PICKET.T[..., None]
    half = np.reshape(half, (-1, 1, 1))
    outline = feet[:, None] + (tops - feet)[:, None] * is_top + (ways[:, None] * x + UP * z) * half
    front = np.cross(ways, UP)[:, None] * 0.3 * half
    points = np.tile(np.hstack([outline + front, outline - front]), (1, 2, 1))
    faces = [np.array([(0, 1, 2, 3, 4), (9, 8, 7, 6, 5)]), 10 + ring_quads(2, 5)[1:, ::-1]]
    stain = np.tile(blend((0.62, 0.7, 0.55), (1.0, 1.0, 1.0), is_top[:, 0]), (4, 1))
    return pieces(faces, points, paint_tones(draws(ids, 2))[:, None] * stain)


def _posts(leg: Leg, spacing: float, play: float) -> tuple[Array, Array, Array]:
    """The rows of the track at each post, the posts' ids, and which of them the leg builds."""
    shifts = play * (draws(hashed(leg.key, np.arange(61)), 1)[:, 0] - 0.5)
    rows = leg.track.at(divided(leg.track, 0, leg.track.length, spacing, shifts))
    is_own = np.r_[leg.owns_ends[0], np.ones(len(rows) - 2, bool), leg.owns_ends[1]]
    return rows, hashed(leg.key + 1, np.arange(len(rows))), is_own


def rail_fence(fence: FenceFeature, leg: Leg) -> Mesh:
    crooked, height = fence.crookedness, fence.height
    rows, ids, is_own = _posts(leg, 1.2 + 0.7 * height, 0.4 * crooked)
    feet, halves = rows[:, [0, 1, 3]], rows[:, 2].copy()
    heights = height * (1 + 0.25 * crooked * (draws(ids + 1, 1)[:, 0] - 0.3))
    # The posts at ends and corners are stouter.
    halves[[0, -1]] *= 1.2
    heights[[0, -1]] += 0.08 * height
    posts = rough_posts(ids[is_own], feet[is_own], heights[is_own], halves[is_own], crooked)

    count = max(round(height / 0.4), 1)
    levels = height * np.linspace(0.82, 0.82 / (count + 0.1), count)
    bay, rail = (each.ravel() for each in np.indices((len(rows) - 1, count)))
    shares = draws(hashed(leg.key + 2, bay, rail), 8)
    rises = levels[rail, None] + 0.3 * crooked * (shares[:, 2:4] - 0.5) * height / count
    starts, ends = (feet[bay + end] + np.outer(rises[:, end], UP) for end in (0, 1))
    way = unit(ends - starts)
    aside = lifted(left_of(way[:, :2]), 0.0)
    # Rails lap past one another at the posts, on alternate sides, and each has a bend.
    lap = aside * (0.45 * rows[bay, 2] * (-1.0) ** bay)[:, None]
    past = way * 1.7 * rows[bay, 2:3]
    spines = np.linspace(
        starts - past * (bay > 0)[:, None], ends + past * (bay < len(rows) - 2)[:, None], 4, axis=1
    )
    bends = 0.14 * crooked * (shares[:, 4:6, None] - 0.6) * UP
    spines += lap[:, None] + np.pad(bends, ((0, 0), (1, 1), (0, 0)))
    girth = rows[bay, 2] * (0.85 + 0.3 * shares[:, 6])
    radii = np.outer(girth, (0.8, 1, 1, 0.8))[..., None] * (0.5, 0.85)
    return joined([posts, poles(spines, radii, 1.1 * wood_tones(shares)[:, None], 5)])


def picket_fence(fence: FenceFeature, leg: Leg, ground: Ground) -> Mesh:
    crooked, height = fence.crookedness, fence.height
    rows, ids, is_own = _posts(leg, 1.9, 0)
    feet, chords = rows[:, [0, 1, 3]], np.diff(rows[:, :2], axis=0)
    headings = unit(np.vstack([chords, chords[-1:]]) + (1e-9, 0))
    posts = square_posts(
        ids[is_own],
        feet[is_own],
        np.full(is_own.sum(), 1.06 * height),
        rows[is_own, 2],
        headings[is_own],
    )
    ways, lifts = lifted(headings[:-1], 0.0), np.outer((0.27 * height, 0.66 * height), UP)[:, None]
    starts, ends = ((each + lifts).reshape(-1, 3) for each in (feet[:-1], feet[1:]))
    rails = beams(starts, ends, UP, (0.04, 0.02), 0.75 * linear_rgb(PAINT))

    counts = (np.hypot(*chords.T) / (2.2 * rows[:-1, 2].clip(0.05))).round().astype(int).clip(1) - 1
    bay, number = runs(np.ones_like(counts), counts)
    share, boards = number / (counts[bay] + 1), hashed(leg.key + 2, bay, number)
    shares = draws(boards + 1, 2) - 0.5
    places = (
        feet[bay] + np.diff(feet, axis=0)[bay] * share[:, None] + np.cross(ways[bay], UP) * 0.03
    )
    # Their tops swoop between the posts.
    rises = 0.98 - 0.13 * np.sin(np.pi * share) + 0.1 * crooked * shares[:, 0]
    lean = 0.1 * crooked * (shares[:, 1] + 0.4 * waves(leg.key, places, 3))
    tops = places + height * (np.outer(rises, UP) + ways[bay] * lean[:, None])
    places[:, 2] = np.minimum(places[:, 2], ground.seat(places[:, :2])[:, 2]) - 0.06
    return joined([posts, rails, pickets(boards, places, tops, ways[bay], 0.7 * rows[bay, 2])])
