"""The artist's own heights, on the ground's grid. NaN marks where they give none."""

from dataclasses import dataclass, replace

import numpy as np

from ..geometry.grids import regridded
from ..geometry.maths import Array
from ..geometry.sparse_maps import CELL, CellMap
from ..geometry.triangles import Triangles
from .erosion import erode

_ERODED_NODES = 513


@dataclass(frozen=True)
class HeightMap:
    """The artist's heights on a grid of their own.

    `values` is indexed [y, x] from the south. Times `scale`, it is metres above the root.
    """

    values: Array
    scale: float
    # A pixel's length from south to north, over its width.
    stretch: float = 1.0
    # What erosion adds, in the units of `values`, on an even grid across the square.
    cut: Array | None = None

    def on(self, axis: Array, size: float) -> Array:
        """Its metres on the ground's grid, for a square of this size."""
        heights = from_image(self.values, axis, size, self.stretch)
        if self.cut is not None:
            heights = heights + regridded(
                self.cut, np.linspace(-size, size, len(self.cut)) / 2, axis
            )
        return heights * self.scale

    def eroded(self, amount: float) -> "HeightMap":
        """The map with valleys cut into it, alike on any grid. Its lowest level is spared."""
        axis = np.linspace(-0.5, 0.5, _ERODED_NODES)
        land = filled(from_image(self.values, axis, 1, self.stretch))
        sea = land.min() + 1e-4 * np.ptp(land)
        return replace(self, cut=erode(land, 0, amount, sea) - land)


@dataclass(frozen=True)
class Relief:
    image: HeightMap | None = None
    mesh: Triangles | None = None
    sculpted: CellMap | None = None


def grid_points(columns: Array, rows: Array) -> Array:
    return np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2)


def from_image(image: Array, axis: Array, size: float, stretch: float = 1.0) -> Array:
    """A height map's heights on the ground's grid.

    Its longer side spans the square, and it keeps its proportions.
    """
    heights, sides = image, (stretch, 1.0)
    longer = max((count - 1) * side for count, side in zip(image.shape, sides, strict=True))
    for direction, count in enumerate(image.shape):
        at = axis / size * (longer / sides[direction]) + (count - 1) / 2
        low = np.clip(at.astype(int), 0, count - 2)
        share = np.where((at > -1e-3) & (at < count - 1 + 1e-3), at - low, np.nan)
        first, second = (np.take(heights, low + step, direction) for step in (0, 1))
        heights = first + (second - first) * np.expand_dims(share, 1 - direction)
    return heights


def from_mesh(mesh: Triangles, axis: Array) -> Array:
    return mesh.span(grid_points(axis, axis))[1].reshape(len(axis), -1)


def from_map(sculpted: CellMap, axis: Array) -> Array:
    lift = np.zeros((len(axis), len(axis)), np.float32)
    if len(sculpted.cells):
        bounds = CELL * np.array([sculpted.cells.min(axis=0) - 1, sculpted.cells.max(axis=0) + 1])
        columns, rows = (slice(*np.searchsorted(axis, ends)) for ends in bounds.T)
        window = lift[rows, columns]
        window[:] = sculpted.smooth(grid_points(axis[columns], axis[rows])).reshape(window.shape)
    return lift


def continued(own: Array, generated: Array) -> Array:
    """The `own` heights where there are any, and elsewhere generated land bent to meet them."""
    known = ~np.isnan(own)
    if not known.any():
        return generated
    return generated + _spread(np.where(known, own - generated, 0), known.astype(float))


def filled(values: Array) -> Array:
    """A map with each NaN replaced smoothly, from the values round it."""
    known = ~np.isnan(values)
    return _spread(np.where(known, values, 0), known.astype(values.dtype))


def _spread(sums: Array, weights: Array) -> Array:
    """Fills the places that have no weight smoothly, from ever coarser averages."""
    known = weights > 0
    values = sums / np.where(known, weights, 1)
    if known.all():
        return values

    def halved(array: Array) -> Array:
        even = np.pad(array, [(0, side % 2) for side in array.shape])
        return even.reshape(len(even) // 2, 2, -1, 2).sum(axis=(1, 3))

    guess = _spread(halved(sums), halved(weights)).repeat(2, 0).repeat(2, 1)
    guess = np.where(known, values, guess[: len(sums), : sums.shape[1]])
    for _ in range(4):
        wide = np.pad(guess, 1, mode="edge")
        around = (wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]) / 4
        guess = np.where(known, values, around)
    return guess
