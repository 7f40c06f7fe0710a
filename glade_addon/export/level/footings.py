"""What the maps and the solids share: the names of materials, and the land's height."""

import numpy as np

from ...geometry.maths import Array
from ..sampling.land import Land

# What a walker can stand on. A table holds its place here, so add to the end.
FOOTINGS = (
    *("grass", "dirt", "sand", "rock", "moss", "litter", "needles", "scree", "snow"),
    *("wood", "stone", "other"),
)
# Metres from the eye within which solids and maps are resident. They serve a walker, not the view.
REACH = 32.0


def heights_at(land: Land | None, points: Array) -> Array:
    """The land's height at 2D points, or NaN off it."""
    if land is None:
        return np.full(len(points), np.nan)
    heights, last = land.heights[..., 0], len(land.heights) - 1
    at = (points - land.low[:2]) / (land.high - land.low)[:2].clip(1e-6) * last
    cells = at.clip(0, last - 1).astype(int)
    (x, y), (u, v) = cells.T, (at - cells).T
    south, north = (heights[row, x] * (1 - u) + heights[row, x + 1] * u for row in (y, y + 1))
    return np.where(((at >= 0) & (at <= last)).all(axis=1), south + (north - south) * v, np.nan)
