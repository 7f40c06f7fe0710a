"""Matrices as the translation, rotation and scale of glTF nodes."""

import numpy as np
from mathutils import Matrix

from ..shapes.maths import Array

TOLERANCE = 1e-5


def is_collapsed(matrix: Array) -> bool:
    """Whether it is scaled to nothing, which is one way to hide a thing."""
    return not abs(np.linalg.det(matrix)) > 1e-18


def nested_transforms(matrix: Array) -> list[dict[str, object]]:
    """From the outside in. A node cannot shear, so a shear takes two: stretch, then turn."""
    axes = matrix[:3, :3] / np.linalg.norm(matrix[:3, :3], axis=0)
    if np.abs(axes.T @ axes - np.eye(3)).max() < TOLERANCE:
        return [_decomposed(matrix)]
    outer, inner = matrix.copy(), np.eye(4)
    turn, stretch, inner[:3, :3] = np.linalg.svd(matrix[:3, :3])
    outer[:3, :3] = turn * stretch
    return [_decomposed(outer), _decomposed(inner)]


def _decomposed(matrix: Array) -> dict[str, object]:
    if np.abs(matrix - np.eye(4)).max() < TOLERANCE:
        return {}
    translation, rotation, scale = Matrix(matrix.tolist()).decompose()
    w_last = (rotation.x, rotation.y, rotation.z, rotation.w)
    parts = {"translation": translation, "rotation": w_last, "scale": scale}
    return {name: np.array(values, float).round(7).tolist() for name, values in parts.items()}
