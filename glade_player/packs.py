"""Tables of numbers out of the export's packs. docs/reference/export-format.md describes them."""

import json
import zlib
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from .maths import Array

WEIGHT_BITS = 8
# Lines this long add up faster one at a time, since cumsum walks down each column.
_LONG_LINE = 400


class Block:
    """Rows of numbers, still as planes of bytes. They take `size` bytes of `content`."""

    def __init__(self, header: Mapping[str, Any], content: Array) -> None:
        self.rows, self._fold, self._columns = header["rows"], header["fold"], header["columns"]
        self.width, self._folds = len(self._columns) // self._fold, -(-self.rows // self._fold)
        self._planes: list[list[Array]] = [[] for _ in self._columns]
        self.size = 0
        for place in range(4):
            for planes, (size, *_) in zip(self._planes, self._columns, strict=True):
                if place < size:
                    planes.append(content[self.size :][: self._folds].reshape(self._folds))
                    self.size += self._folds

    def columns(self, dtype: str) -> Array:
        """The numbers, indexed [column, row]."""
        numbers = np.empty((self.width, self._folds, self._fold), dtype)
        mixed_in = {earlier for _, _, mix, _, _ in self._columns for earlier, _ in mix}
        differences: dict[int, Array] = {}
        for number, (_, base, mix, lags, step) in enumerate(self._columns):
            wholes = self._misses(self._planes[number])
            if base:
                wholes += base
            if mix:
                wholes += sum(weight * differences[at] for at, weight in mix) >> WEIGHT_BITS
            if number in mixed_in:
                differences[number] = wholes.copy()
            for lag in lags:
                _add_up(wholes, lag)
            column = numbers[number // self._fold, :, number % self._fold]
            if step == 1:
                column[:] = wholes
            else:
                np.multiply(wholes, step, out=column, dtype=dtype, casting="unsafe")
        return numbers.reshape(self.width, self._folds * self._fold)[:, : self.rows]

    def _misses(self, planes: list[Array]) -> Array:
        if not planes:
            return np.zeros(self._folds, np.int32)
        # In the narrowest type that holds them, which is several times faster.
        size = (1, 2, 4, 4)[len(planes) - 1]
        codes = planes[0].astype(f"u{size}", copy=size > 1)
        for place, plane in enumerate(planes[1:], 1):
            codes |= plane.astype(codes.dtype) << 8 * place
        return ((codes >> 1) ^ -(codes & 1)).view(f"i{size}").astype(np.int32)


def _add_up(wholes: Array, lag: int) -> None:
    """Add to each number the sum that is `lag` before it."""
    lines, rest = divmod(len(wholes), lag)
    if lines:
        grid = wholes[: lines * lag].reshape(lines, lag)
        if lag < _LONG_LINE:
            grid.cumsum(axis=0, dtype=np.int32, out=grid)
        else:
            for last, line in pairwise(grid):
                line += last
        wholes[lines * lag :] += grid[-1, :rest]


def read_pack(deflated: bytes) -> dict[int, Block]:
    """A pack's blocks, by number. Raises ValueError if it is damaged."""
    return _blocks_and_tail(deflated)[0]


def read_cell(deflated: bytes) -> tuple[dict[int, Block], list[Mapping[str, Any]]]:
    """A cell's blocks and its pieces."""
    blocks, tail = _blocks_and_tail(deflated)
    return blocks, json.loads(tail)


def _blocks_and_tail(deflated: bytes) -> tuple[dict[int, Block], bytes]:
    try:
        content = zlib.decompress(deflated, bufsize=4 * len(deflated))
    except zlib.error as error:
        raise ValueError(error) from error
    at, blocks = 4 + int.from_bytes(content[:4], "little"), {}
    for header in json.loads(content[4:at]):
        blocks[header["number"]] = block = Block(header, np.frombuffer(content, np.uint8)[at:])
        at += block.size
    return blocks, content[at:]
