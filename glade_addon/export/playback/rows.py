"""Instances as tiles of 24-byte rows. No bpy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...geometry.maths import Array, stream
from ..rotations import decomposed

ROW = np.dtype([("place", "<u2", 3), ("scale", "<f2", 3), ("turn", "i1", 4), ("values", "u1", 8)])
# The last byte is left to the renderers.
VALUE_BYTES = 7
# A place counts these from the low corner of its tile's box to the high one.
STEPS = 65535
MOST_TILES_A_SIDE = 250


@dataclass(frozen=True)
class Table:
    rows: Array
    tiles: Sequence[Mapping[str, Any]]

    def origins(self) -> Array:
        low, high = (self._by_row(corner) for corner in ("low", "high"))
        return low + (high - low) * self.rows["place"] / STEPS

    def ranks(self) -> Array:
        return (np.arange(len(self.rows)) - self._by_row("first") + 0.5) / self._by_row("count")

    def _by_row(self, key: str) -> Array:
        counts = [tile["count"] for tile in self.tiles]
        return np.repeat([tile[key] for tile in self.tiles], counts, axis=0)


def tabulated(origins: Array, axes: Array, values: Array, tile: float, reach: Array) -> Table:
    """Instances as a table of tiles. `values` has bytes, indexed [instance, lane].

    `reach` has the low and the high corner of a box round the model and its sway.
    """
    turns, scales = decomposed(axes)
    rows = np.zeros(len(origins), ROW)
    rows["scale"], rows["turn"] = scales.T, np.rint(turns.T * 127)
    rows["values"][:, : values.shape[1]] = values

    order, counts = _by_tile(origins, tile)
    firsts = np.cumsum(counts) - counts
    # As plain bytes, rows move several times faster.
    rows = rows.view(f"V{ROW.itemsize}").take(order).view(ROW)
    places = np.ascontiguousarray(origins.T).take(order, axis=1)
    largest = np.maximum.reduceat(np.abs(scales).take(order, axis=1), firsts, axis=1).T
    below, above = _extents(largest, reach, upright=np.abs(turns[:2]).max() < 1e-3)
    low = (np.minimum.reduceat(places, firsts, axis=1).T + below - 0.01).round(2)
    high = (np.maximum.reduceat(places, firsts, axis=1).T + above + 0.01).round(2)
    start, span = (each.T.repeat(counts, axis=1) for each in (low, high - low))
    rows["place"] = np.rint((places - start) * STEPS / span).T

    listed = zip(firsts.tolist(), counts.tolist(), low.tolist(), high.tolist(), strict=True)
    keys = ("first", "count", "low", "high")
    return Table(rows, [dict(zip(keys, each, strict=True)) for each in listed])


def _by_tile(origins: Array, tile: float) -> tuple[Array, Array]:
    """An order that is random within each tile, and how many each tile holds."""
    x, y = origins[:, 0], origins[:, 1]
    extent = float(max(np.ptp(x), np.ptp(y)))
    column, row = (np.floor(axis / max(tile, extent / MOST_TILES_A_SIDE)) for axis in (x, y))
    codes = ((column - column.min()) * 256 + row - row.min()).astype(np.uint16)
    if extent < tile:
        codes[:] = 0
    shuffled, counts = stream(0, "ranks").permutation(len(codes)), np.bincount(codes)
    return shuffled[np.argsort(codes[shuffled], kind="stable")], counts[counts > 0]


def _extents(scales: Array, reach: Array, upright: bool) -> tuple[Array, Array]:
    """How far below and above its origin a model of each of these scales may reach."""
    arms = scales.astype(float) * np.abs(reach).max(axis=0)
    if not upright:
        radii = np.linalg.norm(arms, axis=1, keepdims=True)
        return -radii, radii
    radii = np.linalg.norm(arms[:, :2], axis=1)
    below, above = scales[:, 2] * min(reach[0, 2], 0), scales[:, 2] * max(reach[1, 2], 0)
    return np.stack([-radii, -radii, below], axis=-1), np.stack([radii, radii, above], axis=-1)
