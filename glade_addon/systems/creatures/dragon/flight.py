"""The dragon's schedule: a few keys on each channel, fitted to the room between the trees."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ....geometry.keys import Keys, eased
from ....geometry.maths import TAU, Array, distance, polar
from .model import DROOP, REACH
from .settings import Dragon

PHASES = ("Circle", "Dive", "Rest", "Take-off")
# The dragon's speed on the high circle, in metres a second.
CRUISE = 9.0
# The dragon touches down while still turning on a circle of this radius, so that its heading stays
# defined.
LAST_TURN = 0.6
# The least share of its size to which the dragon shrinks to fit the clearing. Past that it stays
# aloft.
SMALLEST = 0.4


@dataclass(frozen=True)
class Flight:
    """The dragon's keyed channels, and the start time of each of its `phases`.

    It orbits `centre`, from which its height is measured.
    """

    centre: Array
    size: float
    high: float
    channels: dict[str, Keys]
    phases: dict[str, float]
    repeats: bool


def plan_flight(
    dragon: Dragon, loop: float, spot: Array, facing: float, spin: int, obstacles: Array
) -> Flight:
    """Plan a flight that lands on `spot` with the bearing `facing`, clear of `obstacles`."""
    centre = spot - (*polar(facing - spin * TAU / 4, LAST_TURN), 0)
    away, heights = distance(obstacles[:, :2], centre[:2]), obstacles[:, 2] - centre[2]
    fitting = (away.min(initial=1e3) - LAST_TURN) / REACH
    lands = fitting >= SMALLEST * dragon.size
    size = min(dragon.size, fitting) if lands else dragon.size
    # A banked wing reaches lower than a level one.
    below = size * (DROOP + 1.5)
    high = max(dragon.altitude, heights[away < dragon.radius + REACH * size].max(initial=0) + below)

    def room(height: float) -> float:
        """The widest orbit that is free at this height and above."""
        nearest = away[heights > height - below].min(initial=1e3)
        return float(np.clip(nearest - REACH * size, LAST_TURN, dragon.radius))

    shares = np.array([dragon.circling, dragon.diving, dragon.resting, dragon.leaving])
    starts = np.r_[0, np.cumsum(shares)] / shares.sum() * loop
    if not lands:
        channels = _circling(dragon, loop, high, spin)
        return Flight(centre, size, high, channels, {PHASES[0]: 0.0}, repeats=True)
    channels = _visit(dragon, starts, high, room, facing - spin * TAU / 4, spin)
    return Flight(centre, size, high, channels, dict(zip(PHASES, starts, strict=False)), True)


def started_at(flight: Flight, seconds: float, loop: float) -> Flight:
    """A repeating flight shifted, so that `seconds` of it have passed at time zero."""
    channels = {n: replace(k, seconds=k.seconds - seconds) for n, k in flight.channels.items()}
    phases = {name: (start - seconds) % loop for name, start in flight.phases.items()}
    return replace(flight, channels=channels, phases=phases)


def landing_once(flight: Flight, touchdown: float) -> Flight:
    """A flight that circles, makes the given one's dive to end at `touchdown`, and then rests."""
    if "Rest" not in flight.phases:
        return flight
    shift = touchdown - flight.phases["Rest"]
    dive, leaves = flight.phases["Dive"], flight.phases["Take-off"]

    def once(name: str, keys: Keys) -> Keys:
        kept = (keys.seconds >= dive - 1e-9) & (keys.seconds < leaves - 1e-9)
        seconds, values, slopes = keys.seconds[kept] + shift, keys.values[kept], keys.slopes[kept]
        lead, rate = max(seconds[0], 0) + 1, slopes[0] * (name == "orbit_angle")
        return Keys(
            np.r_[seconds[0] - lead, seconds],
            np.r_[values[0] - rate * lead, values],
            np.r_[rate, rate, slopes[1:-1], 0],
        )

    channels = {name: once(name, keys) for name, keys in flight.channels.items()}
    phases = {"Circle": min(dive + shift - 1, 0), "Dive": dive + shift, "Rest": touchdown}
    return replace(flight, channels=channels, phases=phases, repeats=False)


def _circling(dragon: Dragon, loop: float, high: float, spin: int) -> dict[str, Keys]:
    angle = spin * TAU * max(round(CRUISE * loop / (TAU * dragon.radius)), 1)
    ends = np.array([0, loop])
    held = {"orbit_radius": dragon.radius, "height": high, "bank": 0.3 * spin, "flap": 0.7}
    held |= dict.fromkeys(("veer", "pitch", "fold", "stance", "crouch", "reach"), 0.0)
    channels = {name: Keys(ends, np.full(2, value), np.zeros(2)) for name, value in held.items()}
    return channels | {"orbit_angle": Keys(ends, np.array([0, angle]), np.full(2, angle / loop))}


def _visit(
    dragon: Dragon,
    starts: Array,
    high: float,
    room: Callable[[float], float],
    landed_angle: float,
    spin: int,
) -> dict[str, Keys]:
    wide = dragon.radius

    def keys(*rows: tuple[float, float]) -> Keys:
        """Keys from rows of phase and value, in which phase 1.5 is halfway through the dive."""
        phases, values = np.array([*rows, (4, rows[0][1])]).T
        return eased(np.interp(phases, range(5), starts), values)

    # Each radius is free at the lowest height that the dragon has before the next key.
    radius = keys(
        (0, min(room(0), 0.12 * wide)),
        (0.15, max(min(room(0.72 * high), 0.25 * wide), LAST_TURN)),
        (0.55, wide),
        (0.8, wide),
        (1, 0.8 * wide),
        (1.3, min(room(0.5 * high), 0.4 * wide)),
        (1.6, min(room(0), 0.2 * wide)),
        (2, LAST_TURN),
        (3, LAST_TURN),
    )
    height = keys(
        (0, 0.72 * high),
        (0.15, high),
        (0.55, high + 1.5),
        (1, high + 1),
        (1.3, high),
        (1.6, 0.5 * high),
        (1.84, 0.1 * high),
        (2, 0),
        (3, 0),
        (3.15, 0),
    )
    angle = _orbit_angle(starts, wide, landed_angle, spin)
    return {
        "orbit_angle": angle,
        "orbit_radius": radius,
        "height": height,
        "veer": _veer(angle, radius, starts, spin),
        "pitch": keys(
            (0, 0.45), (0.25, 0), (1, 0), (1.45, -0.5), (1.82, 0.5), (2, 0), (3.3, 0), (3.7, 0.4)
        ),
        "bank": keys((0, 0), (0.3, 0.3 * spin), (1, 0.3 * spin), (1.3, 0.4 * spin), (1.75, 0)),
        "fold": keys(
            (0, 0), (1, 0), (1.4, 0.25), (1.65, 0), (2.1, 0), (2.4, 1), (2.8, 1), (3.05, 0)
        ),
        "flap": keys(
            (0, 1),
            (0.5, 0.5),
            (1, 0.6),
            (1.4, 0.25),
            (1.7, 1),
            (1.95, 1),
            (2.15, 0),
            (2.9, 0),
            (3.2, 1),
        ),
        "stance": keys((0, 0), (1, 0), (1.55, 0), (1.82, 1), (3.45, 1), (3.85, 0)),
        # Its legs take its weight as it lands, and gather it for the leap.
        "crouch": keys((0, 0), (1.95, 0), (2.06, 1), (2.26, 0), (2.9, 0), (3.12, 1), (3.28, 0)),
        "reach": keys(
            (0, 0), (1.45, 0), (1.68, 1), (1.86, 1), (1.99, 0), (3.22, 0), (3.42, -1), (3.85, 0)
        ),
    }


def _orbit_angle(starts: Array, radius: float, landed: float, spin: int) -> Keys:
    """The keys of the orbit's angle.

    Its speed runs straight from key to key, scaled so that the loop makes whole turns.
    """
    seconds = np.interp((0, 0.55, 1, 1.45, 2, 3.15, 4), range(5), starts)
    speeds = np.array([1.4, 1, 1.15, 2, 0, 0, 1.4]) * CRUISE / radius
    angles = np.r_[0, np.cumsum(np.diff(seconds) * (speeds[1:] + speeds[:-1]) / 2)]
    scale = spin * TAU * max(round(angles[-1] / TAU), 1) / angles[-1]
    return Keys(seconds, landed + scale * (angles - angles[4]), scale * speeds)


def _veer(angle: Keys, radius: Keys, starts: Array, spin: int) -> Keys:
    """How far the course turns in from the orbit's tangent, as the spiral closes or opens."""
    phases = (0, 0.07, 0.15, 0.22, 0.35, 0.47, 0.55, 0.8, 0.87, 1, 1.15, 1.3, 1.45, 1.6, 1.8)
    seconds = np.interp((*phases, 2, 3.15, 3.7, 4), range(5), starts)
    # Averaged over a moment, so that the dragon turns into a course just before it takes it.
    moment = (seconds[:, None] + np.linspace(-1, 1, 9) * starts[-1] / 70) % starts[-1]
    (_, turning), (reach, widening) = angle.at(moment), radius.at(moment)
    # The small constant settles the heading as the dragon comes to a hover.
    veer = -spin * np.arctan2(widening.mean(axis=1), np.abs(reach * turning).mean(axis=1) + 0.2)
    veer[-4:-2] = 0
    return eased(seconds, veer)
