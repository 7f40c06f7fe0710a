"""What culling keeps or drops as one: single plants, bits of a tile, and pieces of a large mesh."""

from typing import NamedTuple

import numpy as np

from .camera import packed_boxes
from .maths import Array, run_starts, runs
from .rows import axes_of, ranks

# A crowd's tile is cut into cells of about this many plants, at most.
MOST_PLANTS = 400
MOST_TRIANGLES = 20_000
# Thinning widens a plant along its x.
MOST_WIDENING = np.array([3, 1, 1])


class Cells(NamedTuple):
    """Runs of rows, and the `packed_boxes` that hold them."""

    counts: Array
    boxes: Array


def plant_cells(rows: Array, points: Array, sway: float) -> Cells:
    """A box round the model's `points` for each plant."""
    return Cells(np.ones(len(rows), int), moved_boxes(points, axes_of(rows), rows["origin"], sway))


def moved_boxes(points: Array, axes: Array, origins: Array, sway: float) -> Array:
    low, high = points.min(axis=0), points.max(axis=0)
    centres, extents = origins + axes @ ((low + high) / 2), np.abs(axes) @ ((high - low) / 2)
    return packed_boxes(centres - extents, centres + extents, sway)


def crowd_cells(rows: Array, tile_counts: Array, points: Array) -> tuple[Array, Cells]:
    """Sort a crowd's rows by cell and rank, and return them with the cells.

    A cell's box holds the roots, and its margin the plants.
    """
    tile, cuts = runs(tile_counts)[0], np.ceil(np.sqrt(tile_counts / MOST_PLANTS)).astype(int)
    lows, highs = (end[:, :2] for end in _bounds(rows["origin"], tile_counts))
    steps = (highs - lows + 1e-3) / cuts[:, None]
    column, row = ((rows["origin"][:, :2] - lows[tile]) / steps[tile]).astype(int).T
    cell = run_starts(cuts**2)[tile] + row * cuts[tile] + column
    rows, counts = rows.take(cell.argsort(kind="stable")), np.bincount(cell)
    counts = counts[counts > 0]
    rows["rank"] = ranks(counts)
    # A plant bows without stretching, but its bend and its height may then lie in one line.
    reaches = np.abs(rows["size"].astype("f4")) @ (np.abs(points).max(axis=0) * MOST_WIDENING)
    boxes = packed_boxes(*_bounds(rows["origin"], counts), _bounds(reaches, counts)[1])
    return rows, Cells(counts, boxes)


def mesh_pieces(triangles: Array, points: Array) -> list[Array]:
    """Halves the triangles in space until each piece is small. Each keeps its order."""
    if len(triangles) <= MOST_TRIANGLES:
        return [triangles]
    places = points[triangles[:, 0]].T.copy()
    is_low, half = np.zeros(len(triangles), bool), len(triangles) // 2
    is_low[places[np.ptp(places, axis=1).argmax()].argpartition(half)[:half]] = True
    return mesh_pieces(triangles[is_low], points) + mesh_pieces(triangles[~is_low], points)


def _bounds(values: Array, counts: Array) -> tuple[Array, Array]:
    firsts = run_starts(counts)
    return np.minimum.reduceat(values, firsts), np.maximum.reduceat(values, firsts)
