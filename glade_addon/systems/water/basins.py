"""How land is dug so that a shore lies where it was drawn, however coarse the grid.

Across a shore the land is one even slope, for as far as a cell of the grid reaches. The triangles
between the nodes then meet the water on the line itself.
"""

import numpy as np

from ...geometry.maths import Array
from ...place.footprints import REACH

# Metres by which a stream's banks stand above its water.
FREEBOARD = 0.2
# How many steps of the grid apart two corners of a cell can be.
DIAGONAL = 1.42
# Metres between nodes. Past the first, a pond's shore needs care. Past the second, the nodes of a
# cell that water touches may be out of its reach.
COARSE, COARSEST = 0.35, REACH / DIAGONAL
# Gentler than the meshes of banks, or the land would show through them.
_STEEPEST_SHORE = 0.22


def shore_slope(spacing: float | Array, height: float) -> Array:
    """The slope of a shore that takes a whole cell to reach a bank of this height."""
    return np.minimum(height / np.maximum(DIAGONAL * spacing, 1e-3), _STEEPEST_SHORE)


def widening(half: float | Array, spacing: Array) -> Array:
    """Metres by which a trench must be wider than its water, for no triangle to stand in that."""
    return np.sqrt(half**2 + spacing**2 / 2) - half


def spacing_at(axis: Array, points: Array) -> Array:
    """The longer side of the grid's cell at each 2D point."""
    middles, steps = (axis[1:] + axis[:-1]) / 2, np.diff(axis)
    return np.interp(points, middles, steps).max(axis=-1)
