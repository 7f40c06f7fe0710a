"""A stream as stations in the order of its flow, and the profile that they give."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from ...geometry.distances import lengths_along, outside_ribbon, simplified
from ...geometry.maths import Array, smoothstep, unit
from ...geometry.tracks import left_of
from ...place.footprints import REACH, Course, Footprint

# The most metres between two stations.
STEP = 0.4
# Water falls where its slope is over STEEP, and is rapids where it is over BRISK.
STEEP, BRISK = 0.7, 0.13
# The fewest metres that a fall, and that rapids, go down.
LEAST_FALL, LEAST_RAPIDS = 0.5, 0.3
# Metres by which a stream's shape may stray from its stations.
_TOLERANCE = 0.025


@dataclass(frozen=True)
class Run:
    """Water that flows one way, with no pond but at its ends. Each array has a row per station."""

    # x, y and half the width.
    rows: Array
    levels: Array
    # The level of the pond that a station is in, or NaN.
    ponds: Array
    # The lowest land beside it, down to which its banks must reach.
    feet: Array
    # Metres between the nodes of the land under it, or zero where that land cannot be dug.
    spacing: Array

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, part: slice) -> "Run":
        return Run(*(getattr(self, each.name)[part] for each in fields(self)))

    @property
    def centres(self) -> Array:
        return self.rows[:, :2]

    @property
    def halves(self) -> Array:
        return self.rows[:, 2]

    @cached_property
    def along(self) -> Array:
        return lengths_along(self.rows)

    @cached_property
    def headings(self) -> Array:
        return headings_of(self.centres)

    @cached_property
    def lefts(self) -> Array:
        return left_of(self.headings)

    @cached_property
    def slopes(self) -> Array:
        """How steeply the water goes down, from each station to the next."""
        return -np.diff(self.levels) / np.maximum(np.diff(self.along), 1e-3)

    @cached_property
    def falls(self) -> list[tuple[int, int]]:
        """The stations at the lip and at the foot of each fall."""
        return self._drops(self.slopes > STEEP, 1.6, LEAST_FALL)

    @cached_property
    def rapids(self) -> list[tuple[int, int]]:
        """The first and last station of each stretch of rapids."""
        is_brisk = self.slopes > BRISK
        for lip, foot in self.falls:
            is_brisk[max(lip - 3, 0) : foot + 3] = False
        return self._drops(is_brisk, 2.0, LEAST_RAPIDS)

    @cached_property
    def haste(self) -> Array:
        """At each station, the current as a share of that on level land."""
        slopes = blurred(np.r_[self.slopes, self.slopes[-1]].clip(0, STEEP), 2)
        return 1 + 3 * smoothstep(0, STEEP, slopes) ** 0.5

    @cached_property
    def kept(self) -> Array:
        """The few stations that are enough for the run's shape."""
        # The number of each rides along in a column that is too small to count.
        numbered = np.c_[self.rows, np.arange(len(self)) * 1e-9]
        return (simplified(numbered, _TOLERANCE)[:, 3] * 1e9).round().astype(np.intp)

    def along_shape(self, station: int) -> float:
        """Metres along the line of its shape, which are a little fewer than along its stations."""
        return float(np.interp(station, self.kept, lengths_along(self.rows[self.kept])))

    def locate(self, points: Array) -> tuple[Array, Array]:
        """Each 2D point's distance outside the water, and its station, with a fraction."""
        line = self.rows[self.kept]
        outside, along = outside_ribbon(line, points, REACH)
        return outside, np.interp(along, lengths_along(line), self.kept)

    def _drops(self, is_steep: Array, gap: float, least: float) -> list[tuple[int, int]]:
        steep = np.flatnonzero(is_steep)
        groups = np.split(steep, np.flatnonzero(np.diff(self.along[steep]) > gap + STEP) + 1)
        ends = [(int(group[0]), int(group[-1]) + 1) for group in groups if len(group)]
        return [(a, b) for a, b in ends if self.levels[a] - self.levels[b] >= least]


@dataclass(frozen=True)
class Current:
    """A stream's profile. `speed` is that of its middle on level land, in metres a second."""

    runs: tuple[Run, ...]
    speed: float
    # Where two waters join, the sheet of the higher tier lies on top. A pond's is zero.
    tier: int = 1

    @property
    def course(self) -> Course:
        """The water's outline, with a line for each run, in the order of its flow."""
        return Course(tuple(run.rows[run.kept] for run in self.runs))

    def at(self, points: Array) -> Array:
        """The height of the nearest water to each 2D point, or NaN out of its reach."""
        outside, stations = self.locate(points)
        levels = sampled([run.levels for run in self.runs], stations)
        return np.where(outside < REACH, levels, np.nan)

    def flow(self, points: Array) -> Array:
        """The 2D velocity of the stream's middle beside each 2D point, or zero out of its reach."""
        outside, stations = self.locate(points)
        headings = unit(sampled([run.headings for run in self.runs], stations))
        speeds = self.speed * sampled([run.haste for run in self.runs], stations)
        return headings * (speeds * (outside < REACH))[:, None]

    def locate(self, points: Array) -> tuple[Array, Array]:
        """As `Run.locate`, with the stations of all runs counted on from one to the next."""
        nearest, stations, first = np.full(len(points), REACH), np.zeros(len(points)), 0
        for run in self.runs:
            outside, own = run.locate(points)
            stations = np.where(outside < nearest, first + own, stations)
            nearest, first = np.minimum(nearest, outside), first + len(run)
        return nearest, stations


def current_of(stream: Footprint) -> Current:
    assert isinstance(stream.profile, Current)
    return stream.profile


def sampled(values: list[Array], stations: Array) -> Array:
    """Values that each run has for its stations, at those that `Current.locate` gives."""
    every = np.concatenate(values)
    first = stations.astype(np.intp).clip(0, len(every) - 2)
    return (every[first].T + (every[first + 1] - every[first]).T * (stations - first)).T


def headings_of(centres: Array) -> Array:
    """The direction of a line at each point. Where it turns straight back, that is the way in."""
    both, inward = np.gradient(centres, axis=0), np.diff(centres, axis=0, prepend=centres[:1])
    return unit(both + 1e-6 * inward + (1e-10, 0))


def blurred(values: Array, spread: float) -> Array:
    """Values averaged with a bell of this many rows' spread. The first and last stay."""
    reach = min(int(2.5 * spread), len(values) - 1)
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / max(spread, 1e-3)) ** 2)
    padded = np.pad(values, reach, "reflect", reflect_type="odd")
    return np.convolve(padded, bell / bell.sum(), "valid")
