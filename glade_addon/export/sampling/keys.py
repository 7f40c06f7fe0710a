"""Finds what keyframes, NLA strips and drivers act on."""

from collections.abc import Iterable, Iterator
from typing import cast

from bpy.types import ID, FCurve, NlaStrip, Object

from ...blender.compat import action_curves
from ...blender.typed import animation_of, present

_RENDER_VISIBILITY = {"hide_render", "visible_camera"}


def keyed_curves(block: ID) -> list[FCurve]:
    """The curves of a block's action and of its NLA strips."""
    animation = animation_of(block)
    if not animation:
        return []
    strips = _strips(s for track in animation.nla_tracks if not track.mute for s in track.strips)
    actions = filter(None, [animation.action, *(strip.action for strip in strips)])
    return [curve for action in actions for curve in action_curves(action)]


def animated_paths(block: ID) -> set[str]:
    """The data paths that are keyed or driven."""
    animation = animation_of(block)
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
            curve = cast(FCurve, obj.driver_add(path))
            present(curve.driver).expression = str(int(value))


def _strips(strips: Iterable[NlaStrip]) -> Iterator[NlaStrip]:
    for strip in strips:
        if not strip.mute:
            yield strip
            yield from _strips(strip.strips)
