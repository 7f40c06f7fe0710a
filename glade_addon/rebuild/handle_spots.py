"""Reads and writes where the handle of a feature that stands at a spot is."""

from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Euler, Matrix

from ..blender.keys import animated_paths
from ..errors import InputError
from ..recipe import FEATURE_KINDS, Feature
from ..recipe.splines import FARTHEST
from ..recipe.spots import SIZES
from . import tags
from .feet import foot_of, frame_of
from .placement import TRANSFORM


class Stance(NamedTuple):
    """A place in glade space, the artist's own turn in degrees, and the scale along each axis."""

    at: tuple[float, ...]
    turn: float
    size: tuple[float, ...]


def stands_at_spot(obj: bpy.types.Object) -> bool:
    """Whether an object is the handle of a building, placed or composed."""
    kind = FEATURE_KINDS.get(str(obj.get(tags.ROLE)))
    return tags.FEATURE in obj and kind is not None and kind.form == "spot"


def read_stance(obj: bpy.types.Object, matrix: Matrix) -> Stance:
    """Where a handle stands, and how it is turned and scaled.

    `matrix` goes from the handle's space to the glade's, and ignores deltas if it is keyed.
    """
    rows, at = np.array(matrix), np.array(matrix @ foot_of(obj))[:2]
    if not (np.isfinite(rows).all() and np.abs(at).max() <= FARTHEST):
        raise InputError(
            f"The feature {obj.name!r} must be within {FARTHEST:,} m of the glade's origin."
        )
    axes = rows[:3, :2] @ frame_of(obj)
    heading = np.arctan2(-axes[0, 1], axes[1, 1])
    if obj.animation_data and not animated_paths(obj).isdisjoint(TRANSFORM):
        heading += obj.delta_rotation_euler.z
    turn = (np.degrees(heading - obj.get(tags.FACING, 0.0)) + 180) % 360 - 180
    size = np.linalg.norm(np.c_[axes, rows[:3, 2]], axis=0).clip(*SIZES)
    size[0] *= -1 if np.linalg.det(axes[:2]) < 0 else 1
    return Stance(
        tuple((at.round(3) + 0.0).tolist()),
        round(float(turn), 2) + 0.0,
        tuple(size.round(4).tolist()),
    )


def write_stance(root: bpy.types.Object, obj: bpy.types.Object, feature: Feature) -> None:
    obj.parent, obj.matrix_parent_inverse = root, Matrix.Identity(4)
    obj.rotation_mode, obj.rotation_euler = "XYZ", (0, 0, np.radians(feature.turn))
    obj.location, obj.scale = (feature.at[0], feature.at[1], 0), feature.size
    obj[tags.SEAT] = obj.location[:]


def face(obj: bpy.types.Object, angle: float) -> None:
    """Add Glade's turn to the artist's. It is a delta, so Clear Rotation clears only theirs."""
    if change := angle - obj.get(tags.FACING, 0.0):
        obj.delta_rotation_euler.z += change
        obj.delta_rotation_quaternion = Euler(obj.delta_rotation_euler[:]).to_quaternion()
        obj[tags.FACING] = angle
