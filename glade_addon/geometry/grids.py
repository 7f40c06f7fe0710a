"""Maps on square grids: blurring them, and reading them on other grids."""

import numpy as np

from .maths import Array


def blurred(values: Array, rounds: int = 1) -> Array:
    """A map with each node mixed with its neighbours. It spreads by √(rounds / 2) cells."""
    for _ in range(rounds):
        wide = np.pad(values, 1, mode="edge")
        rows = wide[:-2] + 2 * wide[1:-1] + wide[2:]
        values = (rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]) / 16
    return values


def regridded(values: Array, axis: Array, onto: Array) -> Array:
    """A map on `axis`, read on the axis `onto` by Catmull-Rom curves. Past its edge it is level."""
    last = len(axis) - 1
    at = np.interp(onto, axis, np.arange(last + 1))
    low = np.minimum(at.astype(np.intp), last - 1)
    t = (at - low)[:, None]
    weights = (
        -t * (1 - t) ** 2 / 2,
        1 + t * t * (3 * t - 5) / 2,
        t * (1 + t * (4 - 3 * t)) / 2,
        -t * t * (1 - t) / 2,
    )
    for _ in range(2):
        wide = np.pad(values, [(1, 1), (0, 0)], mode="reflect", reflect_type="odd")
        values = np.add.reduce([wide[low + i] * weight for i, weight in enumerate(weights)]).T
    return np.ascontiguousarray(values)


def resized(values: Array, count: int) -> Array:
    """The same square with `count` nodes along a side."""
    if len(values) == count:
        return values
    return regridded(values, np.linspace(0, 1, len(values)), np.linspace(0, 1, count))


def grades(heights: Array, axis: Array) -> Array:
    """A map of the metres that the land rises in a metre."""
    return np.hypot(*np.gradient(heights, axis, axis))
