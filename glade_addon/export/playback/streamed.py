"""The scatters of a large land, whose rows are in cells. No bpy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...geometry.maths import Array
from ..packing.blocks import Block, Blocks
from ..packing.cells import Cells, side_for, squares_of
from .rows import SWARD, tabulated

# A runtime takes a piece in between two frames.
MOST_ROWS = 8000
# Of the plain rows of single plants, whose tiles are listed in the index.
TILES_ACROSS = 4


@dataclass(frozen=True)
class Streamed:
    """A scatter's plants. The first tier shows up to `whole` metres, and each next twice as far.

    A crowd has a `tile`. Other plants are culled one by one, so each piece is one tile.
    """

    origins: Array
    axes: Array
    values: Array
    box: Array
    tiers: Array
    whole: float
    tile: float | None

    def as_one(self) -> tuple[Block, list[dict[str, Any]]]:
        """All the rows, and their tiles."""
        tile = self.tile or float(np.ptp(self.origins, axis=0).max() + 1) / TILES_ACROSS
        return self._tabulated(np.arange(len(self.origins)), tile)

    def untils(self, horizon: float) -> Array:
        """The distance by which each plant is gone. A crowd's zones say that, at any horizon."""
        return self.whole * (1 if self.tile else horizon) * 2.0**self.tiers

    def write(
        self, scatter: int, horizon: float, least: float, blocks: Blocks, cells: Cells
    ) -> None:
        """Add the pieces. Each is resident within at least `least` metres."""
        untils = self.untils(horizon)
        for tier in np.unique(self.tiers).tolist():
            members = np.flatnonzero(self.tiers == tier)
            until = float(untils[members[0]])
            reach = max(until, least)
            for rows in self._by_square(members, side_for(reach)):
                block, tiles = self._tabulated(rows, self.tile or np.inf)
                piece = {
                    "kind": "plants",
                    "scatter": scatter,
                    "rank": None if self.tile else 0.25**tier,
                    "until": until,
                    "count": len(rows),
                    "table": blocks.table(block),
                    "tiles": tiles,
                }
                places = self.origins[rows]
                cells.add(piece, places.min(axis=0), places.max(axis=0), reach)

    def _tabulated(self, rows: Array, tile: float) -> tuple[Block, list[dict[str, Any]]]:
        is_sward = bool(self.tile) and len(self.origins) > SWARD
        plants = self.origins[rows], self.axes[rows], self.values[rows]
        return tabulated(*plants, tile, self.box, is_sward)

    def _by_square(self, members: Array, side: float) -> Iterator[Array]:
        column, row = squares_of(self.origins[members], side).T
        codes = (column - column.min()) * (np.ptp(row) + 1) + row - row.min()
        order = codes.argsort(kind="stable")
        for rows in np.split(members[order], np.flatnonzero(np.diff(codes[order])) + 1):
            yield from self._halved(rows)

    def _halved(self, rows: Array) -> list[Array]:
        """Cut between two tiles, so that none is split."""
        places = self.origins[rows, :2]
        along = places[:, np.ptp(places, axis=0).argmax()] // (self.tile or 1)
        is_low = along <= (along.min() + along.max()) // 2
        if len(rows) <= MOST_ROWS or is_low.all():
            return [rows]
        return self._halved(rows[is_low]) + self._halved(rows[~is_low])
