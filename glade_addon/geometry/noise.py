"""Noise on grids."""

import numpy as np

from .maths import TAU, Array, stream


def fractal(
    rng: np.random.Generator, xs: Array, ys: Array, octaves: int, period: int | None = None
) -> Array:
    """Fractal Perlin noise, indexed [y, x], mostly within ±0.7. It tiles every `period` units."""
    total = np.zeros((len(ys), len(xs)), np.float32)
    for octave in range(octaves):
        frequency = 2**octave
        cells = period * frequency if period else 64
        angles = rng.uniform(0, TAU, (cells, cells)).astype(np.float32)
        # A shift keeps the octaves' zero crossings apart.
        dx, dy = rng.random(2)
        total += _perlin(angles, xs * frequency + dx, ys * frequency + dy, 1 / frequency)
    return total


def grid_noise(seed: int, name: str, axis: Array, octaves: int) -> Array:
    """The fractal noise of one named use, on a square grid."""
    return fractal(stream(seed, name), axis, axis, octaves)


def _perlin(angles: Array, xs: Array, ys: Array, amplitude: float) -> Array:
    """One octave of Perlin noise on a grid.

    A grid is separable, so this blends along x on the lattice rows alone, then blends whole rows.
    """
    left, right, u, across = _cells(xs, len(angles))
    below, above, v, upward = _cells(ys, len(angles))
    gx, gy = amplitude * np.cos(angles), amplitude * np.sin(angles)
    level = gx[:, left] * (u * (1 - across)) + gx[:, right] * ((u - 1) * across)
    slope = gy[:, left] * (1 - across) + gy[:, right] * across
    v, upward = v[:, None], upward[:, None]
    lower = level[below] + slope[below] * v
    upper = level[above] + slope[above] * (v - 1)
    return lower + (upper - lower) * upward


def _cells(coordinates: Array, count: int) -> tuple[Array, Array, Array, Array]:
    """Each coordinate's two lattice lines, its place between them, and that place eased."""
    whole = np.floor(coordinates)
    t = (coordinates - whole).astype(np.float32)
    first = whole.astype(np.intp) % count
    return first, (first + 1) % count, t, t**3 * (t * (t * 6 - 15) + 10)


def cellular(rng: np.random.Generator, xs: Array, ys: Array, columns: int, rows: int) -> Array:
    """Distances, in cells, to the nearest and second nearest of one random point per cell.

    `xs` and `ys` broadcast together, and the pattern tiles the unit square.
    """
    across, upward = rng.random((rows * columns, 2)).T.copy()
    x, y = xs * columns, ys * rows
    column, row = np.floor(x).astype(np.intp), np.floor(y).astype(np.intp)
    nearest = second = np.float64(np.inf)
    for j in (row - 1, row, row + 1):
        for i in (column - 1, column, column + 1):
            cell = j % rows * columns + i % columns
            away = (i - x + across.take(cell)) ** 2 + (j - y + upward.take(cell)) ** 2
            second = np.minimum(second, np.maximum(nearest, away))
            nearest = np.minimum(nearest, away)
    return np.sqrt(np.stack([nearest, second]))
