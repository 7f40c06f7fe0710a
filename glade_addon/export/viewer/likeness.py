"""Sorts plants into small groups that look alike. No bpy."""

from collections.abc import Sequence

import numpy as np

from ...geometry.maths import Array

# Plants that are alike differ by less than about this share of their size, or this many radians.
STEP = 0.15


def groups(cells: Sequence[Array], rank: Array, most: int) -> list[Array]:
    """Groups of at most `most` plants, as an array for each size, indexed [member, group].

    Each of `cells` has a row of numbers for each plant, and a group's plants agree in the whole
    parts of all. They are also neighbours by `rank`, and the first is the middle one.
    """
    if most == 1:
        return [np.arange(len(rank))[None]]
    keys = np.floor(np.column_stack(cells) + 0.5).astype(np.int64)
    order = np.lexsort((rank, *keys.T))
    is_first = np.r_[True, np.diff(keys[order], axis=0).any(axis=1)]
    in_cell = np.arange(len(order)) - np.flatnonzero(is_first)[np.cumsum(is_first) - 1]
    starts = np.flatnonzero(in_cell % most == 0)
    sizes = np.diff(starts, append=len(order))
    return [
        order[starts[sizes == size] + np.roll(np.arange(size), -(size // 2))[:, None]]
        for size in np.unique(sizes).tolist()
    ]


def size_cells(lengths: Array) -> Array:
    return np.log(lengths.clip(1e-4)) / STEP


def pose_cells(axes: Array) -> Array:
    """Cells for size and lean, but not for the turn about the stem. `axes` is [plant, axis]."""
    lengths = np.linalg.norm(axes, axis=2).clip(1e-9)
    up, handedness = axes[:, 2] / lengths[:, 2:], np.sign(np.linalg.det(axes))
    shape = np.column_stack([lengths[:, 2], lengths[:, :2] / lengths[:, 2:]])
    return np.column_stack([size_cells(shape), up / STEP, handedness])


def turns_of(axes: Array) -> Array:
    return np.arctan2(axes[:, 0, 1], axes[:, 0, 0])
