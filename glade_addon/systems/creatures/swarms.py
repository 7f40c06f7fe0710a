"""The orbits of fireflies and butterflies, and which fireflies carry the lights."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, Array, blend, distance, linear_rgb, smoothstep, stream
from ..timeline.settings import Timeline
from ..timeline.waves import Wave, fitted
from .fireflies.settings import Fireflies

SAMPLES_PER_SECOND = 12
# A light fades over this share of the swarm's radius, as its firefly nears the next in line.
HANDOVER = 0.07


@dataclass(frozen=True)
class Firefly:
    """One firefly, whose orbit is relative to the fairy."""

    orbit: tuple[Wave, Wave, Wave]
    pulse: Wave
    colour: Array
    size: float


def plan_fireflies(seed: int, fireflies: Fireflies, timeline: Timeline) -> list[Firefly]:
    def firefly(draws: Array) -> Firefly:
        reach, speed, tint, size = draws[:4]
        start, wander, bob, blink = TAU * draws[4:8]
        radius = fireflies.radius * (0.25 + 0.5 * reach**0.6)
        turn = fitted((0.3 + 0.4 * speed) * (1 if draws[8] < 0.6 else -1), timeline)
        drift, stray = fitted(0.6 + draws[9], timeline), 0.17 * fireflies.radius
        orbit = (
            Wave(0, ((radius, turn, start + TAU / 4), (stray, drift, wander))),
            Wave(0, ((radius, turn, start), (stray, drift, 2 * wander))),
            Wave(0.15 * radius, ((0.3 + 0.12 * radius, drift, bob), (0.08, 2 * drift, wander))),
        )
        colour = blend(linear_rgb(fireflies.cool), linear_rgb(fireflies.warm), tint)
        pulse = Wave(0.5, ((0.5, fitted(2, timeline), blink),))
        return Firefly(orbit, pulse, colour, fireflies.size * (0.6 + 0.8 * size))

    return [firefly(draws) for draws in stream(seed, "fireflies").random((fireflies.count, 10))]


@dataclass(frozen=True)
class LightTrack:
    """One lamp through a loop, at `seconds`."""

    seconds: Array
    places: Array
    colours: Array


def light_tracks(swarm: list[Firefly], fireflies: Fireflies, loop: float) -> list[LightTrack]:
    """The tracks of lamps that ride the fireflies nearest the fairy.

    Each is dark while it moves to another firefly.
    """
    count = min(fireflies.lights, len(swarm))
    if not count:
        return []
    seconds = np.linspace(0, loop, round(loop * SAMPLES_PER_SECOND) + 1)
    places = np.array([[wave.at(seconds) for wave in fly.orbit] for fly in swarm]).transpose(
        2, 0, 1
    )
    glow = np.array([np.outer(fly.pulse.at(seconds), fly.colour) for fly in swarm]).swapaxes(0, 1)
    away = distance(places, 0)
    order = np.argsort(away, axis=1)
    next_in_line = np.sort(away, axis=1)[:, count, None] if len(swarm) > count else 1e6
    fade = smoothstep(0, HANDOVER * fireflies.radius, next_in_line - away)

    bearers = np.empty((len(seconds), count), int)
    held = order[0, :count].copy()
    for step, nearest in enumerate(order[:, :count]):
        held[~np.isin(held, nearest)] = np.setdiff1d(nearest, held)
        bearers[step] = held
    changes = np.pad(np.diff(bearers, axis=0) != 0, ((1, 1), (0, 0)))
    steady = ~(changes[:-1] | changes[1:])
    steps = np.arange(len(seconds))
    return [
        LightTrack(seconds, places[steps, fly], glow[steps, fly] * (fade[steps, fly] * on)[:, None])
        for fly, on in zip(bearers.T, steady.T, strict=True)
    ]


@dataclass(frozen=True)
class Butterfly:
    """One butterfly, whose orbit is in glade space. `beat` is the angle of its wings."""

    orbit: tuple[Wave, Wave, Wave]
    turn: float
    start: float
    beat: Wave
    size: float


def plan_butterflies(seed: int, count: int, centre: Array, timeline: Timeline) -> list[Butterfly]:
    def butterfly(draws: Array) -> Butterfly:
        radius, height = 2 + 2.6 * draws[0], 1.1 + 1.0 * draws[1]
        start, wander, bob, flap = TAU * draws[2:6]
        turn = fitted(0.3 if draws[6] < 0.5 else -0.3, timeline)
        drift, beat = fitted(1 + draws[7], timeline), fitted(17 + 6 * draws[8], timeline)
        orbit = (
            Wave(centre[0], ((radius, turn, start + TAU / 4), (0.3, drift, wander))),
            Wave(centre[1], ((radius, turn, start), (0.3, drift, 2 * wander))),
            Wave(centre[2] + height, ((0.3, drift, bob), (-0.03, beat, flap))),
        )
        return Butterfly(orbit, turn, start, Wave(0.4, ((0.8, beat, flap),)), 0.8 + 0.4 * draws[9])

    return [butterfly(draws) for draws in stream(seed, "butterflies").random((count, 10))]
