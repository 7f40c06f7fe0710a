"""Finds what keyframes, NLA strips and drivers act on."""

from collections.abc import Iterable, Iterator
from typing import Any

from bpy.types import ID, FCurve, Object

from ...blender.compat import action_curves

_RENDER_VISIBILITY = {"hide_render", "visible_camera"}


def keyed_curves(block: ID) -> list[FCurve]:
    """Those of its action and of its NLA strips."""
    animation: Any = getattr(block, "animation_data", None)
    if not animation:
        return []
    strips = _strips(s for track in animation.nla_tracks if not track.mute for s in track.strips)
    actions = filter(None, [animation.action, *(strip.action for strip in strips)])
    return [curve for action in actions for curve in action_curves(action)]


def animated_paths(block: ID) -> set[str]:
    """The data paths that are keyed or driven."""
    animation: Any = getattr(block, "animation_data", None)
    curves = [*keyed_curves(block), *animation.drivers] if animation else []
    return {curve.data_path for curve in curves if not curve.mute}


def has_keyed_visibility(obj: Object) -> bool:
    return bool(obj.animation_data and animated_paths(obj) & _RENDER_VISIBILITY)


def hold(obj: Object, **values: bool) -> None:
    """Set properties of a scratch object, whatever its keys and drivers say."""
    animated = animated_paths(obj)
    for path, value in values.items():
        setattr(obj, path, value)
        if path in animated:
            # A driver overrides the action, which is the artist's and cannot be changed.
            obj.driver_remove(path)
            curve: Any = obj.driver_add(path)
            curve.driver.expression = str(int(value))


def _strips(strips: Iterable[Any]) -> Iterator[Any]:
    for strip in strips:
        if not strip.mute:
            yield strip
            yield from _strips(strip.strips)
