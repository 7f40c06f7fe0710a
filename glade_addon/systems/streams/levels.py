"""Which way a drawn line flows, and the level of its water all along it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...geometry.distances import lengths_along
from ...geometry.maths import Array, smoothstep
from ...geometry.tracks import left_of
from ...place.footprints import Course, Level, Shape
from ...place.kinds import Patch, Turn, kind_of_footprint
from ..water.basins import COARSEST, FREEBOARD, spacing_at
from .runs import LEAST_FALL, STEP, Run, blurred, headings_of

# Ends that differ in height by fewer metres than this are level, and it flows as it was drawn.
_LEVEL = 0.05
# Metres by which water may rise in a hollow, to save cutting through what lies beyond. Land that
# cannot be dug leaves no choice, so there it may rise further.
_FILLED, _BACKED_UP = 0.3, 0.8
# The most metres by which a stream is raised, to bring it to the top of a cliff.
_HIGHEST_SPUR = 4.0
# Metres of water over land that cannot be dug.
FILM = 0.1
# Metres from a pond within which a stream has its level. The pond's sheet reaches nearly as far.
_MOUTH = 0.7
# Metres over which a stream fans out before the sea, by which each side does, and the height over
# the sea from which it may.
_FAN, _SPREAD, _STRAND = 14.0, 2.0, 1.2
_ACROSS = np.linspace(-1, 1, 5)


def runs_along(line: Array, patch: Patch) -> list[Run]:
    """The water along a line with rows of x, y and half the width. Each pond parts it."""
    whole = _surveyed(_stations(line), patch)
    steps = sum(whole.levels[a] - whole.levels[b] for a, _, b in _cliff_edges(whole, patch))
    whole = downhill(whole, _LEVEL + steps)
    whole = _over_cliffs(whole, _cliff_edges(whole, patch))
    ponds = (each for each in patch.neighbours if isinstance(each.profile, Level))
    seas = [each.shape for each in ponds if each.settings.sea]
    return [_fanned(_with_pools(levelled(part)), seas) for part in _parted(whole)]


def downhill(run: Run, leeway: float) -> Run:
    """The run, turned round if its end is more than `leeway` metres above its start."""
    first, last = np.where(np.isnan(run.ponds), run.levels, run.ponds)[[0, -1]]
    return run[::-1] if last > first + leeway else run


def levelled(run: Run, can_dig: bool = True) -> Run:
    """From the levels that the land asks for, those that never climb."""
    run = downhill(run, _FILLED if np.isnan(run.ponds[[0, -1]]).any() else 0)
    is_in_pond = ~np.isnan(run.ponds)
    wanted = np.where(is_in_pond, run.ponds, run.levels)
    in_hollows = np.minimum(np.maximum.accumulate(wanted), wanted + _FILLED)
    highest = np.where(can_dig & (run.spacing > 0), in_hollows, wanted + _BACKED_UP)
    filled = np.where(is_in_pond, wanted, np.minimum(backed_up(wanted), highest))
    return replace(run, levels=np.maximum(np.minimum.accumulate(filled), floor_of(run)))


def backed_up(levels: Array) -> Array:
    """Each level, raised to the highest one downstream."""
    return np.maximum.accumulate(levels[::-1])[::-1]


def floor_of(run: Run) -> Array:
    """The lowest that each station can lie, and still reach the pond that it flows into."""
    return backed_up(np.nan_to_num(run.ponds, nan=-np.inf))


def across(rows: Array, beyond: float) -> Array:
    """Points from bank to bank and `beyond` them, indexed [station, point, axis]."""
    lefts = left_of(headings_of(rows[:, :2]))[:, None]
    return rows[:, None, :2] + lefts * ((rows[:, 2:] + beyond) * _ACROSS)[..., None]


def _stations(line: Array) -> Array:
    """Even steps along a line, with its corners rounded and a width that wanders."""
    lengths = lengths_along(line)
    along = np.linspace(0, lengths[-1], max(int(lengths[-1] / STEP) + 2, 4))
    x, y, half = (np.interp(along, lengths, column) for column in line.T)
    x, y = (blurred(each, min(0.4 * half.mean() / STEP + 0.6, 5)) for each in (x, y))
    # By the place, so that it is the same whichever way the line was drawn.
    ripple = np.sin(0.83 * x + 0.41 * y) * np.sin(0.29 * x - 0.67 * y + 1)
    swell = np.tanh(1.2 * (np.sin(0.47 * x + 0.19 * y) + np.sin(0.53 * y - 0.17 * x)))
    wander = np.minimum(half, 3.6) * (0.06 * ripple + 0.15 * swell)
    return np.c_[x, y, np.maximum(half + wander, 0.12)]


def _surveyed(rows: Array, patch: Patch) -> Run:
    """A run whose levels are those that the land asks for, though they may climb."""

    def land(beyond: float) -> Array:
        points = across(rows, beyond).reshape(-1, 2)
        tops = [each.lid.over(points, patch.land) for each in patch.neighbours if each.lid]
        return np.fmax.reduce([patch.land(points), *tops]).reshape(len(rows), -1)

    spacing = spacing_at(patch.axis, rows[:, :2])
    spacing = spacing * (spacing < COARSEST) * (not patch.is_solid)
    beside = land(0.4).min(axis=1)
    levels = np.where(spacing > 0, beside - FREEBOARD, land(0).max(axis=1) + FILM)
    ponds, points = np.full(len(rows), np.nan), across(rows, 0).reshape(-1, 2)
    bed = np.full(len(rows), -np.inf)
    if patch.is_solid:  # It cuts through a pond's bank, down to the artist's mesh.
        bed = patch.relief(points).reshape(len(rows), -1).max(axis=1)
        heaped = (patch.land(points).reshape(len(rows), -1).max(axis=1) - bed).clip(0)
        levels -= np.minimum(heaped, FILM + FREEBOARD)
    for pond in patch.neighbours:
        if isinstance(pond.profile, Level):
            is_near = pond.shape.distance(points).reshape(len(rows), -1).min(axis=1) < _MOUTH
            # Over a mesh that is higher than the pond, it has yet to come down to that level.
            ponds[is_near & (bed < pond.profile.height - 0.02)] = pond.profile.height
    # A pond's basin is no hollow of the land's, and must not draw the water down beside it.
    unpitted = patch.relief(across(rows, 0.4).reshape(-1, 2)).reshape(len(rows), -1).min(axis=1)
    levels = np.maximum(levels, np.minimum(unpitted - FREEBOARD, levels + FREEBOARD))
    levels = np.maximum(levels, bed + FILM)
    return Run(rows, levels, ponds, np.minimum(beside, land(2).min(axis=1)), spacing)


def _cliff_edges(run: Run, patch: Patch) -> list[tuple[int, int, int]]:
    """Wherever a cliff steps the run up or down: a station before, at and after the edge."""
    found = []
    for cliff in patch.neighbours:
        if kind_of_footprint(cliff).turn != Turn.RELIEF or not isinstance(cliff.shape, Course):
            continue
        away = cliff.shape.distance(run.centres)
        beside = np.pad(away, 1, constant_values=np.inf)
        for edge in np.flatnonzero((away < 0) & (away <= beside[:-2]) & (away < beside[2:])):
            reach = int((1.6 + 1.5 * run.halves[edge]) / STEP)
            before, after = max(edge - reach, 0), min(edge + reach, len(run) - 1)
            if run.spacing[edge] and abs(run.levels[before] - run.levels[after]) >= LEAST_FALL:
                found.append((before, int(edge), after))
    return sorted(found)


def _over_cliffs(run: Run, edges: list[tuple[int, int, int]]) -> Run:
    """A run with all of each cliff's drop at its edge, even where it crosses at a slant.

    The shelf behind a cliff ends somewhere. A stream that rises beyond it runs on a spur of raised
    land, since it would otherwise cut the cliff down and have no fall.
    """
    levels = run.levels.copy()
    for before, edge, after in edges:
        if levels[before] < levels[after]:
            break
        lip = min(levels[before : edge + 1].max(), levels[: before + 1].min() + _HIGHEST_SPUR)
        levels[:before] = np.maximum(levels[:before], lip)
        levels[before : edge + 1], levels[edge + 1 : after] = lip, levels[after]
    return replace(run, levels=levels)


def _parted(run: Run) -> list[Run]:
    """A run, cut in the middle of each pond that it passes through."""
    ponds = np.nan_to_num(run.ponds, nan=np.inf)
    changes = np.flatnonzero(ponds[1:] != ponds[:-1]) + 1
    cuts = [(a + b) // 2 for a, b in pairwise(changes) if ponds[a] < np.inf]
    return [run[a : b + 1] for a, b in pairwise([0, *cuts, len(run) - 1])]


def pool_length(half: float) -> float:
    """Metres from the foot of a fall to the end of its plunge pool."""
    return float(np.clip(1.6 * half + 1.2, 2, 6))


def _with_pools(run: Run) -> Run:
    """A run with a level, wider pool under each fall, and narrower where it rises in open land."""
    levels, halves = run.levels.copy(), run.halves.copy()
    for _, foot in run.falls:
        length, past = pool_length(run.halves[foot]), run.along - run.along[foot]
        pool = np.flatnonzero((past >= 0) & (past <= length))
        if run.spacing[pool].all():  # It would lie under land that cannot be dug.
            levels[pool] = levels[pool[-1]]
        swell = smoothstep(0, 0.25 * length, past) * smoothstep(1.3 * length, 0.4 * length, past)
        halves = np.maximum(halves, run.halves + np.clip(0.45 * run.halves, 0.3, 1.2) * swell)
    if np.isnan(run.ponds[0]):
        halves *= 0.7 + 0.3 * smoothstep(0, 2 + 4 * run.halves[0], run.along)
    return replace(run, rows=np.c_[run.centres, halves], levels=levels)


def _fanned(run: Run, seas: Sequence[Shape]) -> Run:
    """A run that spreads out as it crosses low land to one of the `seas`."""
    is_in_pond = ~np.isnan(run.ponds)
    meets_sea = any(sea.distance(run.centres[-1:])[0] < run.halves[-1] + _MOUTH for sea in seas)
    if not (meets_sea and is_in_pond[-1]) or is_in_pond.all():
        return run
    mouth = np.flatnonzero(~is_in_pond)[-1]
    first = max([np.argmax(run.levels < run.levels[-1] + _STRAND), *(f for _, f in run.falls)])
    start = max(run.along[first], run.along[mouth] - _FAN)
    spread = ((np.minimum(run.along, run.along[mouth]) - start) / _FAN).clip(0) ** 2
    # Wider water would lie under land that cannot be dug.
    spread *= run.spacing[first:].all()
    return replace(run, rows=np.c_[run.centres, run.halves + _SPREAD * spread])
