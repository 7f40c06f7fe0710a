"""Poses worked out from where the bones should point."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array, unit
from .modelling import Bone


def bone_axes(direction: ArrayLike, up: ArrayLike) -> Array:
    """A matrix whose columns are a bone's X, Y and Z axes."""
    along = unit(np.asarray(direction, float))
    across = unit(np.cross(along, np.asarray(up, float)))
    return np.stack([across, along, np.cross(across, along)], axis=-1)


def aimed_turns(
    bones: Sequence[Bone], aims: Mapping[str, tuple[ArrayLike, ArrayLike]]
) -> dict[str, Array]:
    """The XYZ Euler angles that give each bone its direction and its up. Parents come first."""
    carried: dict[str | None, Array] = {}
    angles = {}
    for bone in bones:
        rest, aim = bone_axes(np.subtract(bone.tail, bone.head), bone.up), aims[bone.name]
        turn = (carried.get(bone.parent, np.eye(3)) @ rest).T @ bone_axes(*aim)
        carried[bone.name] = bone_axes(*aim) @ rest.T
        x, z = np.arctan2(turn[2, 1], turn[2, 2]), np.arctan2(turn[1, 0], turn[0, 0])
        angles[bone.name] = np.array([x, -np.arcsin(turn[2, 0]), z])
    return angles


def planted_turns(joints: Array, hips: Array, pitch: Array) -> Array:
    """Turns about X of thigh, shin and foot that keep the foot still as the body moves.

    `joints` are the hip, knee and ankle at rest, and `hips` where the hip goes, each as y + iz.
    """
    thigh, shin = np.diff(joints)
    span = joints[2] - hips
    cosine = (abs(thigh) ** 2 + abs(span) ** 2 - abs(shin) ** 2) / (2 * abs(thigh) * abs(span))
    bend = np.sign(np.angle(thigh / (thigh + shin))) * np.arccos(np.clip(cosine, -1, 1))
    upper = np.angle(span / thigh) + bend
    lower = np.angle((span - thigh * np.exp(1j * upper)) / shin)
    return np.array([upper - pitch, lower - upper, -lower])
