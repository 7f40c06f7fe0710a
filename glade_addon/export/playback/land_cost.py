"""About the most triangles of the land that one eye of a headset sees. No bpy."""

from collections.abc import Sequence

import numpy as np

from ...geometry.maths import Array
from .quadtree import QUARTERS, Patch
from .sights import Boxes

# The eye is tried in the middle of so many of the finest patches.
_EYES = 24


def most_triangles(patches: Sequence[Patch], side: int, square: Array) -> int:
    """From the worst place on the square, facing the worst way. The finest patches come first."""
    ranges = {(patch.level, *patch.place): patch.range for patch in patches}
    rows = [
        (*box[:, :2].ravel(), number, ranges.get((patch.level - 1, 2 * x + east, 2 * y + north), 0))
        for number, patch in enumerate(patches)
        for x, y in [patch.place]
        for box, (east, north) in zip(patch.boxes, QUARTERS, strict=True)
        if box is not None
    ]
    low, high, owners, yielding = np.hsplit(np.array(rows), [2, 4, 5])
    quarters = Boxes((low + high) / 2, (high - low) / 2, np.ones(len(rows)))
    boxes = np.array([patch.box[:, :2] for patch in patches])
    wholes = Boxes(boxes.mean(axis=1), np.ptp(boxes, axis=1) / 2, np.ones(len(boxes)))
    finest = wholes.centres[[patch.level == patches[0].level for patch in patches]]
    eyes = np.vstack([np.zeros(2), finest[:: len(finest) // _EYES + 1]]).clip(*square)
    is_open = wholes.distances(eyes) < [patch.range for patch in patches]
    is_drawn = is_open[:, owners.ravel().astype(int)] & (quarters.distances(eyes) >= yielding.T)
    return int((quarters.in_view(eyes) & is_drawn[:, None]).sum(axis=-1).max()) * side**2 // 2
