"""The many copies of one mesh that a layer scatters, as arrays. No bpy."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array

# The unused entries of an instance's `persistent_id`.
NO_ID = 2**31 - 1


@dataclass(frozen=True)
class Copies:
    """Each copy's matrix in glade space, and the number of the plant that it is part of."""

    matrices: Array
    plants: Array


class CopyList:
    """Takes instances one by one, without keeping a Python object for each."""

    def __init__(self) -> None:
        self._numbers, self._ids = array("f"), array("i")

    def add(self, matrix: Iterable[Iterable[float]], persistent_id: Iterable[int]) -> None:
        for row in matrix:
            self._numbers.extend(row)
        self._ids.extend(persistent_id)

    def copies(self, from_world: Array) -> Copies:
        matrices = from_world @ np.frombuffer(self._numbers, np.float32).reshape(-1, 4, 4)
        ids = np.frombuffer(self._ids, np.intc).reshape(len(matrices), -1)
        return Copies(matrices, ids[np.arange(len(ids)), (ids != NO_ID).sum(axis=1) - 1])


def is_collapsed(matrices: Array) -> Array:
    return np.abs(np.linalg.det(matrices)) < 1e-18


def is_square(matrices: Array) -> Array:
    """Whether each matrix is neither sheared nor mirrored."""
    axes = matrices[..., :3, :3]
    return np.linalg.det(axes / np.linalg.norm(axes, axis=-2, keepdims=True).clip(1e-12)) > 0.9999
