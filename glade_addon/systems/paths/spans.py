"""Where a path needs a bridge or steps, and the two rules that say so.

A path is surveyed as a whole, and each span is then given to one of the features that it meets.
So joined waters get one bridge, and a cliff gets no second stair for being steep.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ...geometry.distances import outside_ribbon
from ...geometry.maths import Array, polar
from ...geometry.tracks import runs_of
from ...place.crossings import Crossing, Stretch, crossing_rule
from ...place.footprints import COMPOSED, Footprint, distance_to
from ...place.ground import Ground
from .grading import ramped, steepest
from .ways import Way, ways_of

BRIDGE, STEPS = "bridge", "steps"
BRIDGE_STYLES = {
    "planks": "A timber bridge with handrails",
    "arch": "A stone bridge with parapets",
    "stones": "Stepping stones",
}
STEP_STYLES = {"stone": "Stone steps between kerbs", "timber": "Timber steps with a handrail"}
# Water of fewer metres across than this gets stepping stones.
NARROW = 1.5
# The least and the most metres that a bridge reaches onto each bank.
LANDING = (1.6, 4.5)
STEEP = np.tan(np.radians(20))
# Metres over which a climb is measured, and of level going that one stair may include.
STRIDE, REST = 2.0, 4.0
# Where the ground is sampled, in half widths from the middle.
SIDES = np.array([-1.0, 0.0, 1.0])


@dataclass(frozen=True, eq=False)
class Span:
    """A stretch of a way at which a rule applies. `along` holds its stations."""

    rule: str
    way: Way
    along: Array
    other: Footprint | None
    is_narrow: bool = False
    # For steps, the height of the walk at each station.
    climb: Array = field(default_factory=lambda: np.empty(0))

    @property
    def start(self) -> float:
        return float(self.along[0])

    @property
    def end(self) -> float:
        return float(self.along[-1])

    @property
    def length(self) -> float:
        return self.end - self.start

    def ribbon(self, inset: float = 0.0) -> Array:
        """Rows of x, y and half the width, which stop `inset` half widths short of each end."""
        margin = min(inset * float(self.way.half(self.along).max()), self.length / 2)
        along = np.linspace(self.start + margin, self.end - margin, int(self.length / 0.5) + 2)
        return np.c_[self.way.at(along), self.way.half(along)]

    @property
    def stretch(self) -> Stretch:
        lap = self.way.length * (self.start >= self.way.length)
        return Stretch(self.way.line, self.start - lap, self.end - lap)


def spans_of(path: Footprint, ground: Ground) -> list[Span]:
    if path.key not in ground.notes:
        spans: list[Span] = []
        for way in ways_of(path, ground):
            bridges = [*_bridges(way)]
            for span in (*bridges, *_stairs(way, bridges)):
                if not _is_repeat(span, spans):
                    spans.append(span)
        ground.notes[path.key] = spans
    return ground.notes[path.key]


def span_of(crossing: Crossing, ground: Ground) -> Span:
    spans = spans_of(crossing.owner, ground)
    return next(s for s in spans if (s.rule, s.stretch) == (crossing.rule, crossing.stretch))


@crossing_rule(BRIDGE, ["path"], ["stream", "pond"], BRIDGE_STYLES)
def find_bridges(path: Footprint, water: Footprint | None, ground: Ground) -> list[Stretch]:
    return _stretches(BRIDGE, path, water, ground)


@crossing_rule(STEPS, ["path"], ["cliff", None], STEP_STYLES)
def find_steps(path: Footprint, cliff: Footprint | None, ground: Ground) -> list[Stretch]:
    return _stretches(STEPS, path, cliff, ground)


def _stair_line(way: Way, along: Array) -> tuple[Array, Array]:
    """The heights of a walk no steeper than a stair, and where that must leave the ground."""
    floor = way.floor(along[:, None], 0.8 * SIDES * way.half(along)[:, None])
    middle, step = floor[:, 1], along[1] - along[0]
    highest = np.minimum(floor.max(axis=1), middle + 0.15)
    line = ramped(highest, 1.15 * step * steepest(middle, step))
    # Without room it is steeper, since it must come down to the ground at both ends.
    from_ends = middle[[0, -1]] + 2 * np.abs(along[:, None] - along[[0, -1]])
    return np.maximum(np.minimum(line, from_ends.min(axis=1)), middle), line > highest + 0.01


def _stretches(
    rule: str, path: Footprint, other: Footprint | None, ground: Ground
) -> list[Stretch]:
    spans = (span for span in spans_of(path, ground) if span.rule == rule)
    return [s.stretch for s in spans if (s.other and s.other.key) == (other and other.key)]


def _bridges(way: Way) -> Iterator[Span]:
    if not way.waters:
        return
    along = way.along
    is_wet = (way.shore(along) < 0) & _is_on_land(way)
    if not is_wet.any():
        return
    is_spanned, is_broad = is_wet.copy(), np.zeros_like(is_wet)
    for first, last in runs_of(is_wet):
        is_narrow = _is_narrow(way, along[first : last + 1])
        for bank in (np.arange(first, -1, -1), np.arange(last, len(along))):
            bank = bank[: round(LANDING[1] / way.step)]
            is_spanned[bank[: _landing(way, along[bank], is_narrow) + 1]] = True
        is_broad[first] = not is_narrow
    for first, last in runs_of(is_spanned, 0.8 / way.step):
        stations, is_over = along[first : last + 1], is_wet[first : last + 1]
        points = way.at(stations[is_over])
        met = (water for water in way.waters if water.shape.distance(points).min() < 0)
        water = min(met, key=lambda each: (each.id == COMPOSED, each.id))
        yield Span(BRIDGE, way, stations, water, not is_broad[first : last + 1].any())


def _landing(way: Way, bank: Array, is_narrow: bool) -> int:
    """How many stations from the water a bank is first level, and dry from side to side."""
    if len(bank) < 2:
        return 0
    edges = way.shore(bank[:, None], SIDES * (way.half(bank)[:, None] + 0.3)).min(axis=1)
    away, grades = np.abs(bank - bank[0]), np.gradient(way.floor(bank), way.step)
    least = 0.4 if is_narrow else LANDING[0]
    rising = np.maximum(np.interp(away + 0.5, away, grades), grades)
    faults = np.maximum(rising - 0.3, 0) + np.maximum(0.3 - edges, 0)
    return int(np.argmin(faults + 0.02 * away + 9 * np.maximum(least - away, 0)))


def _is_narrow(way: Way, wet: Array) -> bool:
    """Whether the water is narrow in some direction, wherever the way is farthest from a bank."""
    deepest = way.at(wet[np.argmin(way.shore(wet))])
    if distance_to(way.waters, deepest[None])[0] < -NARROW / 2:
        return False
    offsets = np.linspace(-NARROW, NARROW, 151)
    probes = deepest + polar(np.linspace(0, np.pi, 12, endpoint=False)[:, None], offsets)
    is_wet = (distance_to(way.waters, probes.reshape(-1, 2)) < 0).reshape(12, -1)
    reaches = (np.cumprod(side, axis=1).sum(axis=1) for side in (is_wet[:, 75:], is_wet[:, 74::-1]))
    return bool(np.min(sum(reaches)) * (offsets[1] - offsets[0]) < NARROW - 0.03)


def _stairs(way: Way, bridges: Sequence[Span]) -> Iterator[Span]:
    cliffs = [each for each in way.ground.neighbours(way.path) if each.kind == "cliff"]
    is_free = _is_on_land(way)
    for bridge in bridges:
        is_free &= (way.along <= bridge.start) | (way.along >= bridge.end)
    for first, last in runs_of(is_free):
        if last - first > 5:
            yield from _stairs_along(way, way.along[first : last + 1], cliffs)


def _stairs_along(way: Way, along: Array, cliffs: Sequence[Footprint]) -> Iterator[Span]:
    points, floor = way.at(along), way.floor(along)
    behind, ahead = ((along + by).clip(along[0], along[-1]) for by in (-STRIDE / 2, STRIDE / 2))
    grades = np.abs(np.interp(ahead, along, floor) - np.interp(behind, along, floor))
    grades /= ahead - behind
    # The ground's grid climbs a cell or two behind a cliff's rock.
    slack = (0.3 + 2.5 * way.ground.reaches[way.path.key].spacing) / way.step
    at_cliffs = [_widened(cliff.shape.distance(points) < 0, slack) for cliff in cliffs]
    is_needed = (grades > STEEP) | (np.any(at_cliffs, axis=0) & (grades > 0.05))
    if not is_needed.any():
        return
    line, is_raised = _stair_line(way, along)
    # A stair goes on while the climb that it began is still nearly as steep.
    is_stair = _widened(is_needed, 1.5 / way.step) & (grades > 0.6 * STEEP)
    is_stair |= is_needed | is_raised
    # One cliff gets one stair, whatever level going it has.
    for first, last in runs_of(np.any([0 * is_stair, *at_cliffs], axis=0)):
        for start, end in runs_of(is_stair[first : last + 1], np.inf):
            is_stair[first + start : first + end] = True
    for first, last in runs_of(is_stair, REST / way.step):
        part = slice(first, last + 1)
        met = [cliff for cliff, is_at in zip(cliffs, at_cliffs, strict=True) if is_at[part].any()]
        if is_needed[part].any() and np.ptp(line[part]) > (0.1 if met else 0.45):
            from_ends = floor[[first, last]] + np.abs(along[part, None] - along[[first, last]])
            climb = np.maximum(np.minimum(line[part], from_ends.min(axis=1)), line[part] - 0.15)
            yield Span(
                STEPS,
                way,
                along[part],
                met[0] if met else None,
                climb=np.maximum(climb, floor[part]),
            )


def _widened(is_met: Array, stations: float) -> Array:
    count = int(np.ceil(stations))
    return np.convolve(is_met, np.ones(2 * count + 1))[count:-count] > 0


def _is_on_land(way: Way) -> Array:
    return np.abs(way.at(way.along)).max(axis=1) < way.ground.axis[-1]


def _is_repeat(span: Span, earlier: Sequence[Span]) -> bool:
    """Whether a span lies on a crossing of its own path, or of a path with a lower id."""
    way, points = span.way, span.way.at(span.along)
    under = {o.path.key: o.path for o in way.others if o.path.id < way.path.id}
    under = [path for path in under.values() if np.mean(path.shape.distance(points) < 0) > 0.6]
    theirs = [each for path in under for each in spans_of(path, way.ground)]

    def covers(other: Span) -> bool:
        # The composed path has steps only at cliffs.
        if other.rule != span.rule or not (other.other or other.way.path.id != COMPOSED):
            return False
        return bool(np.mean(outside_ribbon(other.ribbon(), points, 1)[0] < 0) > 0.6)

    return any(map(covers, (*earlier, *theirs)))
