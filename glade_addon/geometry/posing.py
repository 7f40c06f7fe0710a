"""Poses worked out from where the bones should point."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from .maths import Array, cross, transformed, unit
from .mesh import Mesh
from .modelling import Bone


def bone_axes(direction: ArrayLike, up: ArrayLike) -> Array:
    """A matrix whose columns are a bone's X, Y and Z axes."""
    along = unit(np.asarray(direction, float))
    across = unit(cross(along, np.asarray(up, float)))
    return np.array([across, along, cross(across, along)]).T


def aimed_turns(
    bones: Sequence[Bone], aims: Mapping[str, tuple[ArrayLike, ArrayLike]]
) -> dict[str, Array]:
    """The XYZ Euler angles that give each bone its direction and its up. Parents come first."""
    carried: dict[str | None, Array] = {}
    angles = {}
    for bone in bones:
        rest = bone_axes(np.subtract(bone.tail, bone.head), bone.up)
        aimed = bone_axes(*aims[bone.name])
        turn = (carried.get(bone.parent, np.eye(3)) @ rest).T @ aimed
        carried[bone.name] = aimed @ rest.T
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


def knee_between(hip: Array, ankle: Array, lengths: ArrayLike, toward: ArrayLike) -> Array:
    """Where a limb of two bones with these lengths bends, on the side that `toward` points to."""
    (upper, lower), span = np.asarray(lengths), float(np.linalg.norm(ankle - hip))
    along = (ankle - hip) / span
    ahead = min((upper**2 - lower**2 + span**2) / (2 * span), upper)
    aside = unit(cross(cross(along, toward), along))
    return hip + along * ahead + aside * np.sqrt(upper**2 - ahead**2)


def euler_matrices(angles: ArrayLike) -> Array:
    """The matrices of XYZ Euler angles, which lie along the last axis."""
    (sx, sy, sz), (cx, cy, cz) = (np.moveaxis(f(angles), -1, 0) for f in (np.sin, np.cos))
    rows = [
        [cy * cz, sx * sy * cz - cx * sz, cx * sy * cz + sx * sz],
        [cy * sz, sx * sy * sz + cx * cz, cx * sy * sz - sx * cz],
        [-sy, sx * cy, cx * cy],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def rest_matrix(bone: Bone) -> Array:
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = bone_axes(np.subtract(bone.tail, bone.head), bone.up), bone.head
    return matrix


def on_bone(part: Mesh, bone: Bone) -> Mesh:
    """A part that was modelled in a bone's own space, in its place and held by that bone."""
    positions = transformed(rest_matrix(bone), part.positions)
    return replace(part, positions=positions, weights={bone.name: np.ones(len(positions))})


def posed_matrices(rests: Array, parents: Sequence[int | None], own: Array) -> Array:
    """Bones' matrices in their rig's space, from their `own` matrices relative to their `rests`.

    Both are indexed [moment, bone]. Parents come first, as they do in a rig's pose.
    """
    carried: dict[int | None, Array] = {None: np.eye(4)}
    posed = np.empty_like(own)
    for index, (rest, parent) in enumerate(zip(rests, parents, strict=True)):
        posed[:, index] = carried[parent] @ rest @ own[:, index]
        carried[index] = posed[:, index] @ np.linalg.inv(rest)
    return posed
