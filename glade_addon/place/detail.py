"""What a large land has in its split cells, beyond what the ground's own maps give there."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from ..geometry.maths import Array
from .fine_grid import FineGrid, FineMap, Nodes

# The keys of the maps that are no masks.
HEIGHTS, WATERS = "/heights", "/waters"


@dataclass(frozen=True)
class Detail:
    """By a map's key, blocks to add to it. They are 0 at the ground's nodes and at their rim."""

    grid: FineGrid
    added: Mapping[str, Array]

    @classmethod
    def none(cls, axis: Array, split: int) -> "Detail":
        return cls(FineGrid(axis, split, np.empty(0, int)), {})

    @classmethod
    def of(cls, maps: Mapping[str, FineMap], cells: Array) -> "Detail":
        """The detail that fine maps have in some of their cells."""
        whole = maps[HEIGHTS].grid
        grid, slots = FineGrid(whole.coarse, whole.split, cells), whole.slots.take(cells)

        def added(fine: FineMap) -> Array:
            extra = fine.blocks[slots] - grid.straight(fine.coarse, cells)
            return (extra * grid.inwardness).astype(np.float32)

        return cls(grid, {key: added(fine) for key, fine in maps.items()})

    def fine_map(self, key: str, coarse: Array, grid: FineGrid) -> FineMap:
        """One map on a grid that has all these cells and more. New ones get smooth heights."""
        blocks = (grid.curved if key == HEIGHTS else grid.straight)(coarse, grid.cells)
        if key in self.added:
            own = grid.straight(coarse, self.grid.cells) + self.added[key]
            blocks[grid.slots.take(self.grid.cells)] = own
        return FineMap(grid, coarse, np.ascontiguousarray(blocks, float))

    def at(self, key: str, points: Array) -> Array | float:
        return self.grid.sample(self.added[key], points) if key in self.added else 0.0

    def at_nodes(self, key: str, nodes: Nodes) -> Array | float:
        return nodes.held(self.added[key]) if key in self.added else 0.0
