"""The faces of the land's meshes, where some of its cells are split."""

import numpy as np

from ...geometry.maths import Array
from ...geometry.mesh import grid_quads
from ...place.fine_grid import FineGrid


def land_faces(grid: FineGrid, shown: Array) -> tuple[Array, list[Array]]:
    """The node of each vertex, and the faces, for a map of the cells that are `shown`.

    Whole cells and their corners come first, so only the end of a mesh depends on the features.
    """
    count, is_split = len(grid.coarse), grid.slots[:-1, :-1] >= 0
    around = np.pad(is_split, 1)
    south, east, north, west = (
        around[:-2, 1:-1],
        around[1:-1, 2:],
        around[2:, 1:-1],
        around[1:-1, :-2],
    )
    is_beside = shown & ~is_split & (south | east | north | west)
    is_used = np.zeros((count, count), bool)
    for rows, columns in np.ndindex(2, 2):
        is_used[rows : count - 1 + rows, columns : count - 1 + columns] |= shown
    numbers, corners = np.cumsum(is_used, dtype=np.int32) - 1, grid.corners(np.flatnonzero(is_used))
    whole = numbers[
        _cells(shown & ~is_split & ~is_beside)[:, None] + np.array([0, 1, count + 1, count])
    ]

    split, line = grid.split, len(grid.axis)
    rows, columns = np.divmod(grid_quads(split + 1, split + 1), split + 1)
    others = [
        (grid.corners(_cells(shown & is_split))[:, None, None] + rows * line + columns).reshape(
            -1, 4
        )
    ]
    # A cell beside a split one is its two triangles, with the other's vertices along their sides.
    far = split * (line + 1)
    for start, steps, sides in ((0, (1, line), (south, east)), (far, (-1, -line), (north, west))):
        for first, second in np.ndindex(2, 2):
            cells = _cells(is_beside & (sides[0] == first) & (sides[1] == second))
            legs = [np.arange(0, split, 1 if is_fine else split) for is_fine in (first, second)]
            ring = np.r_[
                legs[0] * steps[0], split * steps[0] + legs[1] * steps[1], split * sum(steps)
            ]
            others.append(grid.corners(cells)[:, None] + start + ring)
    others = [each for each in others if len(each)]
    if not others:
        return corners, [whole]
    nodes, places = np.unique(
        np.concatenate([each.ravel() for each in others]), return_inverse=True
    )
    cells, is_added = grid.corners_of(nodes)
    vertices = np.where(is_added, len(corners) + np.cumsum(is_added) - 1, numbers[cells])
    parts = np.split(
        vertices[places].astype(np.int32), np.cumsum([each.size for each in others[:-1]], dtype=int)
    )
    faces = [part.reshape(each.shape) for part, each in zip(parts, others, strict=True)]
    return np.concatenate([corners, nodes[is_added]]), [whole, *faces]


def _cells(is_cell: Array) -> Array:
    """The cells of a map, each as the place of its south-west corner in a map of the nodes."""
    rows, columns = np.nonzero(is_cell)
    return rows * (len(is_cell) + 1) + columns
