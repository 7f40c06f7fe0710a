"""The viewpoints that are worth trying: round each subject, on paths and by water."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import TAU, Array, distance, lifted, polar, smoothstep, turns
from .scenery import HALF_SENSOR, Scenery

LENSES = (20.0, 24.0, 28.0, 35.0, 50.0)
# Metres above the surface: standing, as from a rock, and as from a tree top.
RISES = (2.2, 3.2, 4.5, 6.5, 9.0, 13.0, 19.0)
_RISE_SHARES = (0.22, 0.22, 0.18, 0.13, 0.1, 0.08, 0.07)
# The share of the detailed square's side within which an eye stands.
_INNER = 0.92


@dataclass(frozen=True)
class Trials:
    """Viewpoints, with a row for each."""

    eyes: Array
    rises: Array
    lenses: Array
    # The index of the subject, and -1 or 1 as it is on the left third or the right.
    subjects: Array
    sides: Array

    def __getitem__(self, rows: Array) -> "Trials":
        return Trials(*(each[rows] for each in vars(self).values()))

    def __add__(self, other: "Trials") -> "Trials":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Trials(*(np.concatenate(pair) for pair in pairs))

    def __len__(self) -> int:
        return len(self.eyes)

    @property
    def spreads(self) -> Array:
        """Half the picture's width, for each metre ahead."""
        return HALF_SENSOR / self.lenses


def targets_of(scenery: Scenery) -> Array:
    """The 3D point of each subject that a camera must see."""
    at = np.array([each.at for each in scenery.subjects])
    return lifted(at, scenery.surface(at) + [each.middle for each in scenery.subjects])


def ideal_share(scenery: Scenery, span: Array) -> Array:
    """The share of a picture's width that suits a subject: a third for a house, more for a lake.

    In a forest, trunks would hide what is far off.
    """
    share = np.clip(0.07 * np.sqrt(span), 0.22 if scenery.is_forest else 0.33, 0.7)
    return np.minimum(share * 1.9, 0.8) if scenery.is_forest else share


def scattered(scenery: Scenery, rng: np.random.Generator, count: int) -> Trials:
    """Viewpoints at about the right distance from a subject. Half are drawn to a path or a bank."""
    worths, spans = np.array([(each.worth, each.span) for each in scenery.subjects]).T
    subjects = rng.choice(len(worths), count, p=worths / worths.sum())
    lenses, at = rng.choice(_lenses(scenery), count), targets_of(scenery)[subjects, :2]
    away = (spans / ideal_share(scenery, spans))[subjects] * lenses / (2 * HALF_SENSOR)
    eyes = at + polar(rng.uniform(0, TAU, count), away * rng.lognormal(0, 0.35, count))
    # A far subject is seen from anywhere on the square.
    is_off = np.abs(eyes).max(axis=1) > _INNER * scenery.half_size
    anywhere = rng.uniform(-_INNER, _INNER, (count, 2)) * scenery.half_size
    eyes[is_off] = anywhere[is_off]
    if len(lines := np.vstack([scenery.paths, scenery.streams])):
        rows = np.arange(count // 2)
        tried = lines[rng.integers(len(lines), size=(len(rows), 24))]
        nearest = tried[rows, distance(tried, eyes[rows, None]).argmin(axis=1)]
        eyes[rows] = nearest + rng.normal(0, 3.5, (len(rows), 2))
    sides = rng.choice((-1, 1), count)
    return Trials(eyes, rng.choice(RISES, count, p=_RISE_SHARES), lenses, subjects, sides)


def nudged(trials: Trials, scenery: Scenery, rng: np.random.Generator, times: int) -> Trials:
    """Several viewpoints near each of these."""
    near = trials[np.repeat(np.arange(len(trials)), times)]
    away = distance(near.eyes, targets_of(scenery)[near.subjects, :2])
    eyes = near.eyes + rng.normal(0, 1, (len(near), 2)) * np.minimum(0.1 * away, 15)[:, None]
    rises, lenses, sides = (
        np.where(rng.random(len(near)) < 0.35, rng.choice(choices, len(near)), held)
        for choices, held in (
            (RISES, near.rises),
            (_lenses(scenery), near.lenses),
            ((-1, 1), near.sides),
        )
    )
    return Trials(eyes, rises, lenses, near.subjects, sides)


def _lenses(scenery: Scenery) -> tuple[float, ...]:
    """Only a wide lens takes in the crowns over a forest's floor."""
    return (20.0, 24.0, 28.0) if scenery.is_forest else LENSES


def from_above(scenery: Scenery, rng: np.random.Generator, count: int) -> Trials:
    """Viewpoints in the air, for a place in which none nearer the ground sees anything."""
    trials = scattered(scenery, rng, count)
    rises = rng.uniform(1.5, 3, count) * max(scenery.tree_height, 0.08 * scenery.half_size)
    eyes = trials.eyes.clip(-_INNER * scenery.half_size, _INNER * scenery.half_size)
    return Trials(eyes, rises, trials.lenses, trials.subjects, trials.sides)


def is_under_trees(scenery: Scenery, trials: Trials) -> Array:
    """Whether each eye is in a wood, where it sees between trunks and not over crowns."""
    around = trials.eyes[:, None] + polar(turns(6), scenery.tree_height)
    cover = scenery.cover.take(scenery.nodes(around)).mean(axis=1)
    return ((cover > 0.55) | scenery.is_forest) & (trials.rises < 1.3 * scenery.tree_height)


def canopy_of(scenery: Scenery) -> Array:
    """A map of how high the woods stand as a mass. Scattered trees hide little."""
    return scenery.tree_height * smoothstep(0.15, 0.6, scenery.cover)


def promising(scenery: Scenery, trials: Trials) -> Trials:
    """Those that stand in a fit place, with neither land nor a wood before their subject."""
    eyes, targets = trials.eyes, targets_of(scenery)[trials.subjects]
    radii = np.array([each.radius for each in scenery.subjects])[trials.subjects]
    nodes, far = scenery.nodes(eyes), distance(eyes, targets[:, :2])
    is_inside = is_under_trees(scenery, trials)
    is_fit = (np.abs(eyes).max(axis=1) <= _INNER * scenery.half_size) & (far > 0.8 * radii + 3)
    is_fit &= np.where(is_inside, trials.rises < 5, scenery.cover.take(nodes) < 0.4)
    # The face of a cliff is no place to stand.
    around = scenery.surface(eyes[:, None] + polar(turns(4), 4.0))
    is_fit &= np.ptp(around, axis=1) < 3 + 0.5 * trials.rises
    starts = lifted(eyes, scenery.surface(eyes) + trials.rises)
    last = np.maximum(1 - (0.5 * radii + 1) / np.maximum(far, 1), 0.3)
    shares = np.linspace(0.05, 1, 14)[:, None] ** 1.4 * last[:, None, None]
    lines = starts[:, None] + shares * (targets - starts)[:, None]
    places = scenery.places(lines)
    woods = canopy_of(scenery).take(scenery.nearest(*places)) * ~is_inside[:, None]
    gaps = lines[..., 2] - scenery.between(scenery.heights, *places)
    # A few trees by the subject do no harm.
    return trials[is_fit & (gaps > 0.1).all(axis=1) & ((gaps < woods).sum(axis=1) < 3)]
