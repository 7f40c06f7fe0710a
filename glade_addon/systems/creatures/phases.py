"""Plays one of the artist's actions in each phase of a creature's schedule, as NLA tracks."""

from collections.abc import Mapping, Sequence

import numpy as np
from bpy.types import Action, FCurve, NlaStrip, NlaTrack, Object

from ...blender.compat import action_slot_name, restore_action, suit_strip
from ...blender.typed import present
from ...geometry.digests import digest
from ...geometry.maths import Array
from ...rebuild.digests import plain
from ...rebuild.drivers import LINEAR

# On a mount: actions by phase, the action that the model had, and the names of Glade's tracks.
_ACTIONS, _HELD, _TRACKS = "glade_actions", "glade_held_action", "glade_tracks"
# Also on a mount: a digest of those tracks. Once it differs, they are the artist's.
_LEFT = "glade_tracks_left"
BLEND_FRAMES = 10
_ALWAYS = 500_000
_STRIP_SETTINGS = (
    *("name", "mute", "frame_start", "frame_end", "blend_type", "extrapolation", "use_reverse"),
    *("blend_in", "blend_out", "use_animated_influence", "use_animated_time"),
)


def take_over(mount: Object, owner: Object, actions: Mapping[str, Action]) -> None:
    if actions:
        animation = owner.animation_data_create()
        mount[_ACTIONS] = dict(actions)
        mount[_HELD] = {"action": animation.action, "slot": action_slot_name(animation)}
        # The model's own action would play over every track.
        animation.action = None


def give_back(mount: Object, owner: Object) -> None:
    if _HELD in mount and owner.animation_data:
        _remove_tracks(mount, owner)
        restore_action(owner.animation_data, mount[_HELD]["action"], mount[_HELD]["slot"])


def play(mount: Object, owner: Object, starts: Mapping[str, float], loop: float | None) -> None:
    """Lay the NLA tracks that play each phase's action.

    `starts` holds each phase's first frame. They repeat every `loop` frames, if it is given.

    A phase without an action goes on with the one before it.
    """
    actions = {name: a for name, a in mount.get(_ACTIONS, {}).items() if a and name in starts}
    if not actions or mount.get(_LEFT) not in (None, _tracks_digest(mount, owner)):
        return
    _remove_tracks(mount, owner)
    order = sorted(actions, key=lambda name: starts[name])
    switches = np.array([starts[name] for name in order])
    end = 1 + loop if loop else switches[-1] + BLEND_FRAMES
    frames = np.linspace(1, end, max(int(end) // 2, 2))
    blurred = frames[:, None] + np.linspace(-0.5, 0.5, 11) * BLEND_FRAMES
    playing = np.searchsorted(switches, (blurred - 1) % loop + 1 if loop else blurred, "right") - 1
    playing = playing % len(order) if loop else np.maximum(playing, 0)
    below, names = np.zeros(len(frames)), []
    for index, name in enumerate(order):
        share = (playing == index).mean(axis=1)
        below += share
        track = owner.animation_data_create().nla_tracks.new()
        track.name = f"Glade {name}"
        names.append(track.name)
        # Each track replaces those under it, so its influence is its share of all so far.
        _lay(track, actions[name], frames, share / np.maximum(below, 1e-6), loop)
    mount[_TRACKS] = names
    mount[_LEFT] = _tracks_digest(mount, owner)


def _lay(
    track: NlaTrack, action: Action, frames: Array, influence: Array, loop: float | None
) -> None:
    first, last = action.frame_range
    strip = track.strips.new(action.name, -_ALWAYS, action)
    suit_strip(strip)
    strip.frame_end, strip.extrapolation = _ALWAYS, "HOLD"
    strip.use_animated_influence = strip.use_animated_time = True
    length = max(last - first, 1)
    period = loop / max(round(loop / length), 1) if loop else length
    _key(present(strip.fcurves.find("influence")), frames, influence, repeats=bool(loop))
    _key(present(strip.fcurves.find("strip_time")), [1, 1 + period], [first, last], repeats=True)


def _key(
    curve: FCurve, frames: Sequence[float] | Array, values: Sequence[float] | Array, repeats: bool
) -> None:
    curve.keyframe_points.clear()
    curve.keyframe_points.add(len(frames))
    curve.keyframe_points.foreach_set("co", np.c_[frames, values].astype(np.float32).ravel())
    curve.keyframe_points.foreach_set("interpolation", [LINEAR] * len(frames))
    if repeats:
        curve.modifiers.new("CYCLES")
    curve.update()


def _tracks(mount: Object, owner: Object) -> list[NlaTrack]:
    tracks = owner.animation_data.nla_tracks if owner.animation_data else ()
    return [track for track in tracks if track.name in mount.get(_TRACKS, ())]


def _tracks_digest(mount: Object, owner: Object) -> str:
    def described(strip: NlaStrip) -> list[object]:
        settings = [getattr(strip, name) for name in _STRIP_SETTINGS]
        keys = [[point.co for point in curve.keyframe_points] for curve in strip.fcurves]
        return [strip.action in mount[_ACTIONS].values(), settings, keys, len(strip.modifiers)]

    tracks = _tracks(mount, owner)
    return digest(plain([[t.mute, t.is_solo, [*map(described, t.strips)]] for t in tracks]))


def _remove_tracks(mount: Object, owner: Object) -> None:
    for track in _tracks(mount, owner):
        present(owner.animation_data).nla_tracks.remove(track)
