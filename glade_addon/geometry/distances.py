"""How far points are from polylines, and whether they are inside outlines."""

from collections.abc import Iterable

import numpy as np

from .maths import Array

# Segments are measured so many at a time, against only the points that are near them.
_BATCH = 8
# Few points take more segments at a time, up to about so many pairs of a point and a segment.
_PAIRS = 4000


def simplified(line: Array, tolerance: float) -> Array:
    """The fewest rows of a polyline that stay within `tolerance` of it (Douglas and Peucker)."""
    is_kept, rows = np.zeros(len(line), bool), np.arange(1, len(line) - 1)
    is_kept[[0, -1]] = True
    # All spans are split at once. `rows` are those inside the spans that may still miss.
    while len(rows):
        kept = np.flatnonzero(is_kept)
        spans = np.searchsorted(kept, rows)
        firsts = line[kept[spans - 1]]
        between, chords = (line[rows] - firsts).T, (line[kept[spans]] - firsts).T
        along = ((between * chords).sum(axis=0) / (chords**2).sum(axis=0).clip(1e-12)).clip(0, 1)
        misses = np.sqrt(((between - along * chords) ** 2).sum(axis=0))
        _, starts, groups = np.unique(spans, return_index=True, return_inverse=True)
        worst = np.maximum.reduceat(misses, starts)[groups]
        tied = np.flatnonzero((misses == worst) & (worst > tolerance))
        is_kept[rows[tied[np.diff(groups[tied], prepend=-1) > 0]]] = True
        rows = rows[(worst > tolerance) & ~is_kept[rows]]
    return line[is_kept]


def lengths_along(line: Array) -> Array:
    """The distance along a polyline to each of its points."""
    steps = line[1:] - line[:-1]
    return np.concatenate([[0], np.hypot(steps[:, 0], steps[:, 1]).cumsum()])


def area_within(ring: Array) -> float:
    """The area of a ring that ends where it begins. It is below zero if that runs clockwise."""
    return -float(np.diff(ring[:, 0]) @ (ring[1:, 1] + ring[:-1, 1])) / 2


def outside_ribbon(line: Array, points: Array, reach: float) -> tuple[Array, Array]:
    """Each 2D point's distance outside a ribbon, and how far along the ribbon it is.

    The ribbon has rows of x, y and half its width. A distance is at most `reach`.
    """
    outside, along = np.full(len(points), float(reach)), np.zeros(len(points))
    if not len(points) or len(line) < 2:
        return outside, along
    size = max(_BATCH, _PAIRS // len(points))
    firsts = np.arange(0, len(line) - 1, size)
    lows = np.minimum.reduceat(np.minimum(line[:-1], line[1:]), firsts)
    highs = np.maximum.reduceat(np.maximum(line[:-1], line[1:]), firsts)
    margins = reach + highs[:, 2:]
    lows, highs = lows[:, :2] - margins, highs[:, :2] + margins
    order = np.argsort(points[:, 0])
    xs, ys, lengths = points[:, 0].take(order), points[:, 1].take(order), lengths_along(line)
    starts, stops = np.searchsorted(xs, (lows[:, 0], highs[:, 0]))
    is_near = (stops > starts) & (lows[:, 1] < ys.max()) & (highs[:, 1] > ys.min())
    steps = (line[1:] - line[:-1]).T
    spans, squares = np.hypot(*steps[:2]), np.maximum(steps[0] ** 2 + steps[1] ** 2, 1e-12)
    # With a row for each segment, numpy's inner loops run over the many points.
    segments = np.vstack([line[:-1].T, steps, squares])[..., None]
    for batch in np.flatnonzero(is_near).tolist():
        first, start, strip = batch * size, starts[batch], ys[starts[batch] : stops[batch]]
        near = start + ((strip > lows[batch, 1]) & (strip < highs[batch, 1])).nonzero()[0]
        if not len(near):
            continue
        x, y, half, dx, dy, widening, square = segments[:, first : first + size]
        x, y = xs.take(near) - x, ys.take(near) - y
        share = ((x * dx + y * dy) / square).clip(0, 1)
        x -= share * dx
        y -= share * dy
        away = np.sqrt(x * x + y * y) - half - share * widening
        least, chosen = away.min(axis=0), order.take(near)
        if len(rows := (least < outside.take(chosen)).nonzero()[0]):
            best, chosen = away[:, rows].argmin(axis=0), chosen.take(rows)
            outside[chosen] = least.take(rows)
            along[chosen] = lengths.take(first + best) + share[best, rows] * spans.take(
                first + best
            )
    return outside, along


def is_inside(rings: Iterable[Array], points: Array) -> Array:
    """Whether each 2D point is inside an odd number of the rings, which end where they begin."""
    order = np.argsort(points[:, 1])
    xs, ys, is_odd = points[order, 0], points[order, 1], np.zeros(len(points), bool)
    for ring in rings:
        passed = np.searchsorted(ys, ring[:, 1])
        corners, edges = ring[:, :2].tolist(), np.flatnonzero(np.diff(passed))
        for edge, *ends in np.c_[edges, passed[edges], passed[edges + 1]].tolist():
            (x0, y0), (x1, y1) = corners[edge : edge + 2]
            level = slice(*sorted(ends))
            is_odd[level] ^= xs[level] < x0 + (ys[level] - y0) * (x1 - x0) / (y1 - y0)
    inside = np.empty_like(is_odd)
    inside[order] = is_odd
    return inside
