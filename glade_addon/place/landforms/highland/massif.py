"""A seed's mountains in outline: where its tarn, its peaks and the valley below them lie."""

from dataclasses import dataclass

import numpy as np

from ....geometry.maths import TAU, Array, polar, stream
from ..rota import in_turn

# Peaks are sized for a square with at least this many metres from its middle to its edge.
LEAST_REACH = 150.0
# For a small tarn, a wide lake and a long one: the range of the number of its pools, their radius
# as a share of the land's, and the range of the number of its islands.
_WATERS = (((2, 4), 0.16, (0, 2)), ((3, 5), 0.27, (2, 4)), ((5, 8), 0.19, (0, 2)))


@dataclass(frozen=True)
class Peak:
    """A horn. Each of its faces has a vector, which is outward and one over its reach long."""

    centre: Array
    height: float
    faces: Array
    # 1 gives straight sides. More makes them sweep up, and less makes a dome.
    sweep: float
    # The share of its top that is cut off level.
    table: float = 0.0


@dataclass(frozen=True)
class Massif:
    # Rows of x, y and radius: the discs that make the tarn, and its islands.
    pools: Array
    islands: Array
    # The first is the great one.
    peaks: tuple[Peak, ...]
    # The share of their height at which a ridge joins each peak to the next.
    saddle: float
    # The unit vector down the valley, and how far that valley swings to the side.
    outflow: Array
    swing: float


def massif_of(seed: int, half: float) -> Massif:
    rng, reach = stream(seed, "massif"), max(half, LEAST_REACH)
    # The afternoon sun must light the peaks from one side. In the west they would be all shade.
    bearing = rng.uniform(0.4, 1.65) if rng.random() < 0.65 else rng.uniform(-1.15, -0.4)
    middle = -polar(bearing, half * rng.uniform(0.2, 0.34)) + half * rng.uniform(-0.1, 0.1, 2)
    pools, islands = _tarn(rng, middle, half, bearing, *in_turn(seed, _WATERS))
    group = in_turn(seed, (_horn, _cirque, _table, _twins, _dome, _needles, _gate))
    rows, saddle = group(rng)
    # Lesser hills close the basin in on one side or both.
    for side in rng.permutation([-1, 1])[: rng.integers(1, 3)]:
        lesser = (side * rng.uniform(1.35, 1.8), 1.0, rng.uniform(0.1, 0.26), 0.62, 1.1, 0)
        rows.append(lesser)
    side, scale = rng.choice([-1, 1]), rng.uniform(0.85, 1.0)
    peaks = [
        Peak(
            middle + polar(bearing + side * turn, reach * away),
            reach * height * scale,
            _faces(rng, bearing + side * turn) / (reach * width),
            sweep,
            table,
        )
        for turn, away, height, width, sweep, table in rows
    ]
    outflow = polar(bearing + np.pi + rng.uniform(-0.65, 0.65))
    return Massif(pools, islands, tuple(peaks), saddle, outflow, rng.uniform(-1, 1))


def _tarn(
    rng: np.random.Generator,
    middle: Array,
    half: float,
    bearing: float,
    counts: tuple[int, int],
    radius: float,
    islands: tuple[int, int],
) -> tuple[Array, Array]:
    """A round pool, or a chain of them that may bend. A wide one may have islands."""
    count = rng.integers(*counts)
    radii = half * radius * rng.uniform(0.7, 1.2, count)
    headings = bearing + rng.uniform(0, TAU) + rng.uniform(-0.45, 0.45) * np.arange(count)
    centres = np.cumsum(polar(headings, rng.uniform(0.75, 1.1) * radii), axis=0)
    centres += middle - centres.mean(axis=0)
    # Its shore leaves room for a trail inside the square.
    room = 0.76 * half - radii[:, None]
    pools = np.c_[centres.clip(-room, room), radii]
    widest = pools[np.argsort(-radii)[: rng.integers(*islands)]]
    aside = polar(rng.uniform(0, TAU, len(widest)), 0.25 * widest[:, 2])
    return pools, np.c_[widest[:, :2] + aside, widest[:, 2] * rng.uniform(0.2, 0.3, len(widest))]


def _faces(rng: np.random.Generator, bearing: float) -> Array:
    """One of the ridges between them runs toward the tarn, and parts the light from the shade."""
    count = rng.integers(3, 6)
    turns = (np.arange(count) + 0.5 + rng.uniform(-0.16, 0.16, count)) * TAU / count
    lengths = rng.uniform(0.85, 1.2, count) / np.cos(np.pi / count) ** 0.6
    return polar(bearing + np.pi + rng.uniform(-0.35, 0.35) + turns, lengths)


# Each gives its peaks, and their saddle. A peak is its turn from the great one's bearing,
# then its distance from the tarn, its height and its reach as shares of the land's, and then its
# sweep and its table.
Group = tuple[list[tuple[float, ...]], float]


def _horn(rng: np.random.Generator) -> Group:
    shoulder = (rng.uniform(0.4, 0.7), 1.1, rng.uniform(0.3, 0.5), 0.6, 1.2, 0)
    return [(0, 1.05, rng.uniform(0.75, 0.95), 0.8, rng.uniform(1.4, 1.8), 0), shoulder], 0.55


def _twins(rng: np.random.Generator) -> Group:
    twin = (rng.uniform(0.42, 0.7), 1.02, rng.uniform(0.58, 0.72), 0.68, 1.4, 0)
    return [(0, 1.05, 0.74, 0.72, 1.4, 0), twin], rng.uniform(0.4, 0.6)


def _cirque(rng: np.random.Generator) -> Group:
    turns = np.array([0, 0.5, -0.5, 1.0, -1.0])[: rng.integers(4, 6)]
    heights = 0.68 * np.r_[1, rng.uniform(0.6, 0.95, len(turns) - 1)]
    rows = [
        (t, rng.uniform(0.85, 1.05), h, 0.58, 1.3, 0) for t, h in zip(turns, heights, strict=True)
    ]
    return [*rows], rng.uniform(0.72, 0.86)


def _needles(rng: np.random.Generator) -> Group:
    turns = np.array([0, 0.24, -0.22, 0.47, -0.45])[: rng.integers(3, 6)]
    heights = 0.74 * np.r_[1, rng.uniform(0.62, 0.95, len(turns) - 1)]
    rows = [
        (t, rng.uniform(0.92, 1.1), h, 0.7, 1.9, 0) for t, h in zip(turns, heights, strict=True)
    ]
    return [*rows], 0.66


def _table(rng: np.random.Generator) -> Group:
    tower = (rng.uniform(0.55, 0.85), 1.05, rng.uniform(0.4, 0.6), 0.5, 2.0, 0)
    return [(0, 1.1, 1.05, 0.86, 1.9, rng.uniform(0.4, 0.5)), tower], 0.35


def _gate(rng: np.random.Generator) -> Group:
    """Two walls, with a far peak in the gap between them."""
    walls = [(turn, 1.0, rng.uniform(0.75, 0.9), 0.6, 1.4, 0.3) for turn in (-0.55, 0.55)]
    return [*walls, (0, 2.4, 1.15, 1.1, 1.5, 0)], 0.2


def _dome(rng: np.random.Generator) -> Group:
    shoulder = (rng.uniform(0.55, 0.8), 1.2, rng.uniform(0.3, 0.45), 0.8, 1.0, 0)
    return [(0, 1.25, 0.74, 0.98, 1.0, 0.05), shoulder], 0.8
