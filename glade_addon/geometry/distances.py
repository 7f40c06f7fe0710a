"""How far points are from polylines, and whether they are inside outlines."""

from collections.abc import Iterable

import numpy as np

from .maths import Array

# Segments are measured so many at a time, against only the points that are near them.
_BATCH = 8


def simplified(line: Array, tolerance: float) -> Array:
    """The fewest rows of a polyline that stay within `tolerance` of it (Douglas and Peucker)."""
    is_kept, spans = np.zeros(len(line), bool), [(0, len(line) - 1)]
    while spans:
        first, last = spans.pop()
        is_kept[[first, last]] = True
        between, chord = line[first : last + 1] - line[first], line[last] - line[first]
        along = np.clip(between @ chord / max(chord @ chord, 1e-12), 0, 1)
        misses = np.linalg.norm(between - along[:, None] * chord, axis=1)
        if misses.max() > tolerance:
            worst = first + int(misses.argmax())
            spans += [(first, worst), (worst, last)]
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
    firsts = np.arange(0, len(line) - 1, _BATCH)
    lows = np.minimum.reduceat(np.minimum(line[:-1], line[1:]), firsts)
    highs = np.maximum.reduceat(np.maximum(line[:-1], line[1:]), firsts)
    margins = reach + highs[:, 2:]
    lows, highs = lows[:, :2] - margins, highs[:, :2] + margins
    order = np.argsort(points[:, 0], kind="stable")
    xs, ys, lengths = points[order, 0], points[order, 1], lengths_along(line)
    starts, stops = np.searchsorted(xs, (lows[:, 0], highs[:, 0]))
    is_near = (stops > starts) & (lows[:, 1] < ys.max()) & (highs[:, 1] > ys.min())
    for batch in np.flatnonzero(is_near):
        first, start, strip = firsts[batch], starts[batch], ys[starts[batch] : stops[batch]]
        part = line[first : first + _BATCH + 1]
        near = start + np.flatnonzero((strip > lows[batch, 1]) & (strip < highs[batch, 1]))
        if not len(near):
            continue
        dx, dy, widening = (part[1:] - part[:-1]).T
        x, y = xs[near, None] - part[:-1, 0], ys[near, None] - part[:-1, 1]
        share = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-12), 0, 1)
        away = np.hypot(x - share * dx, y - share * dy) - part[:-1, 2] - share * widening
        best = away.argmin(axis=1)
        rows = np.flatnonzero(away[np.arange(len(near)), best] < outside[order[near]])
        best, chosen = best[rows], order[near[rows]]
        outside[chosen] = away[rows, best]
        along[chosen] = lengths[first + best] + share[rows, best] * np.hypot(dx, dy)[best]
    return outside, along


def is_inside(rings: Iterable[Array], points: Array) -> Array:
    """Whether each 2D point is inside an odd number of the rings, which end where they begin."""
    order = np.argsort(points[:, 1], kind="stable")
    xs, ys, is_odd = points[order, 0], points[order, 1], np.zeros(len(points), bool)
    for ring in rings:
        passed = np.searchsorted(ys, ring[:, 1])
        for edge in np.flatnonzero(np.diff(passed)):
            (x0, y0), (x1, y1) = ring[edge : edge + 2, :2]
            level = slice(*sorted(passed[edge : edge + 2]))
            is_odd[level] ^= xs[level] < x0 + (ys[level] - y0) * (x1 - x0) / (y1 - y0)
    inside = np.empty_like(is_odd)
    inside[order] = is_odd
    return inside
