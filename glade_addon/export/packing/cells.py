"""What grows with the land, in files that a runtime holds only while the eye is near. No bpy."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ...geometry.maths import Array
from .blocks import Blocks
from .packs import pack_bytes, packed

# In metres. A cell is half as wide as its pieces reach, but never narrower than this.
NARROWEST = 256.0
# As a reach: resident from anywhere, and before a page's first picture.
EVERYWHERE = math.inf

Piece = Mapping[str, Any]


@dataclass
class Cell:
    """Pieces, the box round them seen from above, and the furthest that any of them reaches."""

    pieces: list[Piece] = field(default_factory=list)
    low: Array = field(default_factory=lambda: np.full(2, np.inf))
    high: Array = field(default_factory=lambda: np.full(2, -np.inf))
    reach: float = 0

    def entry(self, file: str) -> dict[str, Any]:
        """What the index says of it."""
        box = {"low": np.floor(self.low).astype(int), "high": np.ceil(self.high).astype(int)}
        reach = None if self.reach == EVERYWHERE else math.ceil(self.reach)
        return {"file": file, **{key: end.tolist() for key, end in box.items()}, "reach": reach}


class Cells:
    """Gathers pieces into cells, by where they are and how far they reach."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, ...], Cell] = defaultdict(Cell)

    def add(self, piece: Piece, low: ArrayLike, high: ArrayLike, reach: float) -> None:
        """Have a piece resident while the eye is within `reach` of a box, seen from above.

        A piece is plain JSON with a `kind`. Its keys that end in "table" name its own blocks.
        Keep it to some ten thousand numbers, since a runtime takes it in between two frames.
        """
        low, high = (np.asarray(end, float)[:2] for end in (low, high))
        key = ()
        if reach != EVERYWHERE:
            level = math.ceil(math.log2(max(2 * reach / NARROWEST, 1)))
            key = (level, *squares_of((low + high) / 2, side_for(reach)).tolist())
        cell = self._cells[key]
        cell.pieces.append(piece)
        cell.low, cell.high = np.minimum(cell.low, low), np.maximum(cell.high, high)
        cell.reach = max(cell.reach, reach)

    def named(self) -> Iterator[tuple[str, Cell]]:
        """Each cell, with a name that gives its level, its column and its row."""
        return (
            ("_".join(map(str, key)) or "all", cell) for key, cell in sorted(self._cells.items())
        )

    def pieces(self, kind: str) -> list[Piece]:
        return [p for _, cell in self.named() for p in cell.pieces if p["kind"] == kind]

    def write(self, blocks: Blocks, files: dict[str, bytes]) -> list[dict[str, Any]]:
        """Write a file for each cell, and return the index's `cells`."""

        def content(cell: Cell) -> bytes:
            numbers = dict.fromkeys(n for piece in cell.pieces for n in _block_numbers(piece))
            text = json.dumps(cell.pieces, separators=(",", ":"), allow_nan=False).encode()
            return pack_bytes([packed(number, blocks[number]) for number in numbers], text)

        cells = {f"runtime/cells/{name}.bin": cell for name, cell in self.named()}
        with ThreadPoolExecutor(2) as pool:
            files |= zip(cells, pool.map(content, cells.values()), strict=True)
        return [cell.entry(file) for file, cell in cells.items()]


def side_for(reach: float) -> float:
    """The width of the cells that hold pieces of this reach."""
    return NARROWEST * 2 ** math.ceil(math.log2(max(reach / NARROWEST / 2, 1)))


def squares_of(places: Array, side: float) -> Array:
    """Each place's column and row. The origin is a square's middle, so a small glade is in one."""
    return np.floor(places[..., :2] / side + 0.5).astype(int)


def _block_numbers(piece: Piece) -> Iterator[int]:
    return (n for key, table in piece.items() if key.endswith("table") for n in table or ())
