"""Many matrices at once to and from quaternions and scales. No bpy."""

import numpy as np

from ..geometry.maths import Array, unit


def decomposed(axes: Array) -> tuple[Array, Array]:
    """Quaternions and scales, each indexed [component, instance]. Y may be scaled to nothing."""
    x, y, z = np.ascontiguousarray(axes.transpose(1, 2, 0), np.float32)
    width, height = (np.sqrt((axis * axis).sum(0)) for axis in (x, z))
    x, z = x / np.maximum(width, 1e-12), z / np.maximum(height, 1e-12)
    ahead = z[[1, 2, 0]] * x[[2, 0, 1]] - z[[2, 0, 1]] * x[[1, 2, 0]]
    return quaternions(x, ahead, z), np.stack([width, (y * ahead).sum(0), height])


def quaternions(x: Array, y: Array, z: Array) -> Array:
    """The quaternions of rotations given by their axes, indexed [component, instance].

    Each is scaled so that its largest part is 1.
    """
    xy, xz, yz = x[1] + y[0], x[2] + z[0], y[2] + z[1]
    wx, wy, wz = y[2] - z[1], z[0] - x[2], x[1] - y[0]
    xx, yy = 1 + x[0] - y[1] - z[2], 1 - x[0] + y[1] - z[2]
    zz, ww = 1 - x[0] - y[1] + z[2], 1 + x[0] + y[1] + z[2]
    # Each row is the quaternion times one of its own parts. The largest part is the safest.
    largest, best = ww, [wx, wy, wz, ww]
    for size, row in ((xx, (xx, xy, xz, wx)), (yy, (xy, yy, yz, wy)), (zz, (xz, yz, zz, wz))):
        better = size > largest
        best = [np.where(better, new, old) for new, old in zip(row, best, strict=True)]
        largest = np.maximum(largest, size)
    return np.stack(best) / largest


def rotations(turns: Array) -> Array:
    """A 3×3 matrix for each row of x, y, z and w, which may have any length."""
    turns = unit(turns.astype(np.float32))
    axis, w = turns[:, None, :3], turns[:, None, 3:]
    swung = 2 * np.cross(axis, np.eye(3))
    return (np.eye(3) + w * swung + np.cross(axis, swung)).transpose(0, 2, 1)
