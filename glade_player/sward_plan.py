"""Which tiles of the sward a view shows, and how many plants of each. No OpenGL."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .camera import View, packed_boxes
from .folder import Entry
from .maths import Array, lengths, runs

# A level gives way to the next over this share of its distance, to either side.
BLEND = 0.25
# The tiles within reach are looked for again once the eye has moved so many metres.
STEP = 4.0


@dataclass(frozen=True)
class Crop:
    """By level of detail: the distance where it starts, and how many plants its mesh holds."""

    zones: Sequence[Sequence[float]]
    starts: Sequence[float]
    copies: Sequence[int]

    def levels(self, away: Array) -> Array:
        """Between two levels, it is a fraction."""
        edges = np.append(0, np.outer(self.starts[1:], (1 - BLEND, 1 + BLEND)))
        return np.interp(away, np.maximum.accumulate(edges), np.arange(len(edges)) // 2)


@dataclass(frozen=True)
class Tiles:
    """`places` has each one's column and row, and `boxes` are `packed_boxes`."""

    places: Array
    counts: Array
    boxes: Array

    def away(self, eye: Array) -> Array:
        return lengths(np.maximum(np.abs(self.boxes[:3] - eye[:, None]) - self.boxes[4:7], 0).T)

    def chosen(self, rows: Array) -> "Tiles":
        return Tiles(self.places[rows], self.counts[rows], self.boxes.take(rows, axis=1))


def tiles_of(piece: Entry, entries: Sequence[Entry], rows: Array) -> list[Tiles]:
    """For each of the index's `swards`, the tiles of a piece in which anything grows."""
    found = []
    for side in (entry["tile"] for entry in entries):
        across = round(piece["size"] / side)
        (counts, low, high, margins), rows = rows[: across**2].T, rows[across**2 :]
        places = np.c_[np.divmod(np.arange(across**2), across)[::-1]] + np.divide(
            piece["low"], side
        )
        boxes = packed_boxes(np.c_[places * side, low], np.c_[(places + 1) * side, high], margins)
        found.append(Tiles(places, counts, boxes).chosen(np.flatnonzero(counts)))
    return found


class Planner:
    """Plans one crop. `cells` has its tiles in each resident cell, and may change."""

    def __init__(self, crop: Crop, scale: float) -> None:
        self._crop, self._scale = crop, scale
        self._zones, self._copies = np.transpose(crop.zones), np.array(crop.copies)
        self.cells: dict[int, Tiles] = {}
        self.forget()

    def forget(self) -> None:
        self._surveyed = np.full(3, np.inf)

    def plan(self, view: View, viewer: Array, culling: bool = True) -> tuple[Array, Array]:
        """Runs, and batches of them from near to far.

        A run is a tile's column and row, and its first and last plant. A batch is a cell, a level,
        its first run and their count.
        """
        if not self.cells:
            return np.empty((0, 4), "f4"), np.empty((0, 4), int)
        if lengths(viewer - self._surveyed) >= STEP:
            self._survey(viewer)
        seen = np.flatnonzero(view.sees(self._near.boxes) | (not culling))
        tiles, cells = self._near.chosen(seen), self._cell_of[seen]
        away = tiles.away(viewer) * self._scale
        shown = np.rint(tiles.counts * np.interp(away, *self._zones))
        level, coarser = np.divmod(self._crop.levels(away), 1)
        # Between two levels, the first plants have gone on to the coarser one.
        gone = np.rint(shown * coarser)
        first, end = np.r_[gone, 0 * gone], np.r_[shown, gone]
        level, tile = np.r_[level, level + 1].astype(int), np.tile(np.arange(len(seen)), 2)
        drawn = np.flatnonzero(end > first)
        drawn = drawn[np.lexsort((away[tile[drawn]], cells[tile[drawn]], level[drawn]))]
        first, end, level, tile = (each[drawn] for each in (first, end, level, tile))

        copies = self._copies[level]
        piece, within = runs((-((first - end) // copies)).astype(int))
        starts = first[piece] + within * copies[piece]
        lasts = np.minimum(starts + copies[piece], end[piece]) - 1
        owners = np.c_[cells[tile], level][piece]
        firsts = np.flatnonzero(np.diff(owners, axis=0, prepend=-1).any(axis=1))
        names = np.array(self._order)[owners[firsts, 0]]
        batches = np.c_[names, owners[firsts, 1], firsts, np.diff(firsts, append=len(piece))]
        return np.c_[tiles.places[tile[piece]], starts, lasts].astype("f4"), batches

    def _survey(self, viewer: Array) -> None:
        """Join the tiles that may show from anywhere within STEP, the nearest cell's first."""
        self._surveyed, reach = (
            viewer.copy(),
            self._crop.zones[-1][0] / (self._scale or 1e-9) + STEP,
        )
        aways = {name: tiles.away(viewer) for name, tiles in self.cells.items()}
        self._order = sorted(aways, key=lambda name: aways[name].min(initial=np.inf))
        near = [self.cells[n].chosen(np.flatnonzero(aways[n] < reach)) for n in self._order]
        self._cell_of = runs(np.array([len(tiles.counts) for tiles in near]))[0]
        self._near = Tiles(
            np.vstack([tiles.places for tiles in near]),
            np.concatenate([tiles.counts for tiles in near]),
            np.hstack([tiles.boxes for tiles in near]),
        )
