"""What is animated on a block, and digests of its keys, drivers and constraints."""

from collections.abc import Container, Iterable

import numpy as np
from bpy.types import ID, Action, Constraint, FCurve, NlaStrip, NlaTrack, Object

from ..blender.compat import action_curves, lasting_path
from ..blender.keys import played_strips
from ..blender.meshes import read_values
from ..blender.typed import animation_of, present
from ..geometry.digests import digest
from . import tags
from .digests import plain

_CONSTRAINT_SETTINGS = (
    *("type", "enabled", "influence", "owner_space", "target_space", "subtarget", "use_offset"),
    *("use_x", "use_y", "use_z", "invert_x", "invert_y", "invert_z"),
)
_STRIP_SETTINGS = (
    *("name", "mute", "frame_start", "frame_end", "blend_type", "extrapolation", "use_reverse"),
    *("blend_in", "blend_out", "use_animated_influence", "use_animated_time"),
)
_STRIP_TIMING = (
    "frame_start",
    "frame_end",
    "action_frame_start",
    "repeat",
    "use_reverse",
    "blend_type",
)
_OF_BONES = (
    *("type", "map_to"),
    *(f"to_min_{axis}{kind}" for axis in "xyz" for kind in ("", "_rot", "_scale")),
)


def action_of(block: ID) -> Action | None:
    animation = animation_of(block)
    return animation.action if animation else None


def drivers_of(block: ID) -> Iterable[FCurve]:
    animation = animation_of(block)
    return animation.drivers if animation else ()


def directly_animated(block: ID) -> set[str]:
    """As `animated_paths`, but with muted curves and without NLA strips, as saved digests are."""
    keyed = action_curves(action) if (action := action_of(block)) else ()
    return {curve.data_path for curve in (*drivers_of(block), *keyed)}


def held_values(block: ID, paths: Iterable[str]) -> list[object]:
    """The values at those of the paths that no key or driver sets."""
    animated = directly_animated(block)
    return [plain(block.path_resolve(path)) for path in paths if path not in animated]


def keys_digest(action: Action, path: str = "") -> str:
    """A digest of an action's curves, or of those whose data path starts with `path`."""
    curves = (curve for curve in action_curves(action) if curve.data_path.startswith(path))
    return digest([_curve(curve, ("co", "handle_left", "handle_right")) for curve in curves])


def played_keys(block: ID, path: str = "") -> object:
    """A block's keys: of its active action, and of the artist's actions in its NLA strips."""
    action = action_of(block)
    return [action and keys_digest(action, path)] + [
        [keys_digest(strip.action, path), plain([getattr(strip, name) for name in _STRIP_TIMING])]
        for strip in played_strips(block)
        if strip.action and tags.ID not in strip.action
    ]


def tracks_digest(tracks: Iterable[NlaTrack], actions: Container[Action | None]) -> str:
    """A digest of NLA tracks, and of whether each strip still plays one of the `actions`."""

    def described(strip: NlaStrip) -> list[object]:
        settings = [getattr(strip, name) for name in _STRIP_SETTINGS]
        keys = [[point.co for point in curve.keyframe_points] for curve in strip.fcurves]
        return [strip.action in actions, settings, keys, len(strip.modifiers)]

    return digest(plain([[t.mute, t.is_solo, [*map(described, t.strips)]] for t in tracks]))


def driver_description(curve: FCurve) -> tuple[object, ...]:
    """A driver and its curve, as plain data."""
    driver = present(curve.driver)
    targets = [(variable.name, variable.targets[0]) for variable in driver.variables]
    read = [(name, lasting_path(to.data_path), _is_artists(to.id)) for name, to in targets]
    return _curve(curve, ["co"]), [driver.type, driver.expression, read]


def constraints_digest(obj: Object) -> str:
    def described(constraint: Constraint) -> list[object]:
        names = (name for name in _CONSTRAINT_SETTINGS if hasattr(constraint, name))
        held = held_values(obj, map(constraint.path_from_id, names))
        return [held, _is_artists(getattr(constraint, "target", None))]

    return digest([described(constraint) for constraint in obj.constraints])


def bone_constraints_digest(rig: Object) -> str:
    def described(constraint: Constraint) -> list[object]:
        path = constraint.path_from_id()
        held = [getattr(constraint, n, None) for n in _OF_BONES if f"{path}.{n}" not in animated]
        return [constraint.name, _is_artists(getattr(constraint, "target", None)), held]

    animated, bones = directly_animated(rig), (b for b in present(rig.pose).bones if b.constraints)
    return digest([[bone.name, *map(described, bone.constraints)] for bone in bones])


def _curve(curve: FCurve, point_names: Iterable[str]) -> list[object]:
    points = curve.keyframe_points
    arrays = [read_values(points, name, 2) for name in point_names]
    shape = digest(*arrays, read_values(points, "interpolation", 1, np.int32))
    address = lasting_path(curve.data_path), curve.array_index
    return [*address, curve.mute, curve.extrapolation, len(curve.modifiers), shape]


def _is_artists(target: ID | None) -> bool:
    """Whether a target is the artist's.

    Digests hold this, and not the target, so that deleting one of Glade's objects is no edit to
    what follows it.
    """
    return target is not None and tags.KEY not in target
