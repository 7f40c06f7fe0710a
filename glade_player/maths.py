"""Vectors, and 4×4 matrices that multiply column vectors. Space is the glade's: Z up, metres."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Size = tuple[int, int]
_IS_HIGH = np.arange(8)[:, None] >> np.arange(3) & 1


def lengths(vectors: Array) -> Array:
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))


def translation(offset: ArrayLike) -> Array:
    matrix = np.eye(4)
    matrix[:3, 3] = offset
    return matrix


def aimed(eye: ArrayLike, yaw: float, pitch: float) -> Array:
    """An upright frame at `eye` whose -Z looks along +Y, turned left by `yaw` and up by `pitch`."""
    cos, sin, level, rise = math.cos(yaw), math.sin(yaw), math.cos(pitch), math.sin(pitch)
    x, y, z = np.asarray(eye).tolist()
    return np.array(
        [
            [cos, sin * rise, sin * level, x],
            [sin, -cos * rise, -cos * level, y],
            [0, level, -rise, z],
            [0, 0, 0, 1],
        ]
    )


def bearing(direction: Array) -> tuple[float, float]:
    """The yaw and pitch with which `aimed` looks along a direction."""
    x, y, z = direction.tolist()
    return math.atan2(-x, y), math.atan2(z, math.hypot(x, y))


def turned(angle: float) -> Array:
    """A turn to the left about Z."""
    matrix = np.eye(4)
    matrix[:2, :2] = [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    return matrix


def box_corners(low: ArrayLike, high: ArrayLike) -> Array:
    return np.where(_IS_HIGH, high, low)


def transformed(matrix: Array, points: Array) -> Array:
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def run_starts(counts: Array) -> Array:
    """Where each run begins, for runs of these lengths laid end to end."""
    return np.cumsum(counts) - counts


def runs(counts: Array) -> tuple[Array, Array]:
    """For runs of these lengths laid end to end: each item's run, and its place in that run."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - run_starts(counts)[run]
