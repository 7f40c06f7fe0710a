"""Lays triangles out in a square so that none overlap, for a texture to be baked on. No bpy."""

from math import ceil, log2, sqrt

import numpy as np

from ...geometry.loose_parts import part_numbers
from ...geometry.maths import Array

# Texels round each chart, and the fewest across one.
MARGIN, NARROWEST = 3, 2
SMALLEST, LARGEST = 512, 2048
TEXELS_A_METRE = 64


def side_for(corners: Array) -> int:
    """The side of the atlas, in texels, that suits these triangles, which are in metres."""
    wanted = max(SMALLEST, TEXELS_A_METRE * sqrt(areas(corners).sum()))
    return min(2 ** ceil(log2(wanted)), LARGEST)


def areas(corners: Array) -> Array:
    return np.linalg.norm(_crossed(corners), axis=1) / 2


def laid_out(corners: Array, points: Array, faces: Array, side: int) -> tuple[Array, int] | None:
    """UVs indexed [triangle, corner], and the side that they need, which is at least `side`.

    `corners` has the places of each triangle's `points`, and `faces` the face that it is part of.
    A chart is a run of faces that look along one axis, seen along it. None if they cannot fit.
    """
    normals = np.zeros((faces.max() + 1, 3))
    np.add.at(normals, faces, _crossed(corners))
    axes = np.abs(normals).argmax(axis=1)[faces]
    ways = 2 * axes + (normals[faces, axes] < 0)
    turned = np.take_along_axis(corners, (axes[:, None, None] + [1, 2, 0]) % 3, axis=2)
    joints = np.unique(points.astype(np.int64) * 6 + ways[:, None], return_inverse=True)[1]
    charts = part_numbers(joints.reshape(-1, 3))
    is_folded = np.isin(charts, _folded(turned, charts))
    charts = np.unique(np.where(is_folded, -1 - faces, charts), return_inverse=True)[1]

    flat, (low, high) = turned[..., :2], np.full((2, charts.max() + 1, 2), np.inf) * [[[1]], [[-1]]]
    np.minimum.at(low, charts, flat.min(axis=1))
    np.maximum.at(high, charts, flat.max(axis=1))
    sizes = np.maximum(high - low, 1e-9)
    while side <= LARGEST:
        if packed := _packed(sizes, side):
            starts, spans = packed
            shares = (flat - low[charts, None]) / sizes[charts, None]
            return (starts[charts, None] + shares * spans[charts, None]) / side, side
        side *= 2
    return None


def _crossed(corners: Array) -> Array:
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


def _folded(turned: Array, charts: Array) -> Array:
    """The charts that pass over themselves, as a spiral ramp does. Depth is the last axis."""
    centres = turned.mean(axis=1)
    widths = np.bincount(charts, np.ptp(turned[..., :2], axis=1).max(axis=1)) / np.bincount(charts)
    cell = np.maximum(widths, 1e-9)[charts] / 2
    cells = np.column_stack([charts, np.floor(centres[:, :2] / cell[:, None])])
    order = np.lexsort((centres[:, 2], *cells.T))
    is_same = (np.diff(cells[order], axis=0) == 0).all(axis=1)
    # A chart is nowhere steeper than 1 along either axis, so within a cell it rises by two cells.
    is_apart = np.diff(centres[order, 2]) > 2.1 * cell[order][1:]
    return np.unique(charts[order][1:][is_same & is_apart])


def _packed(sizes: Array, side: int) -> tuple[Array, Array] | None:
    """The corner and the size of each chart in texels, as large as will fit."""
    scale = min(side / sqrt(sizes.prod(axis=1).sum()), (side - 2 * MARGIN) / sizes.max())
    # Charts that are squeezed to the narrowest would hold no detail.
    while scale * sizes.max() >= NARROWEST:
        spans = np.maximum(np.floor(sizes * scale), NARROWEST)
        if (starts := _in_rows(spans + 2 * MARGIN, side)) is not None:
            return starts + MARGIN, spans
        scale *= 0.93
    return None


def _in_rows(boxes: Array, side: int) -> Array | None:
    """Puts boxes in rows, the tallest first."""
    order = np.argsort(-boxes[:, 1], kind="stable")
    edges, starts = np.r_[0, np.cumsum(boxes[order, 0])], np.zeros_like(boxes)
    first = floor = 0
    while first < len(order):
        end = np.searchsorted(edges, edges[first] + side, "right") - 1
        starts[order[first:end]] = np.c_[edges[first:end] - edges[first], [floor] * (end - first)]
        first, floor = end, floor + boxes[order[first], 1]
        if floor > side:
            return None
    return starts
