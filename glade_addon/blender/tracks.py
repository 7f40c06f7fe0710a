"""NLA tracks that each play one action without end, by keys on its influence and its time."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bpy.types import Action, FCurve, NlaTrack, Object

from ..geometry.maths import Array
from .compat import action_slot_name, restore_action, suit_strip
from .keys import set_linear_keys
from .typed import present

_ALWAYS = 500_000


@dataclass(frozen=True)
class Track:
    """`influence` and `time` have rows of frame and value. Each may repeat for ever."""

    name: str
    action: Action
    influence: Array
    influence_repeats: bool
    time: Array
    time_repeats: bool


def named_tracks(owner: Object, names: Iterable[str]) -> list[NlaTrack]:
    wanted = set(names)
    tracks = owner.animation_data.nla_tracks if owner.animation_data else ()
    return [track for track in tracks if track.name in wanted]


def replace_tracks(owner: Object, old: Iterable[str], tracks: Sequence[Track]) -> list[str]:
    """Put tracks where the `old` ones were, under any of the artist's. Return their names."""
    going, names = named_tracks(owner, old), []
    if not (going or tracks):
        return []
    animation = owner.animation_data_create()
    animation.use_tweak_mode = False
    below, made = going[-1] if going else None, []
    for track in tracks:
        below = animation.nla_tracks.new(prev=below)
        _lay(below, track)
        made.append(below)
    for track in going:
        animation.nla_tracks.remove(track)
    for each, track in zip(made, tracks, strict=True):
        each.name = each.strips[0].name = track.name
        names.append(each.name)
    return names


def push_down(owner: Object) -> str:
    """Move the active action to a new track, where it plays on. Return the track's name."""
    animation = present(owner.animation_data)
    action, slot = present(animation.action), action_slot_name(animation)
    animation.use_tweak_mode = False
    track = animation.nla_tracks.new()
    strip = track.strips.new(action.name, int(action.frame_range[0]), action)
    track.name, strip.blend_type = action.name, animation.action_blend_type
    suit_strip(strip, slot)
    animation.action = None
    return track.name


def pull_up(owner: Object, name: str) -> None:
    """Undo `push_down`, unless there is an active action, or the track has gained strips."""
    for track in named_tracks(owner, [name])[-1:]:
        animation = present(owner.animation_data)
        if len(track.strips) == 1 and not (animation.action or track.mute):
            restore_action(animation, track.strips[0].action, action_slot_name(track.strips[0]))
            animation.nla_tracks.remove(track)


def _lay(made: NlaTrack, track: Track) -> None:
    strip = made.strips.new(track.name, -_ALWAYS, track.action)
    suit_strip(strip)
    strip.frame_end, strip.extrapolation = _ALWAYS, "HOLD"
    strip.use_animated_influence = strip.use_animated_time = True
    _key(present(strip.fcurves.find("influence")), track.influence, track.influence_repeats)
    _key(present(strip.fcurves.find("strip_time")), track.time, track.time_repeats)


def _key(curve: FCurve, rows: Array, repeats: bool) -> None:
    if repeats:
        curve.modifiers.new("CYCLES")
    set_linear_keys(curve, rows)
