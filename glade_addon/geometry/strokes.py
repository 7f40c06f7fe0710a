"""Turns a stroke of the hand into a curve of a few points."""

import numpy as np

from .curves import Spline, automatic_handles, bezier_shares, rounded
from .distances import lengths_along
from .maths import Array, interpolated

_MOST_SAMPLES = 600
_MOST_POINTS = 80
# In samples, how far a point is tried to either side of its place.
_NUDGES = (-8, 8, -3, 3, -1, 1)


def fitted(stroke: Array, tolerance: float, closed: bool = False) -> Spline:
    """A Bézier curve with automatic handles, and few points, that keeps near the 2D `stroke`.

    Tremors that are smaller than `tolerance` are left out.
    """
    line = _steadied(np.vstack([stroke, stroke[:1]]) if closed else stroke, tolerance)
    last = len(line) - 1
    kept = [part * last // 4 for part in range(5)] if closed else [0, last]
    for _ in range(_MOST_POINTS):
        misses = _misses(line, kept, closed)
        if misses.max() <= tolerance:
            break
        kept = sorted({*kept, worst := _beside(kept, int(misses.argmax()))})
        kept = _nudged(line, kept, kept.index(worst), closed)
    for index in kept[-2:0:-1]:
        fewer = [each for each in kept if each != index]
        if len(fewer) > 3 * closed and _misses(line, fewer, closed).max() <= tolerance:
            kept = fewer
    return Spline(rounded(line[kept[:-1] if closed else kept]), closed)


def evenly(line: Array, count: int) -> Array:
    """So many rows at even steps along a polyline, whose first two columns are x and y."""
    along = lengths_along(line)
    steps = np.linspace(0, along[-1], count)
    return interpolated(steps, along, line)


def _steadied(stroke: Array, tolerance: float) -> Array:
    line = evenly(stroke, int(np.clip(lengths_along(stroke)[-1] / tolerance, 8, _MOST_SAMPLES)))
    for _ in range(2):
        line[1:-1] = (line[:-2] + 2 * line[1:-1] + line[2:]) / 4
    return line


def _misses(line: Array, kept: list[int], closed: bool) -> Array:
    """How far each sample is from its part of the curve through the `kept` ones."""
    points = line[kept]
    handles = automatic_handles(points[:-1] if closed else points, closed)
    handles = np.vstack([handles, handles[:1]])[: len(points)]
    hulls = np.stack(
        [points[:-1], points[:-1] + handles[:-1, 2:], points[1:] + handles[1:, :2], points[1:]], 1
    )
    t = np.linspace(0, 1, 9)[:, None]
    curves = bezier_shares(t) @ hulls
    own = curves[np.searchsorted(kept, np.arange(len(line))).clip(1) - 1]
    spans, away = np.diff(own, axis=1), line[:, None] - own[:, :-1]
    share = (away * spans).sum(2) / np.maximum((spans**2).sum(2), 1e-12)
    return np.linalg.norm(away - share.clip(0, 1)[..., None] * spans, axis=2).min(axis=1)


def _beside(kept: list[int], index: int) -> int:
    """The sample itself, or one nearer the middle of its span. Points that crowd make kinks."""
    after = max(int(np.searchsorted(kept, index)), 1)
    low, high = kept[after - 1], kept[after]
    return int(np.clip(index, low + (high - low) // 4, high - (high - low) // 4))


def _nudged(line: Array, kept: list[int], around: int, closed: bool) -> list[int]:
    """The kept samples, with one and its neighbours slid to where the curve fits best."""
    best = (_misses(line, kept, closed) ** 2).sum()
    for at in range(max(around - 1, 1), min(around + 2, len(kept) - 1)):
        for nudge in _NUDGES:
            if kept[at - 1] < kept[at] + nudge < kept[at + 1]:
                tried = [*kept[:at], kept[at] + nudge, *kept[at + 1 :]]
                if (error := (_misses(line, tried, closed) ** 2).sum()) < best:
                    best, kept = error, tried
    return kept
