"""Patches and clumps: patterns that have no edge, and follow from a key alone."""

from functools import cache, lru_cache

import numpy as np

from ...geometry.maths import Array, smoothstep, stream
from ...place.cells import draws, hashed

# Each octave's frequency, strength and turn. The turns hide the lattice and its repeats.
_OCTAVES = ((0.75, 1.0, 0.5), (1.7, 0.5, 1.7), (3.9, 0.2, 2.6))
_LATTICE, _BLOCK = 128, 4
# The least and the most radius of a clump, as shares of the square that holds it.
_CLUMP_RADII = (0.32, 0.46)
# The density in the middle of a clump, for a mean of 1. Its profile covers 0.575 of its disc.
CLUMP_PEAK = 1 / (0.575 * np.pi * float(np.mean(np.linspace(*_CLUMP_RADII) ** 2)))


def patches(key: int, points: Array, size: float) -> Array:
    """Noise from 0 to 1 at 2D points. Each value is as common as any other."""
    shares = _shares_below()
    return shares[(_noise(key, points / size) * (len(shares) - 1) + 0.5).astype(np.intp)]


def clumps(key: int, points: Array, size: float) -> Array:
    """1 in the middle of each clump, and 0 between them.

    Every square of a bent grid holds one, so that any stretch of land gets its due.
    """
    x, y = (points * (sum(_CLUMP_RADII) / size)).T
    # Shears keep areas, and so the mean.
    first, second = 6 * draws(hashed(key), 2)[0]
    x = x + 0.45 * np.sin(0.9 * y + first) + 0.1 * np.sin(4.7 * y + second)
    y = y + 0.45 * np.sin(1.1 * x + second) + 0.1 * np.sin(5.3 * x + first)
    row = np.floor(y)
    x = x + 0.382 * row
    column = np.floor(x)
    bits = hashed(key, column, row)
    wide, east, north = (((bits >> np.uint32(shift)) & 1023) / 1023 for shift in (0, 10, 20))
    radius = _CLUMP_RADII[0] + wide * (_CLUMP_RADII[1] - _CLUMP_RADII[0])
    dx, dy = (
        at - radius - to * (1 - 2 * radius) for at, to in ((x - column, east), (y - row, north))
    )
    return smoothstep(1, 0.5, np.sqrt(dx * dx + dy * dy) / radius)


def _noise(key: int, points: Array) -> Array:
    """Fractal value noise from 0 to 1."""
    values, total = _lattice(key), np.zeros(len(points), np.float32)
    for frequency, strength, turn in _OCTAVES:
        cos, sin = frequency * np.cos(turn), frequency * np.sin(turn)
        (column, u), (row, v) = (
            _cells(a * points[:, 0] + b * points[:, 1] + 17 * turn)
            for a, b in ((cos, sin), (-sin, cos))
        )
        at = row * (_LATTICE + 1) + column
        below, above = (
            values[first] * (1 - u) + values[first + 1] * u for first in (at, at + _LATTICE + 1)
        )
        total += strength * (below + (above - below) * v)
    return total / sum(strength for _, strength, _ in _OCTAVES)


def _cells(coordinates: Array) -> tuple[Array, Array]:
    whole = np.floor(coordinates)
    within = (coordinates - whole).astype(np.float32)
    return whole.astype(np.int64) & (_LATTICE - 1), within * within * (3 - 2 * within)


@lru_cache(4)
def _lattice(key: int) -> Array:
    """Each block of nodes has the same values, shuffled, so that no stretch of land is favoured."""
    side = _LATTICE // _BLOCK
    order = stream(key, "patches").random((side, side, _BLOCK**2), np.float32).argsort(axis=-1)
    blocks = ((order + 0.5) / _BLOCK**2).astype(np.float32).reshape(side, side, _BLOCK, _BLOCK)
    values = blocks.swapaxes(1, 2).reshape(_LATTICE, _LATTICE)
    return np.pad(values, (0, 1), mode="wrap").ravel()


@cache
def _shares_below() -> Array:
    """For evenly stepped values of the noise, the share of the land on which it is lower."""
    found = np.sort(_noise(0, 1000 * stream(0, "trial").random((30_000, 2))))
    return np.searchsorted(found, np.linspace(0, 1, 2048)) / len(found)
