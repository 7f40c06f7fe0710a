"""Which samples of a square map lie under some triangles."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .maths import Array, runs
from .triangles import Spots

# Samples that are tested at once, which bounds the memory.
_BATCH = 500_000


@dataclass(frozen=True)
class Raster:
    """A map of squares, `side` a side, with a sample in the middle of each. They count [y][x]."""

    low: Array
    spacing: float
    side: int

    def places(self, samples: Array) -> Array:
        return self.low + (np.c_[samples % self.side, samples // self.side] + 0.5) * self.spacing

    def samples(self, points: Array) -> Array:
        """The sample that is nearest to each 2D point."""
        x, y = ((points - self.low) // self.spacing).clip(0, self.side - 1).astype(np.int64).T
        return y * self.side + x

    def under(self, positions: Array, triangles: Array) -> Iterator[tuple[Array, Spots]]:
        """Batches of samples, each with its spot on a triangle that is over or under it."""
        flat = (positions[:, :2] - self.low) / self.spacing - 0.5
        a, b, c = (flat[corner] for corner in triangles.T)
        first = np.ceil(np.minimum(np.minimum(a, b), c)).clip(0, self.side).astype(np.int64)
        last = np.floor(np.maximum(np.maximum(a, b), c)).clip(-1, self.side - 1).astype(np.int64)
        width, height = (last - first + 1).clip(0).T
        u, v = b - a, c - a
        areas = u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]
        used = np.flatnonzero((width * height > 0) & (np.abs(areas) > 1e-9))
        counts = (width * height)[used]
        breaks = np.flatnonzero(np.diff(np.cumsum(counts) // _BATCH)) + 1
        for batch, sizes in zip(np.split(used, breaks), np.split(counts, breaks), strict=True):
            run, number = runs(np.zeros(len(batch), np.int64), sizes)
            own = batch[run]
            row, column = np.divmod(number, width[own])
            row, column = row + first[own, 1], column + first[own, 0]
            x, y = column - a[own, 0], row - a[own, 1]
            second = (x * v[own, 1] - y * v[own, 0]) / areas[own]
            third = (y * u[own, 0] - x * u[own, 1]) / areas[own]
            inside = (second >= -1e-6) & (third >= -1e-6) & (second + third <= 1 + 1e-6)
            second, third = second[inside], third[inside]
            shares = np.c_[1 - second - third, second, third]
            yield (row * self.side + column)[inside], Spots(own[inside], shares)
