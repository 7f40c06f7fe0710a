"""The fixed cells that the world is cut into, and the random numbers that belong to each.

A cell is a row of two whole coordinates. Its random numbers are hashed, not drawn in turn, so they
are the same whichever other cells are in use.
"""

import zlib

import numpy as np
from numpy.typing import ArrayLike

from ..geometry.maths import Array

# Metres. Four cells make the widest tile of grass on a small land.
SIDE = 6.25
AREA = SIDE**2


def cells_over(low: ArrayLike, high: ArrayLike) -> Array:
    """The cells that a rectangle overlaps, given its two corners."""
    first, end = np.floor(np.divide(low, SIDE)), np.ceil(np.divide(high, SIDE))
    steps = (np.arange(a, b).astype(np.int32) for a, b in zip(first, end, strict=True))
    return np.stack(np.meshgrid(*steps), axis=-1).reshape(-1, 2)


def centres_of(cells: Array) -> Array:
    return (cells + 0.5) * SIDE


def layer_key(seed: int, layer_id: str) -> int:
    """The number from which all of one layer's random numbers are hashed."""
    return zlib.crc32(f"{seed}/{layer_id}".encode())


def hashed(*parts: Array | int) -> Array:
    """A 32-bit hash for each row of the parts, which are whole numbers and broadcast together."""
    state = np.full(1, 0x9E3779B9, np.uint32)
    for part in parts:
        # Through 64 bits, so that a negative number wraps alike in every NumPy.
        state = state ^ np.asarray(part, np.int64).astype(np.uint32)
        for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35)):
            state = (state ^ (state >> np.uint32(shift))) * np.uint32(factor)
        state ^= state >> np.uint32(16)
    return state


def shares(hashes: Array) -> Array:
    """Turn 32-bit numbers into fractions, from 0 up to but not including 1."""
    return hashes / 2.0**32


def draws(ids: Array, count: int) -> Array:
    """For each id, `count` random numbers from 0 to 1 that depend on nothing else."""
    return shares(hashed(ids[:, None], np.arange(count)))
