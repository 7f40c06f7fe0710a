"""The height of the land, which keeps cameras and fairies above it."""

from collections.abc import Callable

import numpy as np

from .folder import Entry, Folder
from .maths import Array


class Ground:
    """One map of the whole land, and on a large one the finer maps of the resident cells."""

    def __init__(self, folder: Folder) -> None:
        self._folder, entry = folder, folder.index["ground"]
        self._whole = None
        self._pieces: dict[tuple[int, ...], Array] = {}
        if entry:
            self._whole, self._across = self._heights(entry), entry["across"]
            self._low = np.array(entry["low"][:2], float)
            self._size = np.array(entry["high"][:2]) - self._low

    def host(self, piece: Entry) -> Callable[[], object]:
        key = piece["column"], piece["row"]
        self._pieces[key] = self._heights(piece)
        return lambda: self._pieces.pop(key, None)

    def height(self, point: Array) -> float | None:
        """The land's height at a point, or None if there is no terrain.

        Beyond the map, it is the height at the edge.
        """
        if self._whole is None:
            return None
        heights, share = self._whole, np.clip((point[:2] - self._low) / self._size, 0, 1 - 1e-6)
        square, within = np.divmod(share * self._across, 1)
        if (key := tuple(square.astype(int).tolist())) in self._pieces:
            heights, share = self._pieces[key], within
        place = share * (len(heights) - 1)
        (column, row), (east, north) = place.astype(int), place % 1
        corners = heights[row : row + 2, column : column + 2]
        return float((1 - north, north) @ corners @ (1 - east, east))

    def above(self, point: Array, clearance: float) -> Array:
        """The point, raised if it is nearer to the ground than that."""
        height = self.height(point)
        return point if height is None else np.append(point[:2], max(point[2], height + clearance))

    def within(self, point: Array, margin: float) -> Array:
        """A copy of the point, moved in if it is nearer to the land's edge than that."""
        if self._whole is None:
            return point.astype(float)
        low, high = self._low + margin, self._low + self._size - margin
        return np.append(point[:2].clip(low, high), point[2])

    def _heights(self, entry: Entry) -> Array:
        return self._folder.table(entry["table"], "f4").reshape(entry["samples"], entry["samples"])
