"""Boxes round the objects that move, at any moment. No OpenGL."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .camera import NO_BOXES, packed_boxes
from .maths import Array, run_starts


class Limbs(NamedTuple):
    """For each slot that moves some of a mesh's points, a box round those where they rest."""

    slots: Array
    centres: Array
    extents: Array
    sway: float


def copies(points: Array, first: int, count: int, sway: float) -> Limbs:
    """A whole mesh in each of `count` slots."""
    lows, highs = (np.tile(end, (count, 1)) for end in (points.min(axis=0), points.max(axis=0)))
    return _limbs(first + np.arange(count), lows, highs, sway)


def skin(points: Array, joints: Array, weights: Array, first: int, sway: float) -> Limbs:
    """A skinned point is a blend of where its joints take it, so it stays among their boxes."""
    vertices, columns = weights.nonzero()
    used, numbers = np.unique(joints[vertices, columns].astype(int), return_inverse=True)
    lows, highs = np.full((len(used), 3), np.inf), np.full((len(used), 3), -np.inf)
    np.minimum.at(lows, numbers, points[vertices])
    np.maximum.at(highs, numbers, points[vertices])
    return _limbs(first + used, lows, highs, sway)


def _limbs(slots: Array, lows: Array, highs: Array, sway: float) -> Limbs:
    return Limbs(slots, (lows + highs) / 2, (highs - lows) / 2, sway)


class Movers:
    def __init__(self, meshes: Sequence[Limbs]) -> None:
        self._sways = np.array([each.sway for each in meshes])
        if meshes:
            self._starts = run_starts(np.array([len(each.slots) for each in meshes]))
            self._slots = np.concatenate([each.slots for each in meshes])
            self._centres = np.vstack([each.centres for each in meshes])[..., None]
            self._extents = np.vstack([each.extents for each in meshes])[..., None]

    def boxes(self, slots: Array) -> Array:
        """The meshes' `packed_boxes`, for a moment's slots."""
        if not len(self._sways):
            return NO_BOXES
        matrices = slots[self._slots, :3]
        centres = (matrices[..., :3] @ self._centres)[..., 0] + matrices[..., 3]
        extents = (np.abs(matrices[..., :3]) @ self._extents)[..., 0]
        lows = np.minimum.reduceat(centres - extents, self._starts)
        return packed_boxes(lows, np.maximum.reduceat(centres + extents, self._starts), self._sways)
