"""What a dab of the brush does to a painted mask. Each row of `paint` is a cell."""

import numpy as np

from ...geometry.maths import Array
from ...geometry.painted_masks import ADDED, ERASED, SIZE
from .brush import MOST_DOUBLINGS, STEP


def dabbed(paint: Array, weights: Array, mode: str) -> Array:
    """The paint after a dab. The modes "restore" and "thin" are gentle, and the others direct."""
    paint = paint.copy()
    if mode == "add":
        paint[:, ADDED] += weights
    elif mode == "restore":
        paint[:, ADDED] += STEP * weights * (paint[:, ERASED] == 0)
        paint[:, ERASED] -= STEP * weights
    elif mode in ("erase", "thin"):
        taken = weights * (STEP if mode == "thin" else 1)
        paint[:, ADDED] -= taken
        paint[:, ERASED] += taken
    else:
        paint[:, SIZE] += STEP * weights * (1 if mode == "enlarge" else -1)
    return paint.clip((0, 0, -MOST_DOUBLINGS), (1, 1, MOST_DOUBLINGS)).astype(np.float32)


def displaced(others: list[Array], paint: Array) -> list[Array]:
    """The paint of other biomes or materials, thinned to the room that `paint` leaves."""
    total = sum(other[:, ADDED] for other in others)
    kept = np.ones_like(paint)
    kept[:, ADDED] = np.minimum((1 - paint[:, ADDED]) / np.maximum(total, 1e-9), 1)
    return [other * kept for other in others]
