"""Erosion by stream power (Braun and Willett 2013), from a coarse grid to a fine one.

The valleys are cut on grids of up to COARSE nodes a side. Each finer grid then adds only the
gullies that the last could not hold. So a coarse land has the fine one's valleys.
"""

import numpy as np

from ..geometry.grids import blurred, resized
from ..geometry.maths import Array, stream
from .flow import (
    downstream_solution,
    steepest_receivers,
    step_lengths,
    through_hollows,
    upstream_sums,
)

COARSE = 65
# By the nodes along its side, how hard each grid is cut. Gullies are faint, so large forms read.
_STRENGTHS = {17: 0.25, 33: 0.45, COARSE: 0.35, 129: 0.13, 257: 0.06, 513: 0.03}
AREA_POWER = 0.45
_VALLEY_STEPS, _GULLY_STEPS = 10, 4
# The drained cells past which a gully cuts no faster, as the coarser grid has cut it already.
_WIDEST_GULLY = 40


def erode(
    heights: Array, seed: int, amount: float | Array = 0.5, sea: float | None = None
) -> Array:
    """A square, even map of heights after water has cut valleys and gullies into it.

    `amount` runs from 0 to 1, and may be a map. At 0.2 the land is furrowed, and at 1 only ridges
    are left between deep valleys. The result has the same shape at any scale. Land below the
    height `sea` stays as it is, and none is cut below that.
    """
    heights = heights.astype(float)
    amounts = np.broadcast_to(np.asarray(amount, float), heights.shape)
    floor = -np.inf if sea is None else sea
    change = np.zeros((2, 2))
    for count, strength in _STRENGTHS.items():
        land, power = resized(heights, count), strength * resized(amounts, count).clip(0, 1)
        rng = stream(seed, f"erosion {count}")
        cut = _valleys if count <= COARSE else _gullies
        change = cut(land + resized(change, count), power, floor, rng) - land
        if count >= max(len(heights), COARSE):
            break
    lowest = np.minimum(heights, max(floor, heights.min()))
    eroded = np.maximum(heights + resized(change, len(heights)), lowest)
    return np.where((heights > floor) & (amounts > 0), eroded, heights)


def _valleys(land: Array, power: Array, floor: float, rng: np.random.Generator) -> Array:
    """Rivers cut the land while uplift restores it, until the two balance (Tzathas 2024)."""
    land, power = _widened(land), np.pad(power, 1, mode="edge")
    is_sea, favour, cut = land <= floor, _favour(land, rng), land
    dry = np.maximum(land, floor)
    for _ in range(_VALLEY_STEPS):
        receivers, _ = through_hollows(cut, steepest_receivers(cut, is_sea, favour), is_sea)
        lowered = _stream_power(dry, receivers, power, np.inf) - dry
        # Banks slump into the cut, which widens it to a valley.
        lowered = np.minimum(lowered, blurred(lowered))
        cut = (cut + land + lowered) / 2
    return np.where(is_sea, land, cut)[1:-1, 1:-1]


def _gullies(land: Array, power: Array, floor: float, rng: np.random.Generator) -> Array:
    land, power = _widened(land), np.pad(power, 1, mode="edge")
    is_sea, favour, cut = land <= floor, _favour(land, rng), land
    for _ in range(_GULLY_STEPS):
        receivers = steepest_receivers(cut, is_sea, favour)
        cut = _stream_power(cut, receivers, power, _WIDEST_GULLY)
    lowered = cut - land
    lowered = (lowered + blurred(lowered)) / 2
    # What the gullies take is given back round them, so that the coarser grid stays true.
    return (land + lowered - blurred(lowered, 8))[1:-1, 1:-1]


def _stream_power(land: Array, receivers: Array, power: Array, most_cells: float) -> Array:
    """One implicit step: (h + F·h below) / (1 + F), with F = power · area^0.45 / distance."""
    cells = np.minimum(upstream_sums(receivers, np.ones(land.size)), most_cells)
    pull = power.ravel() * cells**AREA_POWER / step_lengths(receivers, len(land))
    pull[receivers == np.arange(land.size)] = 0
    cut = downstream_solution(receivers, land.ravel() / (1 + pull), pull / (1 + pull))
    return np.minimum(cut.reshape(land.shape), land)


def _favour(land: Array, rng: np.random.Generator) -> Array:
    return 0.25 + rng.random((8, *land.shape))


def _widened(land: Array) -> Array:
    """The land with one more node all round, so that its edge erodes as the rest does."""
    return np.pad(land, 1, mode="reflect", reflect_type="odd")
