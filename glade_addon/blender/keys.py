"""Finds what keyframes, NLA strips and drivers act on."""

from collections.abc import Iterable, Iterator

from bpy.types import ID, FCurve, NlaStrip

from .compat import action_curves
from .typed import animation_of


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


def _strips(strips: Iterable[NlaStrip]) -> Iterator[NlaStrip]:
    for strip in strips:
        if not strip.mute:
            yield strip
            yield from _strips(strip.strips)
