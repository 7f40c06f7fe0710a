"""The ranges of hills that lead out to the horizon."""

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...geometry.noise import grid_noise

# Each range of hills: distance from where they begin, depth, and share of the full height.
RANGES = ((165, 50, 0.3), (330, 85, 0.72), (570, 125, 1.55))
# Metres. A wider land than this reaches well past those ranges, and gets a country of its own.
WIDEST_BOWL = 1000.0


def far_country(seed: int, axis: Array, outside: Array) -> Array:
    """Heights of up to about 1.5 beyond the last range: broad vales between ridges."""
    ridges = smoothstep(-0.25, 0.6, grid_noise(seed, "country", axis / 650, 2))
    peaks = np.maximum(1 + 0.9 * grid_noise(seed, "country peaks", axis / 260, 4), 0.1)
    return 1.2 * ridges * peaks * smoothstep(650, 1000, outside)


def far_hills(seed: int, axis: Array, outside: Array) -> Array:
    """Heights of up to about 1, given a map of the distance beyond where the hills begin."""
    winding = outside * (1 + 0.25 * grid_noise(seed, "ranges", axis / 300, 2))
    peaks = np.maximum(0.8 + 0.75 * grid_noise(seed, "peaks", axis / 260, 4), 0.1)
    ranges = sum(share * np.exp(-(((winding - at) / depth) ** 2)) for at, depth, share in RANGES)
    return peaks * ranges * smoothstep(20, 70, outside)
