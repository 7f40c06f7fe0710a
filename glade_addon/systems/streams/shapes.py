"""How a stream finds its level and digs its bed, and where it has falls and rapids."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...place.crossings import Stretch, crossing_rule
from ...place.footprints import REACH, Course, Footprint, Level, Shape
from ...place.ground import Ground
from ...place.kinds import WATER, Laid, Patch, Turn, shapes_land
from ...recipe.lists import MOST_FEATURES
from ..water.basins import COARSEST, DIAGONAL, FREEBOARD, shore_slope, spacing_at, widening
from .banks import Banks
from .joins import at_one_level, meetings
from .levels import runs_along
from .runs import STEEP, STEP, Current, Run, current_of, sampled

# Metres before and after a fall in which a rock face may stand beside the stream.
_FACE = 4.0
FALL_STYLES = {
    "sheet": "One curtain of water",
    "strands": "Rocks on the lip part it into strands",
}


@dataclass(frozen=True)
class _Known:
    """A footprint as the key of a cache."""

    digest: str
    stream: Footprint = field(compare=False)


def find_level(stream: Footprint, patch: Patch) -> Footprint:
    assert isinstance(stream.shape, Course)
    runs = [run for line in stream.shape.lines for run in runs_along(line, patch)]
    ponds = [each.shape for each in patch.neighbours if isinstance(each.profile, Level)]
    return with_runs(stream, at_one_level(runs), ponds)


def with_runs(
    stream: Footprint, runs: Sequence[Run], joined: Sequence[Shape], tier: int = 1
) -> Footprint:
    current = Current(tuple(runs), stream.settings.speed, tier)
    return replace(
        stream, shape=current.course, profile=current, surface=Banks(current, tuple(joined))
    )


def banks_of(stream: Footprint) -> Banks:
    assert isinstance(stream.surface, Banks)
    return stream.surface


def join_streams(streams: list[Footprint], laid: Sequence[Footprint] = ()) -> list[Footprint]:
    """Streams that touch have one level there, and no bank between them."""
    known = [_Known(stream.digest, stream) for stream in streams]
    low, high = np.array([stream.shape.box for stream in streams]).swapaxes(0, 1)
    is_beside = (low[:, None] < high + 1).all(axis=2)
    # By index, the first of the streams that each is joined to.
    first = np.arange(len(streams))
    for a, b in np.argwhere(np.triu(is_beside & is_beside.T, 1)):
        if first[a] != first[b] and _touch(known[a], known[b]):
            first[first == max(first[a], first[b])] = min(first[a], first[b])
    joined: dict[int, Footprint] = {}
    for group in np.flatnonzero(np.bincount(first) > 1):
        members = tuple(known[index] for index in np.flatnonzero(first == group))
        joined |= {stream.id: stream for stream in _joined(members)}
    return [joined.get(stream.id, stream) for stream in streams]


@lru_cache(8 * MOST_FEATURES)
def _touch(first: _Known, second: _Known) -> bool:
    pairs = product(current_of(first.stream).runs, current_of(second.stream).runs)
    return any(len(meetings(*pair)) for pair in pairs)


@lru_cache(MOST_FEATURES // 2)
def _joined(members: tuple[_Known, ...]) -> list[Footprint]:
    runs = iter(at_one_level([run for each in members for run in current_of(each.stream).runs]))
    own = {each: [next(runs) for _ in current_of(each.stream).runs] for each in members}
    found, tiers = [], {}
    # A lesser stream frays out over a greater.
    for each in sorted(members, key=lambda each: -sum(run.halves.sum() for run in own[each])):
        others = [other for other in members if other != each and _touch(each, other)]
        tiers[each] = 1 + max(tiers.get(other, 0) for other in others)
        joined = [*banks_of(each.stream).joined, *(other.stream.shape for other in others)]
        found.append(with_runs(each.stream, own[each], joined, tiers[each]))
    return found


@shapes_land("stream", WATER, Turn.RUNNING_WATER, settle=find_level, join=join_streams)
def dig(stream: Footprint, patch: Patch, laid: Laid) -> Array:
    """Dig a stream's bed. On the artist's mesh it only cuts what ponds have heaped on that."""
    current, depth = current_of(stream), stream.settings.depth
    if not patch.is_solid:
        return _dug(current, depth, patch, laid)
    runs = tuple(
        replace(run, spacing=np.minimum(spacing_at(patch.axis, run.centres), COARSEST))
        for run in current.runs
    )
    dug = _dug(replace(current, runs=runs), depth, patch, laid)
    dug = np.maximum(dug, patch.relief(patch.points))
    return np.where(dug < laid.heights - 1e-4, dug, laid.heights)


def _dug(current: Current, depth: float, patch: Patch, laid: Laid) -> Array:
    """Cut a bed through rises, and raise banks where the land is too low to hold the water."""
    before = laid.heights
    outside, stations = current.locate(patch.points)
    values = [np.c_[run.levels, _floors(run), run.halves, run.spacing] for run in current.runs]
    level, floor, half, spacing = sampled(values, stations).T
    shore, cell = outside - widening(half, spacing), DIAGONAL * spacing
    slope = shore_slope(spacing, FREEBOARD)

    bed = np.maximum(slope, 0.2) * np.maximum(shore, -cell - 0.2)
    bed -= np.maximum(depth + bed, 0) * smoothstep(0, 0.6 * half + 0.1, -shore - cell - 0.1)
    brim = np.maximum(FREEBOARD / slope, cell)
    past = np.maximum(shore - brim, 0)
    # Past the brim it may be as steep as it must, to meet the land within reach.
    room = np.maximum(REACH - 0.2 - (outside - past), 0.1)
    share = smoothstep(0, np.minimum(1 + 2 * np.abs(before - level), room), past)
    bank = level + np.minimum(slope * shore, FREEBOARD)
    # On a slope the water a step upstream is higher, and this must hold that too.
    gradient = sampled([np.r_[run.slopes, 0].clip(0, STEEP) for run in current.runs], stations)
    bank += STEP * gradient * smoothstep(0.2, 0.6, shore)
    # Where it widens, the nearest edge may be that of higher water upstream.
    bed -= (gradient + 0.1 * smoothstep(1.5, 3, half)) * np.clip(-shore, 0, 1)
    heights = np.where(shore < 0, level + bed, bank + (before - bank) * share)
    heights -= (level - floor) * smoothstep(0.5 * cell + 0.01, 0, shore)
    # Beside a fall, it heaps no land before the rock face, and cuts none away behind it.
    middle = np.concatenate([*map(_fall_middles, current.runs)])[stations.round().astype(np.intp)]
    heights = np.where((level > middle) & (before < middle), np.minimum(heights, before), heights)
    heights = np.where((level < middle) & (before > middle) & (past > 0), before, heights)
    heights = np.where((spacing > 0) & (outside < REACH - 0.1), heights, before)

    # It neither fills in other water, nor cuts the bank that holds a higher one.
    is_theirs = laid.shore < np.maximum(outside, 0)
    heights = np.where(is_theirs & (laid.shore < cell + 0.5), np.minimum(heights, before), heights)
    is_holding = is_theirs & (laid.shore < 2) & (laid.levels > level + 0.05) & (shore > 0)
    return np.where(is_holding, before, heights)


def _floors(run: Run) -> Array:
    """The levels to dig by. Above a drop they are lower, or a cell would stick out of its foot."""
    reach = DIAGONAL * run.spacing + 0.2
    above = np.interp(run.along - reach, run.along, run.levels, left=np.inf)
    below = np.interp(run.along + reach, run.along, run.levels)
    further = np.interp(run.along + 2 * reach, run.along, run.levels, right=-np.inf)
    steady = np.min([above - run.levels, run.levels - below, below - further], axis=0)
    # Where the slope eases, a cell spans the hollow.
    return below + steady - np.minimum(0.25 * (above - run.levels - steady), 0.06)


def _fall_middles(run: Run) -> Array:
    """At each station just above or below a fall, the height of the fall's middle, or else NaN."""
    middles = np.full(len(run), np.nan)
    for lip, foot in run.falls:
        is_near = (run.along > run.along[lip] - _FACE) & (run.along < run.along[foot] + _FACE)
        is_near[lip + 1 : foot] = False
        middles[is_near] = run.levels[[lip, foot]].mean()
    return middles


def drops_of(stream: Footprint, ground: Ground, rule: str) -> list[tuple[int, int, int]]:
    """The run, the first station and the last of each of a stream's falls, or of its rapids.

    Where streams lie on one another, only the one with the lowest id has them.
    """
    runs = current_of(stream).runs
    earlier = [f for f in ground.neighbours(stream) if f.kind == stream.kind and f.id < stream.id]
    found = []
    for index, run in enumerate(runs):
        own = (Course((each.rows[each.kept],)) for each in runs[:index])
        covers = [*own, *(each.shape for each in earlier)]
        for first, last in run.falls if rule == "waterfall" else run.rapids:
            ends = run.centres[[first, last]]
            if not any((shape.distance(ends) < 0).all() for shape in covers):
                found.append((index, first, last))
    return found


def _stretches(stream: Footprint, ground: Ground, rule: str) -> list[Stretch]:
    runs = current_of(stream).runs
    return [
        Stretch(index, runs[index].along_shape(first), runs[index].along_shape(last))
        for index, first, last in drops_of(stream, ground, rule)
    ]


@crossing_rule("waterfall", ["stream"], [None], FALL_STYLES)
def find_falls(stream: Footprint, other: Footprint | None, ground: Ground) -> list[Stretch]:
    """A stream's falls. A cliff needs no rule of its own, since the water drops steeply there."""
    return _stretches(stream, ground, "waterfall")


@crossing_rule("rapids", ["stream"], [None], {})
def find_rapids(stream: Footprint, other: Footprint | None, ground: Ground) -> list[Stretch]:
    return _stretches(stream, ground, "rapids")
