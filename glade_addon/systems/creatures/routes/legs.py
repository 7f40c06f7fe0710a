"""A leg is the flight from one stop to the next: its line, its pace, and how the body is held."""

from dataclasses import dataclass

import numpy as np

from ....geometry.keys import Keys
from ....geometry.maths import TAU, Array, distance, interpolated, smoothstep, unit
from ....geometry.space_curves import blurred, metres_along
from .fliers import Flier
from .footing import Footing
from .surroundings import Surroundings

# The last five: the effort of its wings, how steeply it dives and its haste, each from 0 to 1, and
# the radians by which its head turns left and up, toward where it is going.
CHANNELS = (
    *("east", "north", "altitude", "heading", "pitch", "bank"),
    *("effort", "dive", "haste", "ahead_turn", "ahead_up"),
)
GRAVITY = 9.8
# Radians a second.
FASTEST_TURN = 1.9
# Seconds in which it gets to its cruising speed, brakes from it, and turns by a radian at it.
_SPEEDING, _BRAKING, _TURNING = 1.3, 1.9, 0.9
# Seconds over which a change of acceleration is spread.
_EASING = 0.07
# Near a stop on the ground, it climbs at least this steeply.
_LEAST_CLIMB = 0.4
# That holds for at most so many times its reach.
_APPROACH = 9
# Seconds ahead to which it turns its head.
_FORESIGHT = 0.6
_SAMPLES_PER_SECOND = 30
_MOST_SAMPLES = 6000


@dataclass(frozen=True)
class Halt:
    """Where a leg starts or ends at rest. It has a `footing` if it is on the ground.

    One that `is_beside_last` is at the same point as the halt before, and reached sideways. One
    that `is_indoors` is reached on the level, under a lintel.
    """

    heading: float
    footing: Footing | None = None
    is_beside_last: bool = False
    is_indoors: bool = False


@dataclass(frozen=True)
class Leg:
    """A line of even steps, with the creature's heading at each. An end with no halt is flown."""

    line: Array
    along: Array
    headings: Array
    start: Halt | None
    end: Halt | None


def heading_of(way: Array) -> Array:
    """The turn about Z that makes a creature face along each of these directions."""
    return np.arctan2(-way[..., 0], way[..., 1])


def wrapped(angle: float) -> float:
    return (angle + np.pi) % TAU - np.pi


def shaped_leg(
    line: Array, start: Halt | None, end: Halt | None, flier: Flier, around: Surroundings
) -> Leg:
    """Round a line's corners, lift it off the ground near a landing, and find its headings."""
    line = _rounded(line, flier)
    for halt, way in ((start, 1), (end, -1)):
        if halt and halt.footing:
            other = end if way > 0 else start
            line = _lifted_off(line[::way], flier, around, other)[::way]
    line = _rounded(line, flier)
    along = np.linspace(0, max(metres_along(line)[-1], 1e-3), len(line))
    ways = unit(np.gradient(line, axis=0))
    # Going straight up or down, it keeps the heading that it had.
    is_under_way = distance(ways[:, :2], 0) > 0.2
    headings = np.full(len(line), start.heading if start else 0.0)
    is_on_the_spot = bool(end and end.is_beside_last)
    if is_under_way.any() and not is_on_the_spot:
        headings = np.interp(along, along[is_under_way], np.unwrap(heading_of(ways[is_under_way])))
    headings = blurred(headings, max(0.06 * flier.reach / along[1], 1.5))
    turning = 0.9 * along[-1] if is_on_the_spot else min(1.2 * flier.reach, along[-1] / 2)
    if start:
        headings += round((start.heading - headings[0]) / TAU) * TAU
        headings += (start.heading - headings[0]) * smoothstep(turning, 0.1 * turning, along)
    if end:
        share = smoothstep(turning, 0.1 * turning, along[-1] - along)
        headings += wrapped(end.heading - headings[-1]) * share
    return Leg(line, along, headings, start, end)


def _rounded(line: Array, flier: Flier) -> Array:
    along = metres_along(line)
    count = int(np.clip(along[-1] / (0.05 * flier.reach), 24, _MOST_SAMPLES))
    even = interpolated(np.linspace(0, along[-1], count), along, line)
    spread = np.clip(0.1 * flier.reach * count / max(along[-1], 1e-6), 1, count / 16)
    return blurred(even, float(spread))


def _lifted_off(line: Array, flier: Flier, around: Surroundings, other: Halt | None) -> Array:
    """A line that starts on the ground, raised where it would scrape on its way to another halt."""
    lands_again, steepest = other and other.footing, 0.1 if other and other.is_indoors else 4
    along = metres_along(line)
    near = along < _APPROACH * flier.reach
    away, left = along[near], along[-1] - along[near]
    floor = around.floor(line[near, :2], line[near, 2] + flier.reach) + flier.sole
    # It rises to the top of a step before it gets there.
    floor = np.maximum(
        np.maximum.accumulate(floor + away) - away,
        np.maximum.accumulate((floor - away)[::-1])[::-1] + away,
    )
    room = np.minimum(
        _LEAST_CLIMB * np.minimum(away, left if lands_again else away), flier.reach / 2
    )
    least = np.minimum(
        floor + room, np.minimum(line[0, 2] + 4 * away, line[-1, 2] + steepest * left)
    )
    raised = line.copy()
    # Once the line is well clear of the ground, where it goes is up to the artist.
    is_clear = np.logical_or.accumulate(line[near, 2] > floor + flier.reach / 2)
    fading = smoothstep(_APPROACH, 0.5 * _APPROACH, away / flier.reach) * ~is_clear
    raised[near, 2] += np.maximum(least - line[near, 2], 0) * np.maximum(
        fading, smoothstep(3, 2, away / flier.reach)
    )
    return raised


def timing(leg: Leg, flier: Flier, cruise: float) -> Keys:
    """Metres along the leg by seconds. It slows for bends and climbs, and gains in a dive."""
    along, step = leg.along, leg.along[1]
    ways = unit(np.gradient(leg.line, axis=0))
    bend = distance(np.gradient(ways, axis=0), 0) / step
    swing = np.abs(np.gradient(leg.headings)) / step
    speeds = np.minimum.reduce(
        [
            cruise * (1 - 0.25 * ways[:, 2]),
            np.sqrt(cruise / _TURNING / np.maximum(bend, 1e-9)),
            FASTEST_TURN / np.maximum(swing, 1e-9),
        ]
    )
    speeds[[0, -1]] *= leg.start is None, leg.end is None
    gain, loss = (2 * cruise / seconds * along for seconds in (_SPEEDING, _BRAKING))
    squares = np.minimum.accumulate(speeds**2 - gain) + gain
    squares = np.minimum.accumulate((squares + loss)[::-1])[::-1] - loss
    speeds = np.sqrt(squares.clip(0))
    seconds = np.r_[0, np.cumsum(2 * step / np.maximum(speeds[1:] + speeds[:-1], 1e-6))]
    # Even a hop leaves time to finish the take-off and to reach for the ground.
    least = (flier.take_off[1] + flier.landing[0] + 0.3) * bool(leg.end)
    slowing = max(least / seconds[-1], 1)
    return Keys(seconds * slowing, along, speeds / slowing)


def duration(leg: Leg, pace: Keys) -> float:
    return float(pace.seconds[-1]) + 3 * _EASING * (bool(leg.start) + bool(leg.end))


def flown(leg: Leg, pace: Keys, flier: Flier) -> tuple[Array, dict[str, Array]]:
    """Evenly spaced seconds through a leg, and the value of each channel at them."""
    total = duration(leg, pace)
    count = int(np.clip(total * _SAMPLES_PER_SECOND, 16, 4 * _MOST_SAMPLES))
    seconds, step = np.linspace(0, total, count), total / (count - 1)
    moving = np.clip(seconds - 3 * _EASING * bool(leg.start), 0, pace.seconds[-1])
    metres = np.maximum.accumulate(pace.at(moving)[0]).clip(0, leg.along[-1])
    rows = blurred(interpolated(metres, leg.along, np.c_[leg.line, leg.headings]), _EASING / step)
    velocity = np.gradient(rows[:, :3], step, axis=0)
    speed, level = distance(velocity, 0), distance(velocity[:, :2], 0)
    pressing = np.gradient(speed, step) / flier.cruise
    under_way = smoothstep(0, 0.7 * flier.cruise, speed)
    climb = np.arctan2(velocity[:, 2], level + 1e-6) * under_way
    turning = np.gradient(rows[:, 3], step) * level
    # It rears to brake.
    pitch = np.clip(0.7 * climb + 0.9 * np.maximum(-pressing, 0) * (1 - under_way), -0.6, 0.55)
    bank = np.clip(np.arctan(turning * flier.agility / GRAVITY), -0.7, 0.7)
    effort = np.clip(0.5 + 2.2 * climb + pressing.clip(0) + 1.8 * (1 - under_way), 0, 1)
    heading, rise = (np.interp(seconds + _FORESIGHT, seconds, each) for each in (rows[:, 3], climb))
    pitch *= flier.agility
    looks = np.clip([heading - rows[:, 3], 0.6 * rise - 0.5 * pitch], -0.7, 0.7)
    held = np.column_stack([pitch, bank, effort, smoothstep(-0.25, -0.8, climb), under_way, *looks])
    held = blurred(held, 0.25 / step)
    for halt, away, since in (
        (leg.start, metres, seconds),
        (leg.end, metres[-1] - metres, seconds[::-1]),
    ):
        if halt:
            tilt = (halt.footing.pitch, halt.footing.bank) if halt.footing else (0, 0)
            free = smoothstep(0, min(0.8, total / 2), since)
            free *= smoothstep(0, min(0.35 * flier.reach, metres[-1] / 2), away)
            rest = np.array([*tilt, 1, 0, 0, 0, 0])
            held = rest + (held - rest) * free[:, None]
    return seconds, dict(zip(CHANNELS, np.c_[rows, held].T, strict=True))
