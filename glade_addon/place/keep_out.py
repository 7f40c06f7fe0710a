"""The artist's zones in which nothing grows."""

import numpy as np

from ..geometry.maths import Array
from ..geometry.triangles import Triangles

# A keep-out mesh clears the floors that are within this of it.
KEEP_OUT_REACH = 1.0


def kept_out(points: Array, zones: list[Triangles]) -> Array:
    """Whether each point is in a zone. 2D points are in it at any height."""
    inside = np.zeros(len(points), bool)
    for zone in zones:
        corners = zone.corners.reshape(-1, 3)[:, :2]
        low, high = corners.min(axis=0, initial=np.inf), corners.max(axis=0, initial=-np.inf)
        near = np.flatnonzero(((points[:, :2] >= low) & (points[:, :2] <= high)).all(axis=1))
        bottom, top = zone.span(points[near, :2])
        heights = points[near, 2] if points.shape[1] > 2 else bottom
        inside[near] |= (heights > bottom - KEEP_OUT_REACH) & (heights < top + KEEP_OUT_REACH / 4)
    return inside
