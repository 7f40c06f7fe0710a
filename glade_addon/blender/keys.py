"""Finds what keyframes, NLA strips and drivers act on, and writes keys."""

from collections.abc import Iterable, Iterator

import numpy as np
from bpy.types import ID, Action, FCurve, NlaStrip

from ..geometry.maths import Array
from .compat import action_curves
from .typed import animation_of

_LINEAR = 1


def played_strips(block: ID) -> list[NlaStrip]:
    """A block's NLA strips, less those that are muted."""
    animation = animation_of(block)
    tracks = animation.nla_tracks if animation else ()
    return [*_strips(strip for track in tracks if not track.mute for strip in track.strips)]


def played_actions(block: ID) -> list[Action]:
    """A block's active action, and then those of its NLA strips."""
    if not (animation := animation_of(block)):
        return []
    return [*filter(None, [animation.action, *(strip.action for strip in played_strips(block))])]


def keyed_curves(block: ID) -> list[FCurve]:
    return [curve for action in played_actions(block) for curve in action_curves(action)]


def animated_paths(block: ID) -> set[str]:
    """The data paths that are keyed or driven."""
    animation = animation_of(block)
    curves = [*keyed_curves(block), *animation.drivers] if animation else []
    return {curve.data_path for curve in curves if not curve.mute}


def set_linear_keys(curve: FCurve, rows: Array) -> None:
    """Replace a curve's keys by rows of frame and value, with straight lines between them."""
    curve.keyframe_points.clear()
    curve.keyframe_points.add(len(rows))
    curve.keyframe_points.foreach_set("co", rows.astype(np.float32).ravel())
    curve.keyframe_points.foreach_set("interpolation", [_LINEAR] * len(rows))
    curve.update()


def _strips(strips: Iterable[NlaStrip]) -> Iterator[NlaStrip]:
    for strip in strips:
        if not strip.mute:
            yield strip
            yield from _strips(strip.strips)
