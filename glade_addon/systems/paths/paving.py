"""Flagstones and boards. Where paved ways meet, each keeps the ground that is most within it."""

from collections.abc import Sequence

import numpy as np

from ...geometry.distances import outside_ribbon
from ...geometry.maths import Array, counted_off, lifted, smoothstep
from ...geometry.mesh import Mesh, joined
from ...geometry.tracks import runs_of
from ...place.footprints import distance_to
from .pieces import ACROSS, ALONG, UPWARD, Palette, between, blocks, each, poles, slabs
from .spans import Span
from .ways import Way

# Metres above the ground of a flagstone's top, and of a board's.
STONE_TOP, BOARD_TOP = 0.045, 0.12
BOARD = 0.24


def flagstones(way: Way, spans: Sequence[Span], palette: Palette) -> Mesh:
    size = 0.48 * max(float(way.rows[:, 2].mean()) / 0.65, 1) ** 0.35
    starts, ends = _rows(way, spans, size, 0.2, palette)
    half = way.half((starts + ends) / 2)
    counts = np.maximum(2 * half / size + palette.random.uniform(-0.3, 0.9, len(half)), 1).astype(
        int
    )
    row, column = counted_off(counts)
    counts = counts[row]
    # Two stones side by side share a joint, which is seldom square to the row.
    shifts = palette.jitter(0.2, len(row) + 1, 1) + palette.jitter(0.1, len(row) + 1, 2)
    right = column[:, None] + shifts[:-1] * np.where(column == 0, 0.6, 1)[:, None]
    left = column[:, None] + 1 + shifts[1:] * np.where(column == counts - 1, 0.6, 1)[:, None]
    across = (2 * np.c_[right, left[:, ::-1]] / counts[:, None] - 1) * half[row, None]
    along = np.c_[starts, ends, ends, starts][row]
    along += 0.1 * size * np.sin(7.3 * along / size + 2.2 * across / size)
    quads = way.at(along, across)

    middles = quads.mean(axis=1, keepdims=True)
    cuts = palette.random.uniform(0.1, 0.3, (len(row), 4, 2, 1))
    beside = np.stack([np.roll(quads, 1, axis=1), np.roll(quads, -1, axis=1)], axis=2)
    spokes = (quads[:, :, None] + (beside - quads[:, :, None]) * cuts).reshape(-1, 8, 2) - middles
    is_laid = _is_own(way, middles, along.mean(axis=1, keepdims=True))[:, 0]
    middles, spokes, along = middles[is_laid], spokes[is_laid], along[is_laid].repeat(2, axis=1)
    rows = np.arange(len(spokes))
    for _ in range(4):
        is_out = ~_is_own(way, middles[rows] + spokes[rows], along[rows])
        spokes[rows] *= np.where(is_out, 0.75, 1)[..., None]
        rows = rows[is_out.any(axis=1)]
    top, base = middles + 0.86 * spokes, middles + 1.02 * spokes
    floor = way.ground.floor(top.reshape(-1, 2)).reshape(-1, 8)
    heights = floor + STONE_TOP - palette.random.uniform(0, 0.012, (len(top), 1))
    return slabs(lifted(top, heights), lifted(base, floor - 0.02), palette.stone(len(top), 0.08))


def boardwalk(way: Way, spans: Sequence[Span], palette: Palette) -> Mesh:
    starts, ends = _rows(way, spans, BOARD, 0.12, palette)
    middles = (starts + ends) / 2
    across = np.linspace(-1, 1, 15) * way.half(middles)[:, None]
    is_own = _is_own(way, way.at(middles[:, None], across), middles[:, None])
    is_laid = is_own.sum(axis=1) > 1
    starts, ends, middles, across = (a[is_laid] for a in (starts, ends, middles, across))
    is_own = is_own[is_laid]
    count, slack = len(middles), (across[:, 1] - across[:, 0]) / 2
    right = np.where(is_own, across, np.inf).min(axis=1) - slack
    left = np.where(is_own, across, -np.inf).max(axis=1) + slack
    right, left = (
        a + palette.jitter(0.035, count) * is_own[:, n] for a, n in ((right, 0), (left, -1))
    )

    # It comes down to meet each bridge and stair.
    lift = np.full(count, BOARD_TOP)
    for span in spans:
        away = np.maximum(span.start - middles, middles - span.end)
        lift = np.minimum(lift, STONE_TOP + (BOARD_TOP - STONE_TOP) * smoothstep(0.2, 1.6, away))
    along = between(starts + 0.012, ends - 0.012, ALONG) + palette.jitter(0.008, count, 1, 2, 1)
    sideways = between(right, left, ACROSS)
    floor = way.floor(along, sideways)
    floor += each(
        np.maximum(way.floor(middles, (left + right) / 2) - floor.mean(axis=(1, 2, 3)), 0)
    )
    top = floor + each(lift) + palette.jitter(0.005, count, 1, 2, 1)
    boards = blocks(
        way.point(along, sideways, top + 0.025 * (UPWARD - 1)), palette.timber(count, 0.6)
    )

    is_borne = is_own[:, 0] & is_own[:, -1] & (np.arange(count) % 6 == 1)
    feet = np.stack(
        [way.at(middles, side)[is_borne] for side in (right - 0.02, left + 0.02)], axis=1
    )
    feet = lifted(feet, way.ground.floor(feet.reshape(-1, 2)).reshape(-1, 2))
    up = np.array([0, 0, 1.0])
    bearers = poles(
        feet + up * (lift[is_borne, None, None] - 0.1), 0.055, palette.timber(len(feet)), 5
    )
    feet = feet.reshape(-1, 3)
    heads = feet + 0.24 * up + palette.jitter(0.03, len(feet), 3)
    stumps = poles(
        np.stack([feet - 0.2 * up, heads], axis=1), 0.055, palette.timber(len(feet), 0.1)
    )
    return joined([boards, bearers, stumps])


def _rows(
    way: Way, spans: Sequence[Span], size: float, unevenness: float, palette: Palette
) -> tuple[Array, Array]:
    """Where each row starts and ends. Rows fill the way between its bridges and stairs."""
    is_free = np.ones(len(way.along), bool)
    for span in spans:
        is_free &= (way.along <= span.start) | (way.along >= span.end)
    rows = [np.empty((0, 2))]
    for first, last in runs_of(is_free):
        start, length = way.along[first], float(way.along[last] - way.along[first])
        if count := round(length / size):
            joints = np.arange(count + 1) + np.pad(palette.jitter(unevenness, count - 1), 1)
            rows.append(start + length / count * np.c_[joints[:-1], joints[1:]])
    starts, ends = np.vstack(rows).T
    return starts, ends


def _is_own(way: Way, points: Array, along: Array) -> Array:
    """Whether each 2D point is on dry land, and more within this part of the way than any other."""
    flat = points.reshape(-1, 2)
    along = np.broadcast_to(along, points.shape[:-1]).ravel()
    own, nearest = outside_ribbon(way.rows, flat, 1)
    apart = np.abs(nearest - along)
    if way.is_loop:
        apart = np.minimum(apart % way.length, -apart % way.length)
    is_own = (apart < 1.2 * way.half(along) + 0.3) & (distance_to(way.waters, flat) > 0)
    is_own &= np.abs(flat).max(axis=1) < way.ground.axis[-1]
    for other in way.others:
        if other.path.settings.surface != "dirt":
            theirs, where = outside_ribbon(other.rows, flat, 1)
            is_past = ((where <= 0) | (where >= other.length - 1e-6)) & (not other.is_loop)
            is_own &= is_past | (own < theirs + (0.01 if way.rank < other.rank else -0.01))
    return is_own.reshape(points.shape[:-1])
