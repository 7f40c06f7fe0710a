"""The vertex channels that let an engine move and fade foliage. index.py says what they mean."""

import numpy as np

from ..shapes.maths import Array
from .gltf import y_up
from .vertices import Vertices

TREE_PARTS = ("trunk", "canopy")
# Scrambles values that a blade's or a card's vertices share into a phase.
SCRAMBLE = np.array([971.3, 577.7, 313.1])


def texture_coordinates(vertices: Vertices, role: str, textured: bool) -> list[Array]:
    """The TEXCOORD sets in order. Those that only fill a gap are the very same array as another."""
    uvs = vertices.uvs() if textured else None
    flipped = None if uvs is None else uvs * (1, -1) + (0, 1)
    coded = vertices.attribute("face_normal")
    facing = None if coded is None else coded[:, :3] * 2 - 1
    wind = _wind(vertices, role, facing)
    if wind is None:
        return [] if flipped is None else [flipped]
    first = wind if flipped is None else flipped
    return [first, first, wind, *([] if facing is None else [octahedral(y_up(facing))])]


def _wind(vertices: Vertices, role: str, facing: Array | None) -> Array | None:
    rise, height = vertices.attribute("rise"), vertices.attribute("blade_height")
    if rise is not None and height is not None:
        return np.column_stack([rise * height, height * SCRAMBLE[0] % 1])
    if role not in TREE_PARTS:
        return None
    phase = np.zeros(len(vertices)) if facing is None else facing @ SCRAMBLE % 1
    return np.column_stack([vertices.positions()[:, 2].clip(0), phase])


def octahedral(normals: Array) -> Array:
    folded = normals / np.maximum(np.abs(normals).sum(axis=1, keepdims=True), 1e-9)
    upper, z = folded[:, :2], folded[:, 2:]
    lower = np.copysign(1 - np.abs(upper[:, ::-1]), upper)
    return np.where(z < 0, lower, upper) * 0.5 + 0.5
