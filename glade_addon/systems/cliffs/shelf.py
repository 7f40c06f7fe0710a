"""The land that a cliff raises: where its brinks run, and how high it is behind them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry.distances import is_inside, outside_ribbon
from ...geometry.maths import Array, lifted, smoothstep
from ...geometry.tracks import Track, left_of, runs_of, waves
from ...place.footprints import REACH, Course, Footprint
from .settings import CliffFeature

# Metres between the rows of a brink.
STEP = 0.5
# Segments are weighed so many at a time, against only the points that are near them.
_BATCH = 12


@dataclass(frozen=True)
class Terrace:
    """What one of a cliff's lines raises.

    Each of its `brinks` is a top edge of the rock, with rows of x, y, the height of the step and
    the width of the rock. The high side is on its left. A plateau has the `ring` that it fills.
    """

    brinks: tuple[Array, ...]
    depth: float
    ring: Array | None = None

    @cached_property
    def outlines(self) -> list[Array]:
        """The brinks with fewer rows, which are quicker to measure from."""
        return [np.vstack([b[: -1 : 3 if len(b) > 24 else 1], b[-1:]]) for b in self.brinks]

    def away(self, points: Array, reach: float) -> Array:
        """Each 2D point's distance from the nearest brink, up to `reach`."""
        lines = (lifted(line[:, :2], 0) for line in self.outlines)
        return np.min([outside_ribbon(line, points, reach)[0] for line in lines], axis=0)

    def fall(self, away: Array) -> Array:
        """The share of its height that the land keeps so far behind a brink."""
        if self.ring is not None:
            return np.ones_like(away)
        return smoothstep(self.depth, 0.15 * self.depth, away)

    def rise(self, points: Array, setback: float | Array = 0.0) -> Array:
        """How far the cliff raises each 2D point. Nothing rises within `setback` of a brink.

        Every segment near a point has a say, the nearest by far the most, so the land has no step
        where two parts of a winding brink are equally near.
        """
        sums, weights = np.zeros((2, len(points)))
        nearest = np.full(len(points), self.depth)
        for rows, away, facing, heights in self._segments_near(points):
            closeness = (1 / (away + 0.01) - 1 / (self.depth + 0.01)).clip(0) ** 2
            weight = np.square(closeness)
            if self.ring is None:
                heights = heights * smoothstep(0, 0.3, facing)
            sums[rows] += (weight * heights).sum(axis=1)
            weights[rows] += weight.sum(axis=1)
            nearest[rows] = np.minimum(nearest[rows], away.min(axis=1))
        rise = sums / np.maximum(weights, 1e-300)
        if self.ring is None:
            rise *= self.fall(nearest)
        else:
            middle = np.vstack(self.brinks)[:, 2].mean()
            rise = middle + (rise - middle) * smoothstep(self.depth, 0, nearest)
            rise *= is_inside([self.ring], points)
        return rise * ((nearest > setback) | (nearest >= self.depth))

    def _segments_near(self, points: Array) -> Iterator[tuple[Array, Array, Array, Array]]:
        """Measure from 2D points to the brinks' segments, a few segments at a time.

        Each batch has the rows of some points, and from each to each segment: the distance, how
        squarely it lies on the high side, and the height of the step.
        """
        xs, ys = points.T
        for line in self.outlines:
            for first in range(0, len(line) - 1, _BATCH):
                part = line[first : first + _BATCH + 1]
                low, high = part.min(axis=0) - self.depth, part.max(axis=0) + self.depth
                rows = np.flatnonzero(
                    (xs > low[0]) & (xs < high[0]) & (ys > low[1]) & (ys < high[1])
                )
                dx, dy, climb, _ = np.diff(part, axis=0).T
                squared = np.maximum(dx * dx + dy * dy, 1e-12)
                x, y = xs[rows, None] - part[:-1, 0], ys[rows, None] - part[:-1, 1]
                share = ((x * dx + y * dy) / squared).clip(0, 1)
                away = np.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2)
                facing = (dx * y - dy * x) / (away * np.sqrt(squared) + 1e-12)
                yield rows, away, facing, part[:-1, 2] + share * climb


@dataclass(frozen=True)
class Shelf:
    """All the land that a cliff may raise, as a shape."""

    terraces: tuple[Terrace, ...]

    @cached_property
    def _banks(self) -> Course:
        """Ribbons that cover the slopes behind the brinks, and the rock before them."""
        ribbons = []
        for terrace in self.terraces:
            behind = terrace.depth if terrace.ring is None else 0
            for line in terrace.outlines:
                rows = np.vstack([line[:-1:2], line[-1:]])
                ribbons.append(lifted(rows[:, :2], np.maximum(rows[:, 3], behind)))
        return Course(tuple(ribbons))

    @property
    def box(self) -> Array:
        return self._banks.box

    def distance(self, points: Array) -> Array:
        away = self._banks.distance(points)
        for terrace in self.terraces:
            if terrace.ring is not None:
                away[is_inside([terrace.ring], points)] = -REACH
        return away


def shelf_of(cliff: Footprint) -> Shelf:
    assert isinstance(cliff.shape, Course)
    return Shelf(tuple(_terrace(line, cliff.settings, cliff.id) for line in cliff.shape.lines))


def _terrace(line: Array, settings: CliffFeature, key: int) -> Terrace:
    track = Track(line).smoothed(STEP, max(0.8, 0.7 * settings.width))
    points, halves, along = track.rows[:, :2], track.rows[:, 2], track.lengths
    heights = settings.height * 2 * halves / settings.width
    heights *= 1 + 0.09 * waves(key, points, 9 + settings.height)
    left = left_of(track.heading(along, STEP))
    side = np.full(len(points), -1.0 if settings.flip else 1.0)
    if track.is_loop:
        side *= np.where(is_inside([points], points + 0.02 * left), 1, -1)
    else:
        taper = max(min(0.45 * track.length, 3 * heights.max()), 1e-6)
        heights *= smoothstep(0, taper, np.minimum(along, track.length - along))
        # A short cliff is low, or it would be a spike.
        heights = np.minimum(heights, 0.4 * track.length)
    inward = np.minimum(
        halves * (0.8 + 0.35 * waves(key + 1, points, 3 * settings.width)), track.length / 12
    )
    rows = np.c_[points + left * (side * inward)[:, None], heights, 2 * halves]
    depth = max(settings.depth, 3 * float(heights.max()))
    # A loop that crosses itself has its inside now to the left, and now to the right.
    brinks = [
        Track(rows[first : last + 1][::way]).smoothed(STEP, 0.5).rows
        for way in (1, -1)
        for first, last in runs_of(side == way)
        if last > first
    ] or [rows * (1, 1, 0, 1)]
    is_plateau = track.is_loop and not settings.flip
    ring = np.vstack([rows[:-1, :2], rows[:1, :2]]) if is_plateau else None
    return Terrace(tuple(brinks), depth, ring)
