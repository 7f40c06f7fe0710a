"""Turns a density into points. Every layer and the grass are placed by it.

Each cell has an endless sequence of candidates, any first part of which is evenly spread. A
candidate's rank is the density, per m², from which on it stands. Its place and its rank follow from
the layer's key and the cell alone, so more land, a higher density or a change elsewhere moves none.

The sequence is the first two dimensions of Sobol's, with a nested scramble of its own in each cell
(Burley 2020, "Practical Hash-based Owen Scrambling").
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..geometry.maths import Array
from .cells import AREA, SIDE, hashed, shares

# Of 2D points: how many copies stand on each m² there.
Density = Callable[[Array], Array]

# Candidates that are held in memory at once.
_BATCH = 250_000
# Candidates for each point that is wanted, after which a field counts as having no more room.
_MOST_TRIES = 200
# Each run of so many bits, and a mask of every other such run.
_RUNS = ((1, 0x55555555), (2, 0x33333333), (4, 0x0F0F0F0F), (8, 0x00FF00FF), (16, 0x0000FFFF))


@dataclass(frozen=True)
class Sample:
    """Scattered 2D points, cell by cell. `cells.draws` gives each random numbers from its id."""

    points: Array
    ids: Array
    # Its rank over the density at it: the least share of that density at which it would stand.
    needs: Array

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, rows: Array) -> "Sample":
        return Sample(self.points[rows], self.ids[rows], self.needs[rows])


def scatter(key: int, cells: Array, density: Density, most: float | Array) -> Sample:
    """The candidates in `cells` whose rank is below the density at them.

    `most` is the highest density, in all cells or in each. Above it, the density is cut off.
    """
    return _standing(key, cells, density, most, 1.0)


def evenly(key: int, cells: Array, density: float) -> Sample:
    """The candidates in `cells` that stand at one density everywhere."""
    return scatter(key, cells, lambda points: np.full(len(points), density), density)


def exactly(
    count: int,
    key: int,
    cells: Array,
    density: Density,
    most: float | Array,
    is_counted: Callable[[Array], Array] | None = None,
) -> Sample:
    """Scatter `count` points, scaling the density to suit. There are fewer only if room runs out.

    2D points for which `is_counted` is false are extra: they stand, but do not add to the count.
    """
    expected = AREA * float(np.broadcast_to(most, len(cells)).sum())
    if not count or not expected:
        return _joined([])
    # A small trial shows how many candidates it takes. The result does not depend on it.
    tries, most_tries = 100 + count / 16, _MOST_TRIES * (count + 100)
    while True:
        found = _standing(key, cells, density, most, tries / expected)
        needs = found.needs[is_counted(found.points)] if is_counted else found.needs
        if len(needs) >= count:
            return found[found.needs <= np.partition(needs, count - 1)[count - 1]]
        if tries >= most_tries:
            return found
        tries = min(tries * min(1.05 * (count + 20) / max(len(needs), 1), 32), most_tries)


def _standing(
    key: int, cells: Array, density: Density, most: float | Array, scale: float
) -> Sample:
    """The candidates that are kept at `scale` times the density."""
    highest, offsets = np.broadcast_to(most, len(cells)), _rank_offsets(key, cells)
    counts = np.ceil(scale * highest * AREA - offsets).astype(np.int64)
    ends, seeds = np.cumsum(counts), hashed(key, cells[:, 0], cells[:, 1])
    total, batches = int(counts.sum()), []
    for start in range(0, total, _BATCH):
        numbers = np.arange(start, min(start + _BATCH, total), dtype=np.int64)
        row = np.searchsorted(ends, numbers, side="right")
        index = (numbers - (ends - counts)[row]).astype(np.uint32)
        x, y = (
            shares(_reversed(_scrambled(bits, hashed(seeds, axis)[row])))
            for axis, bits in enumerate((index, _second_dimension(index)))
        )
        points = (cells[row] + np.stack([x, y], axis=-1)) * SIDE
        ranks, here = (index + offsets[row]) / AREA, np.minimum(density(points), highest[row])
        kept = np.flatnonzero(ranks < scale * here)
        ids = hashed(seeds[row[kept]], 2, index[kept])
        batches.append(Sample(points[kept], ids, ranks[kept] / here[kept]))
    return _joined(batches)


def _joined(samples: Sequence[Sample]) -> Sample:
    return Sample(
        np.concatenate([np.empty((0, 2)), *(sample.points for sample in samples)]),
        np.concatenate([np.empty(0, np.uint32), *(sample.ids for sample in samples)]),
        np.concatenate([np.empty(0), *(sample.needs for sample in samples)]),
    )


def _rank_offsets(key: int, cells: Array) -> Array:
    """What each cell adds to its candidates' numbers, from 0 to 1.

    Every block of 4, 16 or 64 cells has an even spread of them. So a layer with less than one copy
    to a cell is spread evenly too, and comes close to its count.
    """
    x, y = cells.astype(np.int64).astype(np.uint32).T & np.uint32(0xFFFF)
    for run, mask in reversed(_RUNS[:-1]):
        x, y = ((bits | (bits << np.uint32(run))) & np.uint32(mask) for bits in (x, y))
    return shares(_scrambled(_reversed(x | (y << np.uint32(1))), hashed(key)))


def _second_dimension(index: Array) -> Array:
    """Sobol's second coordinate with its bits reversed: Pascal's triangle times the index."""
    for run, mask in _RUNS:
        index = index ^ ((index >> np.uint32(run)) & np.uint32(mask))
    return index


def _scrambled(bits: Array, seeds: Array) -> Array:
    """Flips each bit at random, by the seed and the bits below it. Evenness survives this."""
    bits = (bits + seeds) * ((seeds >> np.uint32(15)) | np.uint32(1))
    for factor in (0x6C50B47C, 0xB82F1E52, 0xC7AFE638, 0x8D22F6E6):
        bits ^= bits * np.uint32(factor)
    return bits


def _reversed(bits: Array) -> Array:
    for run, mask in _RUNS[:3]:
        shift, kept = np.uint32(run), np.uint32(mask)
        bits = ((bits >> shift) & kept) | ((bits & kept) << shift)
    return bits.byteswap()
