"""Recognises a mesh that was moved as a whole, as by Set Origin or Apply Transforms."""

import numpy as np

from .maths import Array, lifted

# The largest error of a fit, in metres. It is above the noise of 32-bit floats.
_EXACT = 1e-3


def common_move(before: Array, after: Array) -> Array | None:
    """The one 4×4 matrix that takes all the points from `before` to `after`, if there is one."""
    points, moves = lifted(before.astype(float), 1), after.astype(float) - before
    # Fitting the moves leaves alone any direction in which the points are flat.
    change = np.linalg.lstsq(points, moves, rcond=1e-6)[0]
    if np.abs(points @ change - moves).max() > min(_EXACT, 0.01 * np.abs(moves).max()):
        return None
    return np.eye(4) + np.vstack([change.T, np.zeros(4)])
