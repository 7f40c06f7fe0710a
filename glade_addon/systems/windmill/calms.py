"""How long the wind has blown, where it is keyed down to nothing and the sails must coast."""

import numpy as np
from bpy.types import Object

from ...blender.isolation import enabled, isolated
from ...blender.keys import keyed_curves, played_strips
from ...geometry.maths import Array
from ...rebuild.animation_digests import played_keys
from ...rebuild.reads import fact
from ...rebuild.root import live_path, live_property
from ..build import Build
from ..timeline.clock import fps_of

_STRENGTH, _PATH = live_property("wind.strength"), live_path("wind.strength")
# Seconds in which the sails come to rest, or get up to speed.
_COASTING = 1.5
# The table has at most so many rows, and runs on for so many frames past each end.
_MOST_ROWS, _FAR = 2000, 10_000


def _calm_span(build: Build) -> tuple[float, float] | None:
    """The frames that the scene and the wind's keys span, or None if no key is a calm."""
    curves = [c for c in keyed_curves(build.root) if c.data_path == _PATH and not c.mute]
    if all(key.co.y > 0 for curve in curves for key in curve.keyframe_points):
        return None
    ends = [end for curve in curves for end in curve.range()[:]]
    for span in (build.scene, *played_strips(build.root)):
        ends += [span.frame_start, span.frame_end]
    return min(ends), max(ends)


def _calm_digest(build: Build) -> object:
    return (span := _calm_span(build)) and (span, fps_of(build), played_keys(build.root, _PATH))


@fact(compared_by=_calm_digest)
def windy_frames(build: Build) -> Array | None:
    """Rows of a frame, and of how many frames of wind there have been since frame 1.

    None unless the wind is keyed down to nothing, where the sails would jump to their start.
    """
    if not (span := _calm_span(build)):
        return None
    (first, last), coasting = span, _COASTING * fps_of(build)
    frames = np.linspace(first, last + coasting, min(int(last - first + coasting), _MOST_ROWS))
    step = frames[1] - frames[0]
    blows = (_strengths(build.root, frames) > 0).astype(float)
    lag = int(coasting / step)
    pace = np.convolve(np.pad(blows, (lag, 0), "edge"), np.ones(lag + 1) / (lag + 1), "valid")
    windy = np.cumsum(pace) * step
    frames = np.r_[first - _FAR, frames, frames[-1] + _FAR]
    windy = np.r_[windy[0] - pace[0] * _FAR, windy, windy[-1] + pace[-1] * _FAR]
    return np.c_[frames, windy - np.interp(1, frames, windy)]


def _strengths(root: Object, frames: Array) -> Array:
    """The wind's strength on these frames. Blender plays it, since strips may shift and blend."""
    found = []
    with enabled([root]) as (shown,), isolated([shown]) as apart:
        for frame in frames.tolist():
            apart.frame_set(int(frame // 1), subframe=frame % 1)
            found.append(shown.evaluated_get(apart.view_layers[0].depsgraph)[_STRENGTH])
    return np.array(found)
