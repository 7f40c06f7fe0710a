"""Source points in tiles, so that an edit evaluates only the tiles that it touches."""

from collections.abc import Iterator

import numpy as np

from ..geometry.maths import Array
from ..geometry.mesh import Mesh
from ..geometry.sparse_maps import cell_codes

WIDEST = 12.5
MOST_ACROSS = 8
# Points that share one spot, as on a wall, cannot be parted.
MOST_SPLITS = 9


def tiles(points: Mesh, most: int) -> dict[str, Mesh]:
    """By name, tiles of at most `most` points, counted from the origin so that each keeps its
    ground. A crowded tile is quartered, and each quarter adds a letter to its name."""
    flat = points.positions[:, :2]
    reach = float(np.abs(flat).max(initial=1))
    side = WIDEST * 2 ** max(np.ceil(np.log2(2 * reach / WIDEST / MOST_ACROSS)), 0)
    scaled = flat / side

    def parts(rows: Array, name: str, splits: int) -> Iterator[tuple[str, Array]]:
        if len(rows) <= most or splits > MOST_SPLITS:
            yield name, rows
            return
        quarters = (np.floor(scaled[rows] * 2**splits) % 2) @ (1, 2)
        for quarter in np.unique(quarters):
            yield from parts(rows[quarters == quarter], name + "abcd"[int(quarter)], splits + 1)

    cells = np.floor(scaled).astype(int)
    codes = cell_codes(cells)
    return {
        name: points.picked(rows)
        for whole in (np.flatnonzero(codes == code) for code in np.unique(codes))
        for name, rows in parts(whole, "{:+} {:+}".format(*cells[whole[0]]), 1)
    }
