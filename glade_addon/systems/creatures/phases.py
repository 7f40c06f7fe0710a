"""Plays the artist's actions on their own model, by a schedule's phases or along a route."""

from collections.abc import Mapping, Sequence

import numpy as np
from bpy.types import Action, Object

from ...blender.compat import action_slot_name, restore_action
from ...blender.tracks import Track, named_tracks, push_down, replace_tracks
from ...rebuild import tags
from ...rebuild.animation_digests import tracks_digest

# On a mount: actions by the name of a phase or of a named action, and the one that the model had.
_ACTIONS, _HELD = "glade_actions", "glade_held_action"
# Also on a mount: a digest of Glade's tracks. Once it differs, they are the artist's.
_LEFT = "glade_tracks_left"
BLEND_FRAMES = 10


def take_over(mount: Object, owner: Object, actions: Mapping[str, Action]) -> None:
    if actions:
        animation = owner.animation_data_create()
        mount[_ACTIONS] = dict(actions)
        mount[_HELD] = {"action": animation.action, "slot": action_slot_name(animation)}
        # The model's own action would play over every track.
        animation.action = None


def give_back(mount: Object, owner: Object) -> None:
    if _HELD in mount and owner.animation_data:
        replace_tracks(owner, mount.get(tags.TRACKS, ()), [])
        if held := mount[_HELD]["action"]:
            if owner.animation_data.action not in (None, held):  # It was keyed on the mount.
                push_down(owner)
            restore_action(owner.animation_data, held, mount[_HELD]["slot"])


def given_actions(mount: Object) -> dict[str, Action]:
    return {name: action for name, action in mount.get(_ACTIONS, {}).items() if action}


def play(mount: Object, owner: Object, starts: Mapping[str, float], loop: float | None) -> None:
    """Lay the NLA tracks that play each phase's action.

    `starts` holds each phase's first frame. They repeat every `loop` frames, if it is given.

    A phase without an action goes on with the one before it.
    """
    actions = {name: action for name, action in given_actions(mount).items() if name in starts}
    if not actions:
        lay(mount, owner, [])
        return
    order = sorted(actions, key=lambda name: starts[name])
    switches = np.array([starts[name] for name in order])
    end = 1 + loop if loop else switches[-1] + BLEND_FRAMES
    frames = np.linspace(1, end, max(int(end) // 2, 2))
    blurred = frames[:, None] + np.linspace(-0.5, 0.5, 11) * BLEND_FRAMES
    playing = np.searchsorted(switches, (blurred - 1) % loop + 1 if loop else blurred, "right") - 1
    playing = playing % len(order) if loop else np.maximum(playing, 0)
    below, tracks = np.zeros(len(frames)), []
    for index, name in enumerate(order):
        share = (playing == index).mean(axis=1)
        below += share
        # Each track replaces those under it, so its influence is its share of all so far.
        influence = np.c_[frames, share / np.maximum(below, 1e-6)]
        first, last = actions[name].frame_range
        length = max(last - first, 1)
        period = loop / max(round(loop / length), 1) if loop else length
        time = np.array([(1, first), (1 + period, last)])
        tracks.append(Track(f"Glade {name}", actions[name], influence, bool(loop), time, True))
    lay(mount, owner, tracks)


def lay(mount: Object, owner: Object, tracks: Sequence[Track]) -> None:
    """Replace Glade's tracks on the artist's model, unless the artist has changed them."""
    if _ACTIONS in mount and mount.get(_LEFT) in (None, _digest(mount, owner)):
        mount[tags.TRACKS] = replace_tracks(owner, mount.get(tags.TRACKS, ()), tracks)
        mount[_LEFT] = _digest(mount, owner)


def _digest(mount: Object, owner: Object) -> str:
    return tracks_digest(named_tracks(owner, mount.get(tags.TRACKS, ())), mount[_ACTIONS].values())
