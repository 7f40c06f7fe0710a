"""Fits prisms to a built thing, such as a house, a bridge or a wall.

The mesh is cut into thin upright columns. Neighbours whose tops meet form a patch, and a patch is
halved until one prism fits it.
"""

from collections.abc import Callable
from dataclasses import dataclass, fields

import numpy as np

from ..loose_parts import part_numbers
from ..maths import Array, polar, runs
from .prisms import NONE, prisms

# All in metres. A lower gap in a column is filled, since nobody could pass through it.
HEADROOM = 1.5
# What stands less than this above the ground is walked over as ground.
FLUSH = 0.04
# Nobody walks on a top that is this high above the ground, or on one that is this narrow.
OVERHEAD, NARROW = 2.0, 0.4
# The mean error that such a top may have, and the step at which two of them still meet.
LOOSE, LOOSE_STEP = 0.3, 0.9
_STEP, _LONGEST, _BURIED = 0.24, 8.0, 0.3
_TURNS = np.linspace(0, np.pi / 2, 12, endpoint=False)
# More sample points than this make the columns wider, which bounds the time and the memory.
_MOST_POINTS = 3_000_000

Heights = Callable[[Array], Array]


@dataclass(frozen=True)
class Fit:
    """The width of a column, and the mean error that a top may have where one can walk."""

    cell: float
    error: float
    # Whether it is a bridge or the like: walked on at any height, and open underneath.
    is_way: bool = False


@dataclass(frozen=True)
class _Columns:
    """The solid stretches of the columns, in the order of their cells."""

    cells: Array
    places: Array
    bottoms: Array
    tops: Array
    is_overhead: Array
    is_raised: Array

    def __getitem__(self, rows: Array) -> "_Columns":
        return _Columns(*(getattr(self, each.name)[rows] for each in fields(self)))


def fitted(corners: Array, ground: Heights, fit: Fit, turn: float = 0.0) -> Array:
    """Prisms for triangles, indexed [triangle, corner, axis]. Most walls run along `turn`."""
    if not len(corners):
        return NONE
    points, cell = _points_on(corners, fit.cell)
    columns, stride = _columns(points, ground, cell, turn, fit)
    if not len(columns.tops):
        return NONE
    labels, found = _patches(columns, stride), []
    while len(labels):
        order = labels.argsort(kind="stable")
        columns, labels = columns[order], np.unique(labels[order], return_inverse=True)[1]
        rows, fits, sides = _tried(columns, labels, cell, turn, fit)
        found.append(rows[fits])
        left = ~fits[labels]
        columns, labels = columns[left], (2 * labels + sides)[left]
    return np.vstack(found)


def _points_on(corners: Array, cell: float) -> tuple[Array, float]:
    """Points all over the triangles, so close that they miss no column, and the columns' width."""
    lengths = np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2)
    # Each is swept from the corner that faces its shortest side, so a thin one takes few points.
    order = (lengths.argmin(axis=1)[:, None] + np.arange(1, 4)) % 3
    tip, a, b = np.take_along_axis(corners, order[..., None], axis=1).swapaxes(0, 1)
    long, short = lengths.max(axis=1), lengths.min(axis=1)
    cell = max(cell, float(np.sqrt((long * short).sum() / _MOST_POINTS)) / 0.7)
    rows, across = (np.ceil(each / (0.7 * cell)).astype(int).clip(1) for each in (long, short))
    owner, number = runs(np.zeros(len(rows), int), rows * across)
    outward = ((number // across[owner] + 0.5) / rows[owner])[:, None]
    sideways = ((number % across[owner] + 0.5) / across[owner])[:, None]
    base = a[owner] + (b - a)[owner] * sideways
    return tip[owner] + (base - tip[owner]) * outward, cell


def _columns(
    points: Array, ground: Heights, cell: float, turn: float, fit: Fit
) -> tuple[_Columns, int]:
    """The columns, and what a step along y adds to the number of a cell."""
    flat = points[:, :2] @ polar(np.array([turn, turn + np.pi / 2])).T
    x, y = ((flat - flat.min(axis=0)) // cell).astype(np.int64).T
    stride = int(x.max()) + 3
    cells, heights = y * stride + x + 1, points[:, 2] - points[:, 2].min()
    order = np.argsort(cells * (heights.max() + 1.0) + heights)
    cells, points = cells[order], points[order]
    is_new = (np.diff(cells) != 0) | (np.diff(points[:, 2]) > HEADROOM)
    starts = np.r_[0, np.flatnonzero(is_new) + 1]
    ends = np.r_[starts[1:], len(cells)]
    places = np.add.reduceat(points[:, :2], starts) / (ends - starts)[:, None]
    bottoms, tops, land = points[starts, 2], points[ends - 1, 2], ground(places)
    # Off the land, the thing is taken to stand on its lowest point.
    land = np.where(np.isnan(land), points[:, 2].min() - 2 * FLUSH, land)
    is_overhead = (tops - land > OVERHEAD) & (not fit.is_way)
    is_raised = (bottoms - land > HEADROOM) | fit.is_way
    bottoms = np.where(is_raised, bottoms, np.minimum(bottoms, land - _BURIED))
    columns = _Columns(cells[starts], places, bottoms, tops, is_overhead, is_raised)
    return columns[tops - land > FLUSH], stride


def _patches(columns: _Columns, stride: int) -> Array:
    """The number of each column's patch."""
    own = np.arange(len(columns.cells))
    pairs, step = [np.c_[own, own]], np.where(columns.is_overhead, LOOSE_STEP, _STEP)
    for offset in (1, stride - 1, stride, stride + 1):
        wanted = columns.cells + offset
        first, last = (np.searchsorted(columns.cells, wanted, side) for side in ("left", "right"))
        a, b = runs(first, last - first)
        meets = np.abs(columns.tops[a] - columns.tops[b]) < step[a]
        for flags in (columns.is_overhead, columns.is_raised):
            meets &= flags[a] == flags[b]
        pairs.append(np.c_[a, b][meets])
    return part_numbers(np.vstack(pairs))[: len(own)]


def _tried(
    columns: _Columns, labels: Array, cell: float, turn: float, fit: Fit
) -> tuple[Array, Array, Array]:
    """A prism for each patch, whether it fits, and the half that each column is in if not."""
    starts, counts = np.flatnonzero(np.diff(labels, prepend=-1)), np.bincount(labels)

    def mean(values: Array) -> Array:
        return np.add.reduceat(values, starts) / counts

    def span(values: Array) -> tuple[Array, Array]:
        return np.minimum.reduceat(values, starts), np.maximum.reduceat(values, starts)

    centres = np.stack([mean(each) for each in columns.places.T], axis=-1)
    x, y = (columns.places - centres[labels]).T
    xx, xy, yy = mean(x * x), mean(x * y), mean(y * y)

    # The smallest rectangle, among some fixed turns and that of the patch's own long axis.
    turns = np.c_[np.tile(turn + _TURNS, (len(counts), 1)), np.arctan2(2 * xy, xx - yy) / 2]
    cos, sin = np.cos(turns)[labels], np.sin(turns)[labels]
    turned = np.stack([x[:, None] * cos + y[:, None] * sin, y[:, None] * cos - x[:, None] * sin], 2)
    low, high = span(turned)
    every, best = np.arange(len(counts)), (high - low + cell).prod(axis=2).argmin(axis=1)
    turns, low, high = turns[every, best], low[every, best], high[every, best]
    sizes, middles = high - low + cell, (high + low) / 2
    shift = polar(turns, middles[:, 0]) + polar(turns + np.pi / 2, middles[:, 1])

    # The plane of the tops. It is held level across a patch that is too narrow to tell.
    level = mean(columns.tops)
    z = columns.tops - level[labels]
    xx, yy, xz, yz = xx + 0.1 * cell**2, yy + 0.1 * cell**2, mean(x * z), mean(y * z)
    slopes = np.c_[xz * yy - yz * xy, yz * xx - xz * xy] / (xx * yy - xy * xy)[:, None]
    slopes /= (np.linalg.norm(slopes, axis=1, keepdims=True) / 1.5).clip(1)
    misses = z - x * slopes[labels, 0] - y * slopes[labels, 1]

    is_loose = columns.is_overhead[starts] | (sizes.min(axis=1) < NARROW)
    allowed, longest = np.where(is_loose, LOOSE, fit.error), sizes.max(axis=1)
    fits = (mean(misses**2) <= allowed**2) & (span(np.abs(misses))[1] <= 3 * allowed)
    fits &= (sizes.prod(axis=1) - counts * cell**2 <= cell * longest) & (longest <= _LONGEST)
    fits |= longest <= 2.5 * cell

    below = columns.tops - misses - columns.bottoms
    depths = (mean(below) if fit.is_way else span(below)[1]).clip(0.15)
    tops = level + (shift * slopes).sum(axis=1)
    # Those that are walked on overlap, so that no ray falls between two.
    halves = sizes / 2 + 0.4 * cell * (fit.is_way & (sizes.min(axis=1, keepdims=True) > 1.5 * cell))
    rows = prisms(centres + shift, tops, halves, turns, slopes, depths, False)
    axis = sizes.argmax(axis=1)[labels]
    sides = turned[np.arange(len(labels)), best[labels], axis] > middles[labels, axis]
    return rows, fits, sides
