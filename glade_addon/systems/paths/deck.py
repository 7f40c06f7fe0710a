"""The line of a bridge's deck: on the path at both ends, and clear of all that is between."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.maths import Array, smoothstep
from .grading import ramped
from .junctions import junctions_of
from .pieces import each
from .spans import SIDES, Span

# Metres above the ground of a deck's ends, and above the water of an end that has no bank.
SILL, PIER = 0.024, 0.45
# Metres over which its slope begins, so that it leaves the path with no kink.
TOE = 0.45
# The steepest grade that needs no treads.
SLIPPERY = 0.55


@dataclass(frozen=True)
class Deck:
    """The surface of a bridge, with a value in each array for each of the span's stations.

    `water` is NaN over land.
    """

    span: Span
    heights: Array
    # Its rise for each metre to the left, by which its ends lie flat on sloping banks.
    roll: Array
    water: Array

    def half(self, along: ArrayLike) -> Array:
        return np.maximum(self.span.way.half(along), 0.4) + 0.08

    def height(self, along: ArrayLike, across: ArrayLike = 0.0) -> Array:
        middle, roll = (
            np.interp(np.asarray(along), self.span.along, v) for v in (self.heights, self.roll)
        )
        return middle + roll * np.asarray(across)

    def point(self, along: ArrayLike, across: ArrayLike, above: ArrayLike) -> Array:
        return self.span.way.point(along, across, self.height(along, across) + above)

    def boards(self, starts: Array, ends: Array, along: Array, across: Array) -> Array:
        """The heights of the corners of boards or stones. On a steep slope they lie as treads."""
        heights = self.height(along, across)
        is_tread = np.abs(self.height(ends) - self.height(starts)) > SLIPPERY * (ends - starts)
        is_tread &= (starts > self.span.start + 0.01) & (ends < self.span.end - 0.01)
        return np.where(each(is_tread), heights.max(axis=1, keepdims=True), heights)

    def joints(self, size: float, inset: float = 0.0) -> Array:
        """Places that divide the deck evenly into parts of about this size, measured up slopes."""
        along = self.span.along
        walked = np.r_[0, np.cumsum(np.hypot(np.diff(along), np.diff(self.heights)))]
        inset = min(inset, walked[-1] / 4)
        count = max(round((walked[-1] - 2 * inset) / size), 1)
        return np.interp(np.linspace(inset, walked[-1] - inset, count + 1), walked, along)

    def is_edged(self, along: Array, side: float) -> Array:
        return self.span.way.may_be_edged(along, side * self.half(along))


def deck_over(span: Span, crown: float, clearance: float) -> Deck:
    """A deck about `crown` metres above the middle of the water, and `clearance` above all."""
    way, along = span.way, span.along
    half = np.maximum(way.half(along), 0.4)
    floor, water = (f(along[:, None], SIDES * half[:, None]) for f in (way.floor, way.water))
    is_afloat = ~np.isnan(water[[0, -1], 1])
    ends = np.fmax(floor[[0, -1], 1] + SILL, water[[0, -1], 1] + PIER)
    tilts = np.where(is_afloat, 0, ((floor[:, 2] - floor[:, 0]) / (2 * half))[[0, -1]])
    inward = np.c_[along - span.start, span.end - along]
    toes = np.hypot(inward, TOE) - TOE
    roll = smoothstep(min(1.8, span.length / 2), 0, inward) @ tilts
    heights = np.interp(along, along[[0, -1]], ends)
    if not is_afloat.any():
        middle = np.flatnonzero(~np.isnan(water[:, 1]))
        middle = middle[len(middle) // 2]
        ramp = min(span.length / 2, 4.5)
        hump = np.clip(water[middle, 1] + crown - heights[middle], 0.08 * ramp, 0.27 * ramp)
        heights += hump * np.sin(
            np.pi / 2 * np.minimum(toes.min(axis=1) / (np.hypot(ramp, TOE) - TOE), 1)
        )
    for junction in junctions_of(span):
        leeway = 0.25 * junction.distance(along)
        heights = heights.clip(junction.height - leeway, junction.height + leeway)
        # It must still reach its banks.
        reach = np.where(is_afloat, np.inf, 0.7 * toes)
        heights = heights.clip((ends - reach).max(axis=1), (ends + reach).min(axis=1))
    least = np.fmax(floor + SILL, water + clearance) - roll[:, None] * SIDES * half[:, None]
    least = ramped(least.max(axis=1), np.full(len(along) - 1, 0.3 * way.step))
    # However steep that makes it, it comes down to its ends.
    least = np.minimum(least, (ends + 0.7 * toes).min(axis=1))
    least = np.fmax(least, np.fmax(floor[:, 1] + SILL, water[:, 1] + 0.15))
    heights = np.maximum(heights, least)
    is_landing = smoothstep(TOE, 0, inward[:, ~is_afloat].min(axis=1, initial=TOE))
    heights += (np.fmax(floor[:, 1] + SILL, water[:, 1] + 0.15) - heights) * is_landing
    return Deck(span, heights, roll, water[:, 1])
