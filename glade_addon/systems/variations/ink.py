"""A square picture of the map, and the marks that can be made on it."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.discs import disc_nodes
from ...geometry.maths import Array, srgb
from ...place.viewpoints.subjects import points_along


class Sheet:
    """Its `colours` are linear, and indexed [y, x]. A mark is a map of its opacity."""

    def __init__(self, half_size: float, pixels: int) -> None:
        self.pixel = 2 * half_size / pixels
        self.axis = (np.arange(pixels) + 0.5) * self.pixel - half_size
        self.colours = np.zeros((pixels, pixels, 3), np.float32)

    def paint(self, colour: ArrayLike, mark: Array) -> None:
        self.colours += (np.asarray(colour, np.float32) - self.colours) * mark[..., None]

    def dots(self, centres: Array, radii: float | Array) -> Array:
        radii, mark = np.broadcast_to(radii, len(centres)), np.zeros(len(self.axis) ** 2)
        for dots, nodes, away in disc_nodes(self.axis, self.axis, centres, radii + self.pixel):
            np.maximum.at(mark, nodes, ((radii[dots] - away) / self.pixel + 0.5).clip(0, 1))
        return mark.reshape(len(self.axis), -1)

    def strokes(self, lines: Iterable[Array], thinnest: float, added: float = 0.0) -> Array:
        """Lines with rows of x, y and half the width. `thinnest` and `added` are in pixels."""
        rows = points_along(lines, 0.6 * self.pixel, columns=3)
        radii = np.maximum(rows[:, 2], thinnest / 2 * self.pixel) + added * self.pixel
        return self.dots(rows[:, :2], radii)

    def filled(self, rings: Sequence[Array]) -> Array:
        """What is inside an odd number of the rings, which end where they begin."""
        starts, ends = (np.vstack([r[part, :2] for r in rings]) for part in np.s_[:-1, 1:])
        rows, sides = np.nonzero(
            (starts[:, 1] < self.axis[:, None]) != (ends[:, 1] < self.axis[:, None])
        )
        (x, y), (across, up) = starts[sides].T, (ends - starts)[sides].T
        columns = np.searchsorted(self.axis, x + across * (self.axis[rows] - y) / up)
        crossings = np.zeros((len(self.axis), len(self.axis) + 1), np.int32)
        np.add.at(crossings, (rows, columns), 1)
        return (np.cumsum(crossings, axis=1)[:, :-1] % 2).astype(np.float32)

    def encoded(self) -> Array:
        """The picture in sRGB, with an alpha of 1."""
        shown = srgb(self.colours)
        return np.dstack([shown, np.ones(shown.shape[:2])]).astype(np.float32)
