"""The height of the land, which keeps cameras and fairies above it."""

import numpy as np

from .folder import Folder
from .maths import Array


class Ground:
    def __init__(self, folder: Folder) -> None:
        entry = folder.index["ground"]
        self._heights = None
        if entry:
            side = entry["samples"]
            self._heights = folder.table(entry["table"], "f4").reshape(side, side)
            self._low = np.array(entry["low"][:2], float)
            self._step = (np.array(entry["high"][:2]) - self._low) / (side - 1)

    def height(self, point: Array) -> float | None:
        """The land's height at a point, or None if there is no terrain.

        Beyond the map, it is the height at the edge.
        """
        if self._heights is None:
            return None
        place = np.clip((point[:2] - self._low) / self._step, 0, len(self._heights) - 1.001)
        (column, row), (east, north) = place.astype(int), place % 1
        cell = self._heights[row : row + 2, column : column + 2]
        return float((1 - north, north) @ cell @ (1 - east, east))

    def above(self, point: Array, clearance: float) -> Array:
        """The point, raised if it is nearer to the ground than that."""
        height = self.height(point)
        return point if height is None else np.append(point[:2], max(point[2], height + clearance))
