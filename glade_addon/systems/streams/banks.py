"""A stream's own banks, which hold its water where the land is too coarse or cannot be dug."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array
from ...place.footprints import REACH, Shape
from ..water.basins import FREEBOARD, widening
from .runs import Current, Run, sampled

# Metres outside the water's edge, and the bank's height over the water there, up to its crest.
RISE = np.array([(-0.5, -0.16), (0, 0), (0.25, 0.07), (0.5, FREEBOARD + 0.015)])
# Metres by which a bank's foot reaches into the land.
_BURIED = 0.08


@dataclass(frozen=True)
class Banks:
    """The surface beside a current. It is open toward the `joined` waters."""

    current: Current
    joined: tuple[Shape, ...] = ()

    def at(self, points: Array) -> Array:
        own, stations = self.current.locate(points)
        found, rows = np.full(len(points), np.nan), np.flatnonzero(own < REACH)
        if len(rows):
            found[rows] = self._beside(points[rows], own[rows], stations[rows])
        return found

    def _beside(self, points: Array, own: Array, stations: Array) -> Array:
        runs = self.current.runs
        levels, halves = sampled([np.c_[run.levels, run.halves] for run in runs], stations).T
        outside = np.minimum(own + shingle_bars(points, halves), self.outside_joined(points))
        backs = sampled([backs_of(run) for run in runs], stations)
        is_bank = (outside >= RISE[0, 0]) & (own < backs[:, 1])
        is_bank &= ~is_in_other_water(own, outside)
        return np.where(is_bank, levels + bank_heights(own, outside, backs), np.nan)

    def outside_joined(self, points: Array) -> Array:
        distances = (shape.distance(points) for shape in self.joined)
        return np.min([np.full(len(points), REACH), *distances], axis=0)


def shingle_bars(points: Array, halves: Array) -> Array:
    """Metres by which the bank pushes out into the water at 2D points, in a ragged line."""
    x, y = points.T
    bars = np.sin(1.3 * x - 0.5 * y + 2) * np.sin(0.4 * x + 1.1 * y) + 0.3 * np.sin(
        3.1 * x + 2.3 * y
    )
    return np.minimum(halves, 1.2) * (0.06 * bars + 0.15 * bars.clip(0, 1) ** 2)


def backs_of(run: Run) -> Array:
    """Where the back of a bank lies, at each station.

    A row has the metres outside the water to the back of the crest and to the foot, and how far
    that foot is under the crest.
    """
    crest = RISE[-1, 0] + 0.3 + widening(run.halves, run.spacing)
    drop = (
        np.maximum(run.levels - run.feet, -FREEBOARD * ((run.spacing > 0) * (run.spacing < 1.2)))
        + RISE[-1, 1]
    )
    drop += _BURIED
    # Land that can be dug has been raised to meet it.
    foot = crest + 0.3 + np.where(run.spacing > 0, 0.6 * run.spacing, 1.5 * np.maximum(drop, 0))
    return np.c_[crest, np.minimum(foot, REACH - 1), drop]


def is_in_other_water(own: Array, outside: Array) -> Array:
    """Where the back of a bank reaches other water, which has its own level and its own banks."""
    return (own > RISE[-1, 0] + 0.05) & (outside < 0.2)


def bank_heights(own: Array, outside: Array, backs: Array) -> Array:
    """Heights over the water, so far outside the stream's `own` edge and `outside` all water."""
    crest, foot, drop = np.moveaxis(backs, -1, 0)
    falling = RISE[-1, 1] - drop * np.maximum(own - crest, 0) / (foot - crest)
    return np.minimum(np.interp(outside, *RISE.T), falling)
