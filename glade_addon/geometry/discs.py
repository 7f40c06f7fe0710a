"""The nodes of a grid that lie in each of very many discs."""

from collections.abc import Iterator

import numpy as np

from .maths import Array, batches, runs

_NODES_AT_ONCE = 250_000


def disc_nodes(
    xs: Array, ys: Array, centres: Array, radii: Array
) -> Iterator[tuple[Array, Array, Array]]:
    """In batches, for each node in each disc: the disc, the node, and the distance between them.

    A node is its place in a flattened map, whose columns are at `xs` and whose rows are at `ys`.
    """
    (west, east), (south, north) = (
        np.searchsorted(lines, (at - radii, at + radii))
        for lines, at in zip((xs, ys), centres.T, strict=True)
    )
    widths = np.maximum(east - west, 0)
    counts = widths * (north - south)
    for discs in batches(counts, _NODES_AT_ONCE):
        run, number = runs(np.zeros(len(discs), np.intp), counts[discs])
        own = discs[run]
        up, across = np.divmod(number, widths[own])
        columns, rows = west[own] + across, south[own] + up
        away = np.hypot(xs[columns] - centres[own, 0], ys[rows] - centres[own, 1])
        is_inside = away < radii[own]
        yield own[is_inside], (rows * len(xs) + columns)[is_inside], away[is_inside]
