"""What stops and carries a walker, and the water, as far as their cells are resident."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .folder import Entry, Folder
from .maths import Array, lengths

# Every outline has so many corners. One that needs fewer repeats them.
CORNERS = 12
_ANGLES = np.arange(CORNERS) * 2 * np.pi / CORNERS
_ELLIPSE = np.c_[np.cos(_ANGLES), np.sin(_ANGLES)]
_RECTANGLE = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], CORNERS // 4, axis=0)


@dataclass(frozen=True)
class Faces:
    """Convex, flat tops, indexed [face, corner, axis]. Each is solid for its depth below."""

    corners: Array
    depths: Array

    def heights(self, point: Array) -> Array:
        """The height of each top over a point, or NaN where it does not cover it."""
        away = point[:2] - self.corners[..., :2]
        edges = np.roll(self.corners, -1, axis=1) - self.corners
        sides = edges[..., 0] * away[..., 1] - edges[..., 1] * away[..., 0]
        first, second, third = self.corners[:, :: CORNERS // 3].swapaxes(0, 1)
        normals = np.cross(second - first, third - first)
        ups = normals[:, 2]
        covers = (sides * np.sign(ups)[:, None] >= -1e-9).all(axis=1) & (np.abs(ups) > 1e-9)
        drops = (normals[:, :2] * away[:, 0]).sum(axis=1) / np.where(covers, ups, 1)
        return np.where(covers, first[:, 2] - drops, np.nan)

    def filling(self, point: Array, low: float, high: float) -> Array:
        """Whether each is solid at a point, anywhere between two heights."""
        heights = self.heights(point)
        return (heights > low) & (heights - self.depths < high)

    def without(self, is_left_out: Array) -> "Faces":
        return Faces(self.corners[~is_left_out], self.depths[~is_left_out])

    def outlines(self, low: float, high: float) -> Array:
        """The edges of what is solid between two heights, from above: [edge, end, axis]."""
        starts, steps = self.corners, np.roll(self.corners, -1, axis=1) - self.corners
        rises = np.where(np.abs(steps[..., 2]) < 1e-9, 1e-9, steps[..., 2])
        # How far along each edge it passes the two limits.
        shares = np.stack([low - starts[..., 2], high + self.depths[:, None] - starts[..., 2]])
        shares /= rises
        points = starts[..., :2] + shares.clip(0, 1)[..., None] * steps[..., :2]
        is_between = (shares.min(axis=0) < 1) & (shares.max(axis=0) > 0)
        edges = [points[:, is_between].swapaxes(0, 1)]
        # A limit that cuts through a face gives it one more edge.
        for cuts, is_cut in zip(points, (shares >= 0) & (shares <= 1), strict=True):
            faces = np.flatnonzero(is_cut.any(axis=1))
            first = cuts[faces, is_cut[faces].argmax(axis=1)]
            furthest = (lengths(cuts[faces] - first[:, None]) * is_cut[faces]).argmax(axis=1)
            last = np.where(is_cut[faces, furthest][:, None], cuts[faces, furthest], first)
            edges.append(np.stack([first, last], axis=1))
        return np.concatenate(edges)


class Solids:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        # By the piece's table: its prisms or its triangles, and the two corners of each one's box.
        self._pieces: dict[tuple[int, ...], tuple[Array, Array, Array]] = {}
        self._waters: dict[tuple[int, ...], tuple[Entry, Array]] = {}
        # How many pieces have come so far.
        self.arrivals = 0

    def host(self, piece: Entry) -> Callable[[], object]:
        if table := piece["prism_table"]:
            shapes = self._folder.table(table, "f4")
            reaches = lengths(shapes[:, 3:5])[:, None]
            lows, highs = shapes[:, :2] - reaches, shapes[:, :2] + reaches
        else:
            vertices = self._folder.table(table := piece["vertex_table"], "f4")
            shapes = vertices[self._folder.table(piece["triangle_table"], "u4")]
            lows, highs = shapes[..., :2].min(axis=1), shapes[..., :2].max(axis=1)
        self._pieces[tuple(table)] = shapes, lows, highs
        self.arrivals += 1
        return lambda: self._pieces.pop(tuple(table), None)

    def host_water(self, piece: Entry) -> Callable[[], object]:
        if not (table := piece["water_table"]):
            return lambda: None
        is_wet, levels = self._folder.columns(table, "f4")[:2]
        levels = np.where(is_wet, levels, -np.inf).reshape(piece["samples"], piece["samples"])
        self._waters[tuple(table)] = piece, levels
        self.arrivals += 1
        return lambda: self._waters.pop(tuple(table), None)

    def near(self, point: Array, metres: float) -> Faces:
        """All that is solid within so many metres of a point, seen from above, and some more."""
        corners, depths = [np.empty((0, CORNERS, 3))], [np.empty(0)]
        for shapes, lows, highs in self._pieces.values():
            is_near = (lows <= point[:2] + metres) & (highs >= point[:2] - metres)
            if not len(found := shapes[is_near.all(axis=1)].astype(float)):
                continue
            are_triangles = found.ndim == 3
            corners.append(found.repeat(CORNERS // 3, axis=1) if are_triangles else _tops(found))
            depths.append(np.zeros(len(found)) if are_triangles else found[:, 8])
        return Faces(np.concatenate(corners), np.concatenate(depths))

    def water_level(self, point: Array) -> float:
        """It goes on a little under the banks, and is minus infinity on dry land."""
        (x, y), level = point[:2].tolist(), -np.inf
        for piece, levels in self._waters.values():
            (west, south), spacing = piece["low"], piece["size"] / len(levels)
            column, row = int((x - west) // spacing), int((y - south) // spacing)
            if 0 <= column < len(levels) and 0 <= row < len(levels):
                level = float(levels[row, column])
        return level


def _tops(prisms: Array) -> Array:
    x, y, top, half_length, half_width, turn, east, north, _, is_round = prisms.T[:10, :, None]
    shapes = np.where(is_round[..., None], _ELLIPSE, _RECTANGLE)
    along, across = shapes[..., 0] * half_length, shapes[..., 1] * half_width
    dx = along * np.cos(turn) - across * np.sin(turn)
    dy = along * np.sin(turn) + across * np.cos(turn)
    return np.stack([x + dx, y + dy, top + east * dx + north * dy], axis=-1)
