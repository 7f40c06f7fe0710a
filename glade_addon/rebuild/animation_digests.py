"""What is animated on a block, and digests of its keys, drivers and constraints."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..blender.compat import action_curves, lasting_path
from ..blender.meshes import read_values
from . import tags
from .digests import digest, plain

_CONSTRAINT_SETTINGS = (
    *("type", "enabled", "influence", "owner_space", "target_space", "subtarget", "use_offset"),
    *("use_x", "use_y", "use_z", "invert_x", "invert_y", "invert_z"),
)


def action_of(block: Any) -> Any:
    animation = getattr(block, "animation_data", None)
    return animation.action if animation else None


def drivers_of(block: Any) -> Iterable[Any]:
    animation = getattr(block, "animation_data", None)
    return animation.drivers if animation else ()


def animated_paths(block: Any) -> set[str]:
    keyed = action_curves(action_of(block)) if action_of(block) else ()
    return {curve.data_path for curve in (*drivers_of(block), *keyed)}


def held_values(block: Any, paths: Iterable[str]) -> list[object]:
    """The values at those of the paths that no key or driver sets."""
    animated = animated_paths(block)
    return [plain(block.path_resolve(path)) for path in paths if path not in animated]


def keys_digest(action: Any) -> str:
    points = ("co", "handle_left", "handle_right")
    return digest([_curve(curve, points) for curve in action_curves(action)])


def driver_description(curve: Any) -> tuple[object, ...]:
    """A driver and its curve, as plain data."""
    targets = [(variable.name, variable.targets[0]) for variable in curve.driver.variables]
    read = [(name, lasting_path(to.data_path), _is_artists(to.id)) for name, to in targets]
    return _curve(curve, ["co"]), [curve.driver.type, curve.driver.expression, read]


def constraints_digest(obj: Any) -> str:
    def described(constraint: Any) -> list[object]:
        names = (name for name in _CONSTRAINT_SETTINGS if hasattr(constraint, name))
        held = held_values(obj, map(constraint.path_from_id, names))
        return [held, _is_artists(getattr(constraint, "target", None))]

    return digest([described(constraint) for constraint in obj.constraints])


def _curve(curve: Any, point_names: Iterable[str]) -> list[object]:
    points = curve.keyframe_points
    arrays = [read_values(points, name, 2) for name in point_names]
    shape = digest(*arrays, read_values(points, "interpolation", 1, np.int32))
    address = lasting_path(curve.data_path), curve.array_index
    return [*address, curve.mute, curve.extrapolation, len(curve.modifiers), shape]


def _is_artists(target: Any) -> bool:
    """Not the target itself: deleting one of Glade's objects is no edit to what follows it."""
    return target is not None and tags.KEY not in target
