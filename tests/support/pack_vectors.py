"""Packs, and the numbers that every reader must get from them."""

import json
import zlib
from typing import NamedTuple

import numpy as np

from glade.glade_addon.export.packing.blocks import FINEST, Block
from glade.glade_addon.export.packing.packs import pack_bytes, packed


class Vector(NamedTuple):
    pack: bytes
    rows: list


def spelled(rows, fold, columns, planes, expected):
    """One that is worked out from the format's page, and so owes nothing to the exporter."""
    text = json.dumps([{"number": 0, "rows": rows, "fold": fold, "columns": columns}]).encode()
    return Vector(zlib.compress(len(text).to_bytes(4, "little") + text + bytes(planes)), expected)


def written(rows, steps, **layout):
    block = Block.of(np.array(rows), steps, **layout)
    return Vector(pack_bytes([packed(0, block)]), block.numbers("f4").tolist())


def cards(rng):
    centre, across, up = rng.normal(size=(3, 300, 1, 3)) * [[[[4]]], [[[0.2]]], [[[0.2]]]]
    corners = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])
    return (centre + corners[:, :1] * across + corners[:, 1:] * up).reshape(-1, 3)


def hill():
    y, x = np.mgrid[:41, :50].reshape(2, -1)[:, :-7] / 4
    return np.column_stack([x, y, np.sin(x) * np.cos(3 * y), np.sin(x) * np.cos(3 * y) / 3])


_RNG = np.random.default_rng(0)
VECTORS = {
    "no planes": spelled(2, 1, [[0, 3, [], [], 0.5]], [], [[1.5], [1.5]]),
    "signs": spelled(4, 1, [[1, 0, [], [], 1]], [0, 1, 2, 255], [[0], [-1], [1], [-128]]),
    "planes by place": spelled(
        2,
        1,
        [[2, 0, [], [], 1], [1, 0, [], [], 1], [4, 0, [], [], 1]],
        [0, 255, 4, 6, 0, 1, 2, 255, 0, 0, 0, 0, 1, 0],
        [[256, 2, 2**23], [-32768, 3, -1]],
    ),
    "two lags": spelled(5, 1, [[0, 1, [], [1, 2], 2]], [], [[2], [4], [8], [12], [18]]),
    "a lag past the end": spelled(2, 1, [[0, 1, [], [9], 1]], [], [[1], [1]]),
    "a mix of differences, rounded down": spelled(
        2, 1, [[1, 0, [], [1], 1], [0, 1, [[0, -128]], [], 1]], [6, 5], [[3, -1], [0, 2]]
    ),
    "a fold that is cut short": spelled(
        3,
        2,
        [[0, 1, [], [1], 1], [0, 5, [], [], 1], [0, 7, [], [], 1], [0, 8, [], [], 0.25]],
        [],
        [[1, 7], [5, 2], [2, 7]],
    ),
    "cards": written(cards(_RNG), 2**-10, fold=4),
    "a grid with a short last line": written(hill(), 2**-12, grid=50),
    "wide noise": written(_RNG.normal(size=(70, 3)) * (1e-9, 1, 1e12), FINEST),
    "one row": written([[-0.1, 0, 5000]], FINEST, fold=2),
}
# An image of one component, and its next mipmap.
HALVINGS = [
    ([[0, 1], [1, 0]], [[1]]),
    ([[0, 1, 255, 255, 9], [0, 0, 255, 254, 9], [9, 9, 9, 9, 9]], [[0, 255]]),
    ([[3, 4, 0, 0]], [[4, 0]]),
    ([[3], [4], [200]], [[4]]),
]
