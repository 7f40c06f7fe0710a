"""Source points in tiles, so that an edit evaluates only the tiles that it touches.

A tile's name says where it is: the two whole coordinates of a widest tile, and then a letter for
each time that it was quartered, as in "+0 -1ca".
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from ..geometry.maths import Array
from ..geometry.sparse_maps import cell_codes
from .cells import SIDE

WIDEST = 2 * SIDE
MOST_ACROSS = 8
# Points that share one spot, as on a wall, cannot be parted.
MOST_SPLITS = 9
_QUARTERS = "abcd"


class Square(NamedTuple):
    """The ground of a tile, from its south-west corner."""

    x: float
    y: float
    side: float

    def holds(self, points: Array) -> Array:
        within = (points - (self.x, self.y)) / self.side
        return np.asarray(((within >= 0) & (within < 1)).all(axis=1))


class Tile(NamedTuple):
    square: Square
    rows: Array


def widest_side(points: Array) -> float:
    """The side of the largest tile, which doubles with the reach of the 2D points.

    That way a large land has no more tiles than a small one.
    """
    reach = float(np.abs(points).max(initial=1))
    return WIDEST * 2 ** max(np.ceil(np.log2(2 * reach / WIDEST / MOST_ACROSS)), 0)


def square_named(name: str, widest: float) -> Square:
    x, y = (widest * int(number) for number in re.findall(r"[+-]\d+", name))
    side = widest
    for letter in re.findall(f"[{_QUARTERS}]", name):
        (north, east), side = divmod(_QUARTERS.index(letter), 2), side / 2
        x, y = x + east * side, y + north * side
    return Square(x, y, side)


def tiles(
    points: Array, planned: Array, most: int, pinned: Mapping[str, Square]
) -> dict[str, Tile]:
    """By name, the tiles that share out the 2D `points`.

    A tile is quartered while it holds more than `most` of the `planned` points, so `points` can
    come and go without changing any other tile. The `pinned` tiles keep their ground whatever the
    split is, and the others leave it to them.
    """
    widest, found = widest_side(planned), {}
    is_left = np.ones(len(points), bool)
    for name, square in sorted(pinned.items(), key=lambda pair: pair[1].side):
        found[name] = Tile(square, np.flatnonzero(is_left & square.holds(points)))
        is_left[found[name].rows] = False
    left = np.flatnonzero(is_left)
    for name, rows in _split(points[left] / widest, planned / widest, most):
        # On a land of another size, a pinned tile may have this name and other ground.
        free_name = next(
            n for n in (name + "'" * i for i in range(len(found) + 1)) if n not in found
        )
        found[free_name] = Tile(square_named(name, widest), left[rows])
    return found


def tiles_in(
    cell: tuple[int, int], side: float, points: Array, most: int, least_side: float
) -> dict[str, Tile]:
    """By name, the tiles that share out the 2D `points` of one widest tile, whose side is given."""

    def parts(name: str, square: Square, rows: Array) -> Iterator[tuple[str, Tile]]:
        if len(rows) <= most or square.side <= least_side:
            yield from [(name, Tile(square, rows))] if len(rows) else []
            return
        quarters = (points[rows] >= np.add(square[:2], square.side / 2)) @ np.array([1, 2])
        for quarter, letter in enumerate(_QUARTERS):
            inner = name + letter
            yield from parts(inner, square_named(inner, side), rows[quarters == quarter])

    name = "{:+} {:+}".format(*cell)
    return dict(parts(name, square_named(name, side), np.arange(len(points))))


def _split(points: Array, planned: Array, most: int) -> Iterator[tuple[str, Array]]:
    """Each tile's name and its rows of `points`. Both arrays are measured in widest tiles."""
    both = np.vstack([points, planned])

    def parts(rows: Array, name: str, splits: int) -> Iterator[tuple[str, Array]]:
        own = rows[rows < len(points)]
        if len(rows) - len(own) <= most or splits > MOST_SPLITS:
            yield from [(name, own)] if len(own) else []
            return
        quarters = (np.floor(both[rows] * 2**splits) % 2) @ (1, 2)
        for quarter, letter in enumerate(_QUARTERS):
            yield from parts(rows[quarters == quarter], name + letter, splits + 1)

    cells = np.floor(both).astype(int)
    codes = cell_codes(cells)
    for code in np.unique(codes):
        whole = np.flatnonzero(codes == code)
        yield from parts(whole, "{:+} {:+}".format(*cells[whole[0]]), 1)
