"""Keyframed curves."""

from dataclasses import dataclass

import numpy as np

from .maths import Array


@dataclass(frozen=True)
class Keys:
    """The cubic curve through `values` at `seconds`, with the given slopes."""

    seconds: Array
    values: Array
    slopes: Array

    def at(self, seconds: Array) -> tuple[Array, Array]:
        """The curve's values and slopes at these times."""
        span = np.clip(np.searchsorted(self.seconds, seconds) - 1, 0, len(self.seconds) - 2)
        length, t = np.diff(self.seconds)[span], seconds - self.seconds[span]
        mean, first, last = (
            np.diff(self.values)[span] / length,
            self.slopes[span],
            self.slopes[span + 1],
        )
        square, cube = (3 * mean - 2 * first - last) / length, (first + last - 2 * mean) / length**2
        value = self.values[span] + t * (first + t * (square + t * cube))
        return value, first + t * (2 * square + 3 * t * cube)

    def held(self, second: float = 0.0) -> "Keys":
        """A constant curve with the value that this one has at one time."""
        return Keys(np.array([0, 1]), self.at(np.full(2, second))[0], np.zeros(2))


def eased(seconds: Array, values: Array) -> Keys:
    """A looping curve through keys, which never overshoots one.

    Each slope is the harmonic mean of the slopes of the spans beside it.
    """
    spans = np.diff(values) / np.diff(seconds)
    before, after = np.r_[spans[-1], spans], np.r_[spans, spans[0]]
    agree = before * after > 0
    return Keys(seconds, values, agree * 2 * before * after / np.where(agree, before + after, 1))


def thinned(keys: Keys, tolerance: float, kept: Array) -> Keys:
    """Few of the keys, that stay within `tolerance` of them all. `kept` marks those that must."""
    kept = kept.copy()
    while True:
        few = Keys(keys.seconds[kept], keys.values[kept], keys.slopes[kept])
        misses = np.abs(few.at(keys.seconds)[0] - keys.values)
        spans = np.flatnonzero(kept)
        worst = np.maximum.reduceat(misses, spans)[np.cumsum(kept) - 1]
        added = np.flatnonzero((misses == worst) & (misses > tolerance) & ~kept)
        if not len(added):
            return few
        kept[added[np.unique(np.cumsum(kept)[added], return_index=True)[1]]] = True
