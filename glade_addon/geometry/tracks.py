"""Places along a polyline, and noise that varies along one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .distances import lengths_along
from .maths import TAU, Array, interpolated, unit


@dataclass(frozen=True)
class Track:
    """A polyline whose rows begin with x and y. Any further columns are carried along it."""

    rows: Array

    @cached_property
    def lengths(self) -> Array:
        return lengths_along(self.rows)

    @property
    def length(self) -> float:
        return float(self.lengths[-1])

    @cached_property
    def is_loop(self) -> bool:
        return len(self.rows) > 3 and bool(np.abs(self.rows[0] - self.rows[-1])[:2].max() < 1e-6)

    def at(self, along: Array) -> Array:
        """Its rows so many metres along it. A loop goes round again, and a line stops."""
        along = along % max(self.length, 1e-9) if self.is_loop else along
        return interpolated(along, self.lengths, self.rows)

    def heading(self, along: Array, span: float = 0.2) -> Array:
        """The 2D unit vector in which it runs, over `span` metres each way."""
        along = along if self.is_loop else along.clip(0, self.length)
        chord = (self.at(along + span) - self.at(along - span))[..., :2]
        # Where it doubles back exactly there is no direction, and any will do.
        return unit(chord + (1e-9, 0))

    def steps(self, most: float) -> Array:
        """Even distances from end to end, at most `most` apart."""
        return np.linspace(0, self.length, int(self.length / most) + 2)

    def smoothed(self, step: float, span: float) -> "Track":
        """With rows at most `step` apart, and its corners rounded over `span` metres each way."""
        along = self.steps(step)
        room = self.length / 8 if self.is_loop else np.minimum(along, self.length - along)
        offsets = np.linspace(-1, 1, 5)[:, None] * np.minimum(span, room)
        rows = np.average(self.at(along + offsets), axis=0, weights=(1, 2, 3, 2, 1))
        if self.is_loop:
            rows[-1] = rows[0]
        return Track(rows)


def left_of(headings: Array) -> Array:
    return headings[..., ::-1] * (-1, 1)


def waves(key: int, points: Array, length: float) -> Array:
    """Smooth noise at 2D or 3D points, mostly within ±1, with crests about `length` m apart."""
    rng, width = np.random.default_rng(key), points.shape[-1]
    rates = unit(rng.normal(size=(4, width))) * TAU / length * np.array([[0.45], [0.8], [1], [1.7]])
    phases = (points @ rates.T + rng.uniform(0, TAU, 4)).astype(np.float32)
    return np.sin(phases) @ np.array([0.45, 0.4, 0.35, 0.2])


def runs_of(is_met: Array, gap: float = 0) -> Array:
    """For each run of true values, a row of its first and last index.

    Runs that are at most `gap` values apart count as one.
    """
    met = np.flatnonzero(is_met)
    parts = np.split(met, np.flatnonzero(np.diff(met) > gap + 1) + 1)
    return np.array([part[[0, -1]] for part in parts if len(part)], np.intp).reshape(-1, 2)


def divided(track: Track, start: float, end: float, spacing: float, shares: Array) -> Array:
    """Distances that cut a part of a track into pieces about `spacing` long, shorter in bends.

    Each cut is moved by one of the `shares` of a piece, which are used in turn along the last axis.
    """
    along = np.linspace(start, end, int((end - start) / 0.25) + 2)
    chords = np.diff(track.at(along)[:, :2], axis=0) @ (1, 1j)
    bends = np.abs(np.angle(chords[1:] * chords[:-1].conj()))
    effort = (along - start) / spacing + np.r_[0, 0, np.cumsum(bends)] * 0.7 * spacing**0.5
    count = max(round(effort[-1]), 1)
    cuts = np.arange(count + 1) + shares.take(np.arange(count + 1), axis=-1, mode="wrap")
    cuts[..., 0], cuts[..., -1] = 0, count
    return np.interp(cuts * effort[-1] / count, effort, along)
