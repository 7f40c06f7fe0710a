"""Few triangles in the place of many, for solids that no prism fits."""

import numpy as np

from ..maths import Array

_FINEST = 0.05


def welded(corners: Array, cell: float) -> tuple[Array, Array]:
    """Vertices and triangles, with all corners in one cube of this side merged into their mean."""
    points = corners.reshape(-1, 3)
    cubes = np.rint((points - points.min(axis=0)) / cell).astype(np.int64)
    numbers = cubes[:, 0]
    for axis in (1, 2):  # One axis at a time, or a large mesh would overflow the numbers.
        numbers = np.unique(numbers * (cubes[:, axis].max() + 1) + cubes[:, axis], False, True)[1]
    counts = np.bincount(numbers)
    vertices = np.stack([np.bincount(numbers, each) / counts for each in points.T], axis=-1)
    triangles = numbers.reshape(-1, 3)
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    firsts = np.unique(np.sort(triangles, axis=1), axis=0, return_index=True)[1]
    return vertices, triangles[np.sort(firsts)]


def simplified(corners: Array, most: int, cell: float = 0.0) -> Array:
    """At `most` so many triangles, none of whose detail is finer than `cell`."""
    if len(corners) <= most and not cell:
        return corners
    a, b, c = corners.swapaxes(0, 1)
    areas = np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2
    # Welding spares large faces, so a vast floor must not coarsen the detail that stands on it.
    small = float(areas.clip(max=4 * np.median(areas)).sum())
    cell = max(cell, _FINEST, (2 * small / most) ** 0.5)
    while True:
        vertices, triangles = welded(corners, cell)
        if len(triangles) <= most:
            return vertices[triangles]
        cell *= 1.4
