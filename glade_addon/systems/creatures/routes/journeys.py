"""Plans a route: a few keys on each channel of the creature's motion, and when it does what."""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np

from ....geometry.keys import Keys, thinned
from ....geometry.maths import TAU, UP, Array, interpolated, smoothstep, unit
from ....geometry.space_curves import metres_along
from ....recipe.routes import AIRBORNE, Route, Stop
from .fliers import ENTER, LAND, TAKE_OFF, Flier
from .footing import footing_near
from .legs import Halt, Leg, duration, flown, heading_of, shaped_leg, timing
from .surroundings import Surroundings

# To fit the timeline's loop, it flies up to this many times as fast as it was asked to.
MOST_HASTE = 2.75
# Seconds that stand for "from now on".
FOR_EVER = 3600.0
# As shares of its reach: the least height of a hover at a landing, and that of a hop to turn.
_HOVER, _HOP = 0.5, 0.25
_PLACE = ("east", "north", "altitude")


@dataclass(frozen=True)
class Cue:
    """An action, and the seconds at which it starts and ends. `is_stop` if the artist chose it."""

    action: str
    start: float
    end: float
    is_stop: bool = False


@dataclass(frozen=True)
class Journey:
    """A route in time, from the second `first` to `last`. It has keys for each of CHANNELS."""

    channels: dict[str, Keys]
    cues: tuple[Cue, ...]
    # The seconds at which it touches the ground and leaves it again.
    landings: tuple[tuple[float, float], ...]
    first: float
    last: float
    repeats: bool
    # Metres a second in level flight.
    cruise: float
    # Whether it makes whole laps in the timeline's loop, or ends within it.
    fits: bool
    # The line that its origin flies.
    line: Array
    # The places of the stops that found no sound footing.
    unsound: tuple[Array, ...]

    @property
    def lap(self) -> float:
        return self.last - self.first

    def repeated_cues(self) -> list[Cue]:
        """The cues, and those of the laps before and after."""
        shifts = self.lap * np.array([-1, 0, 1] if self.repeats else [0])
        return [replace(c, start=c.start + by, end=c.end + by) for by in shifts for c in self.cues]

    def places_at(self, seconds: Array) -> Array:
        return np.column_stack([self.channels[name].at(seconds)[0] for name in _PLACE])


@dataclass(frozen=True)
class _Visit:
    """Stops at one row of the route's line, for which the creature keeps one place and heading."""

    row: int
    stops: tuple[Stop, ...]
    halt: Halt
    place: Array

    def seconds(self, flier: Flier) -> float:
        settling = flier.landing[1] + flier.take_off[0] if self.halt.footing else 0
        return settling + sum(stop.seconds for stop in self.stops)


def plan_journey(
    route: Route, flier: Flier, around: Surroundings, loop: float | None, delay: float = 0.0
) -> Journey:
    """Plan a route that starts `delay` seconds in. One that loops is fitted to the `loop`."""
    line, rows = route.curve.traced(as_ring=route.loop)
    line, visits = _visits(route, line, rows, flier, around)
    if not route.loop:
        ends = [0] * (delay > 0) + [len(line) - 1]
        taken = {visit.row for visit in visits}
        hovers = [
            _Visit(r, (), Halt(course_at(line, r, flier)), line[r]) for r in ends if r not in taken
        ]
        visits = sorted([*visits, *hovers], key=lambda visit: visit.row)
    legs, zero = _legs(line, visits, route.loop, flier, around)
    cruise, resting = route.speed or flier.cruise, sum(visit.seconds(flier) for visit in visits)
    lap = None
    if route.loop and loop:
        cruise, lap = _fitted_pace(legs, flier, cruise, resting, loop)
    paces = [timing(leg, flier, cruise) for leg in legs]
    flights = [flown(leg, pace, flier) for leg, pace in zip(legs, paces, strict=True)]
    if route.loop and not visits:
        flights, zero = [_middle_lap(*flights[0], paces[0])], None
    stretch = (lap - resting) / sum(seconds[-1] for seconds, _ in flights) if lap else 1.0
    flights = [(seconds * stretch, values) for seconds, values in flights]
    journey, starts = _joined(legs, flights, visits, flier, route.loop)
    # The first point is passed, or its stop begun, as the route starts.
    passing = 0.0
    if zero:
        number, metres = zero
        passing = starts[number] + stretch * _second_at(paces[number], metres, legs[number])
    if not legs[0].start and not route.loop:
        journey = replace(journey, line=journey.line[np.searchsorted(flights[0][0], passing) :])
    moved = _shifted(journey, delay - passing)
    fits = not loop or (bool(lap) if route.loop else moved.last <= loop)
    return replace(moved, cruise=cruise / stretch, fits=fits)


def course_at(line: Array, row: int, flier: Flier) -> float:
    """The heading on which a line comes to one of its rows, or leaves its first."""
    along = metres_along(line * (1, 1, 0))
    span = np.array([0, 1] if along[row] < 1e-6 else [-1, 0]) * 0.25 * flier.reach
    before, after = interpolated(along[row] + span, along, line)
    return float(heading_of(after - before))


def _visits(
    route: Route, line: Array, rows: Array, flier: Flier, around: Surroundings
) -> tuple[Array, list[_Visit]]:
    """Find each stop's footing, and bend the line to it between the points on either side."""
    is_ring = route.loop or route.curve.closed
    along, bent, visits = metres_along(line), line.copy(), []
    marks = np.unique([0, *rows, len(line) - 1])
    # How far the line moves as it comes to each mark, and as it leaves.
    coming, going = np.zeros((2, len(marks), 3))

    def row_of(stop: Stop) -> int:
        row = int(rows[stop.at - 1])
        return 0 if route.loop and row == len(line) - 1 else row

    for row, group in groupby(sorted(route.stops, key=row_of), row_of):
        heading = course_at(line, row or (len(line) - 1) * route.loop, flier)
        visits += (own := _visits_at(row, line[row], heading, [*group], flier, around))
        coming[marks == row], going[marks == row] = (own[n].place - line[row] for n in (0, -1))
    coming[-1] = coming[0] if is_ring and not coming[-1].any() else coming[-1]
    span = np.searchsorted(marks, np.arange(len(line))).clip(1)
    before, after = along[marks[span - 1]], along[marks[span]]
    share = smoothstep(0, 1, (along - before) / np.maximum(after - before, 1e-9))
    share[marks[1:]] = 1
    bent += going[span - 1] + (coming[span] - going[span - 1]) * share[:, None]
    return bent, visits


def _visits_at(
    row: int, point: Array, heading: float, stops: list[Stop], flier: Flier, around: Surroundings
) -> list[_Visit]:
    """The visits for the stops at one point. Another starts where it lands, rises or turns."""
    visits: list[_Visit] = []
    for stop in stops:
        lands = stop.action not in AIRBORNE
        if visits and not stop.turn and lands == bool(visits[-1].halt.footing):
            visits[-1] = replace(visits[-1], stops=(*visits[-1].stops, stop))
            continue
        heading += np.radians(stop.turn)
        footing = footing_near(around, flier, point, heading) if lands else None
        halt = Halt(heading, footing, is_beside_last=bool(visits), is_indoors=stop.action == ENTER)
        visits.append(_Visit(row, (stop,), halt, footing.place if footing else point))
    floors = [visit.place[2] + _HOVER * flier.reach for visit in visits if visit.halt.footing]
    aloft = np.r_[point[:2], max([point[2], *floors])]
    return [visit if visit.halt.footing else replace(visit, place=aloft) for visit in visits]


def _legs(
    line: Array, visits: list[_Visit], loops: bool, flier: Flier, around: Surroundings
) -> tuple[list[Leg], tuple[int, float] | None]:
    """The legs, and unless a stop is there, the leg and the metres along it of the first point."""
    if loops and not visits:
        # The middle one of three laps starts and ends as it must go on.
        return [shaped_leg(np.vstack([line, line[1:], line[1:]]), None, None, flier, around)], None
    ends, zero = [(visit.row, visit.halt, visit.place) for visit in visits], None
    first_end: list[tuple[int, Halt | None, Array]] = []
    if loops:
        home = np.vstack([visits[-1].place, line[visits[-1].row + 1 :]])
        ends.append((visits[0].row + len(line) - 1, visits[0].halt, visits[0].place))
        line = np.vstack([line, line[1:]])
        zero = len(visits) - 1, float(metres_along(home)[-1])
    elif visits[0].row:
        # It is already under way, so it comes from a little further back.
        way = unit(interpolated(np.array([0.1 * flier.reach]), metres_along(line), line) - line[0])
        line = np.vstack([line[0] - 2 * flier.reach * way, line])
        first_end.append((0, None, line[0]))
        zero = 0, 2 * flier.reach
        ends = [(row + 1, halt, place) for row, halt, place in ends]
    legs: list[Leg] = []
    for (first, start, origin), (last, end, goal) in pairwise([*first_end, *ends]):
        between = line[first + 1 : last]
        if start and end and first == last and bool(start.footing) == bool(end.footing):
            # Planted feet cannot turn, so it hops.
            between = (origin + goal) / 2 + UP * _HOP * flier.reach
        if start and legs:
            start = replace(start, heading=float(legs[-1].headings[-1]))
        legs.append(shaped_leg(np.vstack([origin, between, goal]), start, end, flier, around))
    return legs, zero if visits[0].row else None


def _second_at(pace: Keys, metres: float, leg: Leg) -> float:
    waited = (duration(leg, pace) - pace.seconds[-1]) / 2 * bool(leg.start)
    return float(np.interp(metres, pace.values, pace.seconds) + waited)


def _fitted_pace(
    legs: list[Leg], flier: Flier, cruise: float, resting: float, loop: float
) -> tuple[float, float | None]:
    """The speed nearest to `cruise` that makes whole laps in the loop, and the seconds of one."""

    def lap_at(speed: float) -> float:
        flying = sum(duration(leg, timing(leg, flier, speed)) for leg in legs)
        return resting + (flying if legs[0].start else flying / 3)

    if not (most := int(loop / lap_at(MOST_HASTE * cruise))):
        return cruise, None
    lap = loop / np.clip(round(loop / lap_at(cruise)), 1, most)
    slow, fast = 0.02 * cruise, MOST_HASTE * cruise
    for _ in range(12):
        middle = (slow * fast) ** 0.5
        slow, fast = (middle, fast) if lap_at(middle) > lap else (slow, middle)
    return fast, float(lap)


def _middle_lap(
    seconds: Array, values: dict[str, Array], pace: Keys
) -> tuple[Array, dict[str, Array]]:
    first, last = np.interp(pace.values[-1] * np.array([1, 2]) / 3, pace.values, pace.seconds)
    at = np.linspace(first, last, max(len(seconds) // 3, 16))
    lap = {}
    for name, whole in values.items():
        own = Keys(seconds, whole, np.gradient(whole, seconds)).at(at)[0]
        miss = own[-1] - own[0]
        miss -= round(miss / TAU) * TAU * (name == "heading")
        lap[name] = own - miss * np.linspace(0, 1, len(at))
    return at - first, lap


def _joined(
    legs: list[Leg],
    flights: list[tuple[Array, dict[str, Array]]],
    visits: list[_Visit],
    flier: Flier,
    loops: bool,
) -> tuple[Journey, list[float]]:
    """Put the stops and the legs end to end from time zero. Also give the start of each leg."""
    now, waiting, cues, landings, starts = 0.0, [*visits], [], [], []

    def rest(is_first: bool, is_last: bool) -> None:
        nonlocal now
        visit, arrival = waiting.pop(0), now
        footing = visit.halt.footing
        if footing and not is_first:
            cues.append(Cue(LAND, now - flier.landing[0], now := now + flier.landing[1]))
        for stop in visit.stops:
            action = flier.resting if stop.action == LAND else stop.action
            cues.append(Cue(action, now, now := now + stop.seconds, is_stop=True))
        if footing and not is_last:
            cues.append(Cue(TAKE_OFF, now, (now := now + flier.take_off[0]) + flier.take_off[1]))
        if footing:
            landings.append((arrival - FOR_EVER * is_first, now + FOR_EVER * is_last))

    for leg, (seconds, _) in zip(legs, flights, strict=True):
        if leg.start:
            rest(is_first=not (loops or starts), is_last=False)
        starts.append(now)
        now += float(seconds[-1])
    if waiting:
        rest(is_first=False, is_last=True)

    times = [start + seconds for start, (seconds, _) in zip(starts, flights, strict=True)]
    seconds = np.concatenate([[0.0], *times, [now]])
    is_end = np.r_[True, np.concatenate([np.isin(t, t[[0, -1]]) for t in times]), True]
    is_new = np.r_[True, np.diff(seconds) > 1e-6]
    channels = {}
    for name in flights[0][1]:
        parts = [values[name] for _, values in flights]
        slopes = [_slopes(*each, loops) for each in zip(times, parts, legs, strict=True)]
        values, rates = (np.pad(np.concatenate(each), 1, "edge") for each in (parts, slopes))
        tolerance = 0.004 * flier.reach if name in _PLACE else 0.015
        dense = Keys(seconds[is_new], values[is_new], rates[is_new])
        channels[name] = thinned(dense, tolerance, is_end[is_new])
    line = np.vstack([np.column_stack([values[n] for n in _PLACE]) for _, values in flights])
    footings = filter(None, (visit.halt.footing for visit in visits))
    unsound = tuple(footing.place for footing in footings if not footing.is_sound)
    journey = Journey(channels, (*cues,), (*landings,), 0, now, loops, 0, True, line, unsound)
    return journey, starts


def _slopes(seconds: Array, values: Array, leg: Leg, loops: bool) -> Array:
    slopes = np.gradient(values, seconds)
    if loops and not leg.start:
        slopes[[0, -1]] = slopes[[0, -1]].mean()
    slopes[[0, -1]] *= leg.start is None, leg.end is None
    return slopes


def _shifted(journey: Journey, by: float) -> Journey:
    return replace(
        journey,
        channels={n: replace(k, seconds=k.seconds + by) for n, k in journey.channels.items()},
        cues=tuple(replace(c, start=c.start + by, end=c.end + by) for c in journey.cues),
        landings=tuple((down + by, up + by) for down, up in journey.landings),
        first=journey.first + by,
        last=journey.last + by,
    )
