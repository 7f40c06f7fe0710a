"""Matrices as the translation, rotation and scale of glTF nodes."""

import numpy as np

from ...geometry.maths import Array, unit
from ..rotations import quaternions

TOLERANCE = 1e-5


def tracks(matrices: Array) -> dict[str, Array]:
    """Matrices through time as translations, rotations and scales. Any shear is lost."""
    scales = np.linalg.norm(matrices[:, :3, :3], axis=1)
    scales[:, 0] *= np.where(np.linalg.det(matrices) < 0, -1, 1)
    axes = matrices[:, :3, :3] / np.where(scales == 0, 1, scales)[:, None]
    turns = unit(quaternions(*axes.transpose(2, 1, 0)).T)
    # A quaternion and its negative are one rotation. Each takes the sign that is nearer the last.
    turns[1:] *= np.cumprod(np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1))[:, None]
    return {"translation": matrices[:, :3, 3], "rotation": turns, "scale": scales}


def is_sheared(matrices: Array, by: float = 0.005) -> bool:
    """Whether any of the matrices has axes that are further from square than this cosine."""
    axes = matrices[:, :3, :3] / np.linalg.norm(matrices[:, :3, :3], axis=1, keepdims=True).clip(
        1e-9
    )
    return bool(np.abs(np.triu(axes.swapaxes(1, 2) @ axes, 1)).max() > by)


def nested_transforms(matrix: Array) -> list[dict[str, object]]:
    """A matrix as nodes' transforms, from the outside in.

    A node cannot shear, so a shear takes two: stretch, then turn.
    """
    if not is_sheared(matrix[None], 10 * TOLERANCE):
        return [node_transform(matrix)]
    outer, inner = matrix.copy(), np.eye(4)
    turn, stretch, inner[:3, :3] = np.linalg.svd(matrix[:3, :3])
    outer[:3, :3] = turn * stretch
    return [node_transform(outer), node_transform(inner)]


def node_transform(matrix: Array) -> dict[str, object]:
    if np.abs(matrix - np.eye(4)).max() < TOLERANCE:
        return {}
    return {
        name: rows[0].round(7).tolist() for name, rows in tracks(matrix[None].astype(float)).items()
    }
