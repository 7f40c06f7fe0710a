"""Instances as tiles of rows. No bpy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import gcd
from typing import Any

import numpy as np

from ...geometry.maths import Array
from ..packing.blocks import Block
from ..rotations import decomposed

ROW = np.dtype([("place", "<u2", 3), ("scale", "<f2", 3), ("turn", "i1", 4), ("values", "u1", 8)])
# The last byte is left to the renderers.
VALUE_BYTES = 7
# A place counts these from the low corner of its tile's box to the high one.
STEPS = 65535
MOST_TILES_A_SIDE = 250
# More plants than this of one kind are a sward, in which no one plant's last millimetre shows.
SWARD = 50_000
# The steps of an origin in metres, of a scale's float16 bits, and of a quaternion out of 127.
_FINE = (*[2**-14] * 3, *[1] * 3, *[1] * 4)
_COARSE = (*[2**-7] * 3, *[32] * 3, 2, 2, 4, 4)
_GOLDEN = 0.618


@dataclass(frozen=True)
class Table:
    """`numbers` has a row for each instance, in the order in which they are stored.

    That is by place, so that each is much like the last. A tile's `stride` shuffles them.
    """

    numbers: Array
    tiles: Sequence[Mapping[str, Any]]

    def rows(self) -> Array:
        """The shuffled rows of 24 bytes."""
        numbers, rows = self._shuffled(), np.zeros(len(self.numbers), ROW)
        low, high = (self._by_row(corner) for corner in ("low", "high"))
        rows["place"] = np.rint((numbers[:, :3] - low) * STEPS / (high - low))
        rows["scale"], rows["turn"] = numbers[:, 3:6].astype("<u2").view("<f2"), numbers[:, 6:10]
        rows["values"][:, :VALUE_BYTES] = numbers[:, 10:]
        return rows

    def origins(self) -> Array:
        return self._shuffled()[:, :3]

    def ranks(self) -> Array:
        return (self._within() + 0.5) / self._by_row("count")

    def _shuffled(self) -> Array:
        within = (self._within() + 1) * self._by_row("stride") % self._by_row("count")
        return self.numbers.take(self._by_row("first") + within, axis=0)

    def _within(self) -> Array:
        return np.arange(len(self.numbers)) - self._by_row("first")

    def _by_row(self, key: str) -> Array:
        counts = [tile["count"] for tile in self.tiles]
        return np.repeat(np.array([tile[key] for tile in self.tiles]), counts, axis=0)


def tabulated(
    origins: Array, axes: Array, values: Array, tile: float, reach: Array, is_sward: bool
) -> tuple[Block, list[dict[str, Any]]]:
    """Instances as a block of rows, and its tiles. `values` has bytes, indexed [instance, lane].

    `reach` has the low and the high corner of a box round the model and its sway.
    """
    order, counts = _by_tile(origins, tile)
    turns, scales = decomposed(axes.take(order, axis=0))
    columns = np.zeros((len(_FINE) + VALUE_BYTES, len(origins)), np.float32)
    columns[:3] = origins.take(order, axis=0).T
    columns[3:6] = scales.astype(np.float16).view(np.uint16)
    # No step may round it past 127.
    columns[6:10] = turns * (124 if is_sward else 127)
    columns[10:][: values.shape[1]] = values.take(order, axis=0).T
    block = Block.of(columns.T, (*(_COARSE if is_sward else _FINE), *[1] * VALUE_BYTES))

    stored, firsts = block.numbers("f4").T, np.cumsum(counts) - counts
    sizes = np.abs(stored[3:6].astype(np.uint16).view(np.float16).astype(np.float32))
    largest = np.maximum.reduceat(sizes, firsts, axis=1).T
    below, above = _extents(largest, reach, upright=np.abs(turns[:2]).max() < 1e-3)
    low = (np.minimum.reduceat(stored[:3], firsts, axis=1).T + below - 0.01).round(2)
    high = (np.maximum.reduceat(stored[:3], firsts, axis=1).T + above + 0.01).round(2)
    strides = map(_stride, counts.tolist())
    listed = zip(
        firsts.tolist(), counts.tolist(), strides, low.tolist(), high.tolist(), strict=True
    )
    keys = ("first", "count", "stride", "low", "high")
    return block, [dict(zip(keys, each, strict=True)) for each in listed]


def _stride(count: int) -> int:
    """Steps of the golden ratio spread any first few rows evenly over the tile."""
    return next(n for n in range(round(_GOLDEN * count), count + 1) if gcd(n, count) == 1)


def _by_tile(origins: Array, tile: float) -> tuple[Array, Array]:
    """An order that runs to and fro in strips within each tile, and how many each tile holds."""
    x, y = origins[:, 0], origins[:, 1]
    extent = float(max(np.ptp(x), np.ptp(y)))
    tile = max(tile, extent / MOST_TILES_A_SIDE)
    if extent < tile:
        x, y, tile = x - x.min(), y - y.min(), 1.001 * extent or tile
    (column, east), (row, north) = np.divmod(x / tile, 1), np.divmod(y / tile, 1)
    codes = ((column - column.min()) * 256 + row - row.min()).astype(np.uint16)
    counts = np.bincount(codes)
    strip = (north * np.ceil(np.sqrt(counts / 2))[codes]).astype(np.int64)
    along = (np.where(strip % 2, 1 - east, east) * (2**15)).astype(np.int64)
    order = np.argsort(codes.astype(np.int64) << 32 | strip << 16 | along, kind="stable")
    return order, counts[counts > 0]


def _extents(scales: Array, reach: Array, upright: bool) -> tuple[Array, Array]:
    """How far below and above its origin a model of each of these scales may reach."""
    arms = scales.astype(float) * np.abs(reach).max(axis=0)
    if not upright:
        radii = np.linalg.norm(arms, axis=1, keepdims=True)
        return -radii, radii
    radii = np.linalg.norm(arms[:, :2], axis=1)
    below, above = scales[:, 2] * min(reach[0, 2], 0), scales[:, 2] * max(reach[1, 2], 0)
    return np.stack([-radii, -radii, below], axis=-1), np.stack([radii, radii, above], axis=-1)
