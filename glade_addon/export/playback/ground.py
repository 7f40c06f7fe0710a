"""The heights that the runtimes walk on: a coarse map of all the land, and fine ones in cells."""

from itertools import product

import numpy as np

from ...geometry.maths import Array
from ..packing.blocks import Block, Blocks, Table
from ..packing.cells import Cells
from ..sampling.land import Land
from .precision import MILLIMETRE

# The most steps across the index's own map, and the steps across a piece.
WHOLE_STEPS, PIECE_STEPS = 256, 128
# Beyond the middle of a shadow map, and the point that a camera orbits.
REACH = 32.0


def write_ground(land: Land | None, blocks: Blocks, cells: Cells) -> dict[str, object] | None:
    """Add the heights, and return the index's `ground`."""
    if land is None:
        return None

    def table(heights: Array) -> Table:
        return blocks.table(Block.of(heights.reshape(-1, 1), MILLIMETRE / 8, grid=len(heights)))

    steps, low, high = len(land.heights) - 1, land.low[:2], land.high[:2]
    skip = max(steps // WHOLE_STEPS, 1)
    across = steps // PIECE_STEPS if skip > 1 else 0
    for row, column in product(range(across), repeat=2):
        heights = land.heights[row * PIECE_STEPS :, column * PIECE_STEPS :]
        heights = heights[: PIECE_STEPS + 1, : PIECE_STEPS + 1]
        piece = {"kind": "ground", "column": column, "row": row, "samples": len(heights)}
        corners = (low + (high - low) * np.add((column, row), end) / across for end in (0, 1))
        cells.add(piece | {"table": table(heights)}, *corners, reach=REACH)
    whole = land.heights[::skip, ::skip]
    return {
        "table": table(whole),
        "samples": len(whole),
        "low": low,
        "high": high,
        "across": across,
    }
