"""Heights along a way, made easier to walk."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...geometry.maths import Array

# Metres between the heights that are taken along a path, and over how many it evens them out.
STEP, EASING = 0.5, 9
# The rise of a comfortable stair for each metre of its run.
STAIR = 0.66


def eased(heights: Array) -> Array:
    """Heights with bumps evened out, and each sudden rise cut and filled to suit a stair."""
    climbs = np.r_[0, np.cumsum(STEP * steepest(heights, STEP))]
    if (np.abs(np.diff(heights)) > np.diff(climbs)).any():
        heights = _ascending(heights + climbs) - climbs
        heights = climbs - _ascending(climbs - heights)
    weights = np.hanning(EASING + 2)[1:-1]
    padded = np.pad(heights, EASING // 2, "reflect", reflect_type="odd")
    return np.convolve(padded, weights / weights.sum(), "valid")


def steepest(heights: Array, step: float) -> Array:
    """The grade to allow between each two heights: a stair's, or that of a long, steeper slope."""
    stride = max(round(STEP / step), 1)
    grades = np.abs(np.diff(heights[::stride], append=heights[-1])) / (stride * step)
    usual = np.median(sliding_window_view(np.pad(grades, 12, "reflect"), 25), axis=1)
    return np.maximum(1.1 * usual, STAIR).repeat(stride)[: len(heights) - 1]


def ramped(heights: Array, rises: Array) -> Array:
    """The lowest line over the heights that changes by at most `rises` from each to the next."""
    climbs = np.r_[0, np.cumsum(rises)]
    falling = np.maximum.accumulate(heights + climbs) - climbs
    rising = np.maximum.accumulate((heights - climbs)[::-1])[::-1] + climbs
    return np.maximum(falling, rising)


def _ascending(values: Array) -> Array:
    """The nearest values that never fall, by pooling each run that does into its mean."""
    means: list[float] = []
    counts: list[int] = []
    for value in values.tolist():
        mean, count = value, 1
        while means and means[-1] > mean:
            more = counts.pop()
            mean, count = (mean * count + means.pop() * more) / (count + more), count + more
        means.append(mean)
        counts.append(count)
    return np.repeat(means, counts)
