"""Where running water meets running water, its own too: both get the lower of their levels."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from ...geometry.maths import Array
from .levels import backed_up, floor_of
from .runs import STEEP, Run

# Waters with fewer metres of bank than this between them are one.
_THINNEST_BANK = 0.4
# The slope, on top of its own, by which a stream comes down to a lower one.
_RAMP = 0.1
# Streams flow side by side if the cosine of the angle between them is more than this.
_ABREAST = 0.95
# Stations are first compared in groups of this many.
_GROUP = 12
# Levels only ever fall, and almost always come to rest in three rounds.
_RAMPED_ROUNDS, _MOST_ROUNDS = 2, 200


def meetings(first: Run, second: Run) -> Array:
    """Rows of a station of each run, for those that must have one level.

    Where the two flow side by side, each station is paired only with its nearest, so that they can
    go downhill together. A run meets itself only where it has come round in a bend.
    """
    ours, theirs = _close_stations(first, second)
    apart = np.hypot(*(first.centres[ours] - second.centres[theirs]).T)
    is_met = apart < first.halves[ours] + second.halves[theirs] + _THINNEST_BANK
    # Where the land cannot be dug, water that a pond drew down to its level would run under it.
    is_in_pond = ~np.isnan(first.ponds[ours]) | ~np.isnan(second.ponds[theirs])
    is_met &= ~(is_in_pond & (first.spacing[ours] == 0))
    if first is second:
        is_met &= np.abs(first.along[ours] - first.along[theirs]) > 1.5 * apart + 1
    pairs = np.c_[ours, theirs][is_met][np.argsort(apart[is_met], kind="stable")]
    nearest = [pairs[np.unique(column, return_index=True)[1]] for column in pairs.T]
    is_across = (first.headings[pairs[:, 0]] * second.headings[pairs[:, 1]]).sum(axis=1) < _ABREAST
    return np.vstack([*nearest, pairs[is_across]])


def at_one_level(runs: Sequence[Run]) -> list[Run]:
    """The runs, lowered to one level wherever two meet, or raised if one must reach a pond."""
    starts = np.cumsum([0, *map(len, runs)])
    pairs = combinations_with_replacement(range(len(runs)), 2)
    ties = np.vstack([meetings(runs[a], runs[b]) + starts[[a, b]] for a, b in pairs])
    if not len(ties):
        return [*runs]
    ours, theirs = np.vstack([ties, ties[:, ::-1]]).T

    def parts(values: Array) -> list[Array]:
        return np.split(values, starts[1:-1])

    # Nothing rises above a pond that it flows out of.
    ponds = [np.minimum.accumulate(np.nan_to_num(run.ponds, nan=np.inf)) for run in runs]
    floor = np.concatenate([floor_of(run) for run in runs])
    for _ in range(_MOST_ROUNDS):
        raised = floor.copy()
        np.maximum.at(raised, ours, floor[theirs])
        raised = np.concatenate([*map(np.minimum, map(backed_up, parts(raised)), ponds)])
        if np.array_equal(raised, floor):
            break
        floor = raised

    levels = np.maximum(np.concatenate([run.levels for run in runs]), floor)
    for round_ in range(_MOST_ROUNDS):
        lowered = levels.copy()
        np.minimum.at(lowered, ours, levels[theirs])
        if round_ < _RAMPED_ROUNDS:
            lowered = levels - np.concatenate([*map(_ramped, runs, parts(levels - lowered))])
        lowered = np.concatenate([np.minimum.accumulate(part) for part in parts(lowered)])
        lowered = np.maximum(lowered, floor)
        if np.array_equal(lowered, levels):
            break
        levels = lowered
    return [replace(run, levels=own) for run, own in zip(runs, parts(levels), strict=True)]


def _ramped(run: Run, lowering: Array) -> Array:
    """The lowering, spread upstream so that it makes no step. A fall takes it all up."""
    slopes = _RAMP + 10 * (run.slopes > STEEP)
    taken = np.r_[0, np.cumsum(slopes * np.diff(run.along))]
    return np.maximum(backed_up(lowering - taken) + taken, 0).round(9)


def _close_stations(first: Run, second: Run) -> tuple[Array, Array]:
    """All pairs of stations from the groups whose boxes overlap."""

    def boxes(run: Run) -> tuple[Array, Array]:
        starts, reach = np.arange(0, len(run), _GROUP), run.rows[:, 2:] + _THINNEST_BANK / 2
        low, high = run.centres - reach, run.centres + reach
        return np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)

    (low, high), (other_low, other_high) = boxes(first), boxes(second)
    groups = np.argwhere(((low[:, None] < other_high) & (high[:, None] > other_low)).all(axis=2))
    within = np.stack(np.divmod(np.arange(_GROUP**2), _GROUP), axis=-1)
    ours, theirs = (groups[:, None] * _GROUP + within).reshape(-1, 2).T
    is_real = (ours < len(first)) & (theirs < len(second))
    return ours[is_real], theirs[is_real]
