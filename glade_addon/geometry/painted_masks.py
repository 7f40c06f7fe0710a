"""What the brush has added and erased of one thing, such as a layer, seen from above."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .maths import Array
from .sparse_maps import CELL, CellMap, cells_in_square

# The channels: two shares from 0 to 1, and the doublings of a copy's size.
ADDED, ERASED, SIZE = range(3)
CHANNELS = 3


@dataclass(frozen=True)
class PaintedMask:
    """A sparse map in glade space, whose cells are `cell` metres wide. Unpainted, it is false."""

    cells: CellMap
    cell: float

    @classmethod
    def blank(cls, cell: float) -> "PaintedMask":
        return cls(CellMap.blank(2, CHANNELS), cell)

    def __bool__(self) -> bool:
        return bool(len(self.cells.codes))

    @cached_property
    def bounds(self) -> tuple[Array, Array]:
        """The lowest and the highest corner of all that was painted, which must be something."""
        cells = self.cells.cells
        return (cells.min(axis=0) - 1) * self.cell, (cells.max(axis=0) + 1) * self.cell

    def read(self, points: Array) -> Array:
        """A row of the channels for each 2D point."""
        found = np.zeros((len(points), CHANNELS), np.float32)
        if self:
            low, high = self.bounds
            near = np.flatnonzero(((points > low) & (points < high)).all(axis=1))
            found[near] = self.cells.smooth(points[near] * (CELL / self.cell))
        return found

    def at(self, points: Array) -> Array:
        """From 0 to 1, how much was added at each 2D point."""
        return self.read(points)[:, ADDED]

    def over(self, shares: Array | float, points: Array) -> Array:
        """`shares` at 2D points, less what was erased, plus what was added. So it can reach 2."""
        paint = self.read(points)
        return shares * (1 - paint[:, ERASED]) + paint[:, ADDED]

    def cells_near(self, centre: Array, radius: float) -> Array:
        scale = CELL / self.cell
        return cells_in_square(centre[:2] * scale, radius * scale)

    def written(self, cells: Array, values: Array) -> "PaintedMask":
        return replace(self, cells=self.cells.written(cells, values))


def painted_over(
    masks: Mapping[str, PaintedMask], shares: Mapping[str, Array], points: Array
) -> dict[str, Array]:
    """The shares at 2D points of things that displace each other, such as biomes, once painted.

    `shares` are what they would have unpainted. A name may be missing from either mapping.
    """
    paints = {name: mask.read(points) for name, mask in masks.items()}
    left = np.maximum(1 - sum(paint[:, ADDED] for paint in paints.values()), 0)
    result = {name: share * left for name, share in shares.items()}
    for name, paint in paints.items():
        result[name] = result.get(name, 0) * (1 - paint[:, ERASED]) + paint[:, ADDED]
    return result
