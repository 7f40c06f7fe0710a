"""Which clips play at each moment of a journey, how strongly, and at which of their frames."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from ....geometry.distances import simplified
from ....geometry.maths import Array, smoothstep
from ....recipe.routes import AIRBORNE
from .fliers import LAND, TAKE_OFF, Flier
from .journeys import Cue, Journey

# These run on, at their own pace. Any other is played a whole number of times in its cue.
CONTINUOUS = ("glide", "flap", "dive", "fly", "hover", "stand", "sit", "sleep")
# The clip that stands in for one that a model lacks.
STAND_INS = {
    **dict.fromkeys(("look", "roar", "sleep"), "sit"),
    **dict.fromkeys(("wave", "cast", "sit"), "stand"),
    **dict.fromkeys(("glide", "hover", "stand"), "flap"),
    "dive": "glide",
    "flap": "fly",
    "fly": "hover",
}
# Seconds over which one action gives way to another, and a change of posture does.
_BLEND, _SETTLING = 0.4, 1.1
_FLYING = ""


@dataclass(frozen=True)
class Part:
    """A clip's share in a journey, as rows of second and value.

    Its `influence` is over the parts before it. Its `progress` runs from 0 to 1 through the clip,
    and is None if the clip runs on.
    """

    clip: str
    influence: Array
    progress: Array | None


def parts_of(
    journey: Journey, flier: Flier, creature: str, clips: Mapping[str, float]
) -> list[Part]:
    """The parts for those of the named actions that there are `clips` of, given in seconds."""
    if not clips:
        return []
    cues = _unbroken(journey, flier, clips)
    edges = np.array([cue.end for cue in cues[:-1]])
    widths = np.array([_blend(*pair, flier) for pair in itertools.pairwise(cues)])
    around = (edges[:, None] + widths[:, None] * np.linspace(-0.5, 0.5, 7)).ravel()
    first, last = journey.first, journey.last + _SETTLING * (not journey.repeats)
    even = np.linspace(first, last, min(int(6 * (last - first)), 4000) + 2)
    seconds = np.unique(np.r_[even, around[(around > first) & (around < last)]].round(4))
    passed = smoothstep(-0.5, 0.5, (seconds - edges[:, None]) / widths[:, None])
    weights = -np.diff(passed, axis=0, prepend=1, append=0)
    in_flight = _flight_shares(journey, creature, np.clip(seconds, first, journey.last))
    shares: dict[str, Array] = {_clip_for(name, clips): 0 * seconds for name in in_flight}
    for cue, weight in zip(cues, weights, strict=True):
        for name, share in (in_flight if cue.action == _FLYING else {cue.action: 1}).items():
            clip = _clip_for(name, clips)
            shares[clip] = shares.get(clip, 0) + weight * share
    below, parts = np.zeros(len(seconds)), []
    for clip, share in shares.items():
        below = below + share
        if parts and share.max() < 1e-3:
            continue
        influence = _influence(share, below) if parts else np.ones(len(seconds))
        own = [cue for cue in cues if cue.action == clip]
        is_timed = own and clip not in CONTINUOUS
        progress = _progress(own, journey, clips[clip]) if is_timed else None
        parts.append(
            Part(clip, simplified(np.c_[100 * seconds, influence], 0.004) / (100, 1), progress)
        )
    return parts


def _influence(share: Array, below: Array) -> Array:
    """A part's share of itself and all `below`. While later parts hide those, it holds still."""
    shown = np.flatnonzero(below > 1e-6)
    nearest = shown[np.searchsorted((shown[1:] + shown[:-1]) / 2, np.arange(len(share)))]
    return share[nearest] / below[nearest]


def _clip_for(action: str, clips: Mapping[str, float]) -> str:
    for _ in STAND_INS:
        if action in clips:
            return action
        action = STAND_INS.get(action, action)
    return next(iter(clips))


def _flight_shares(journey: Journey, creature: str, seconds: Array) -> dict[str, Array]:
    effort, dive, haste = (
        journey.channels[name].at(seconds)[0].clip(0, 1) for name in ("effort", "dive", "haste")
    )
    if creature == "fairy":
        return {"hover": 1 - haste, "fly": haste}
    return {"glide": (1 - effort) * (1 - dive), "flap": effort * (1 - dive), "dive": dive}


def _unbroken(journey: Journey, flier: Flier, clips: Mapping[str, float]) -> list[Cue]:
    """Cues that follow one another with no gap, from long before the journey to long after."""
    cues = [Cue(_FLYING, -np.inf, np.inf)]
    for cue in journey.repeated_cues():
        if cue.action in AIRBORNE:
            continue
        # With no clip for it, the model flies until it touches the ground, and rests from then on.
        if cue.action == LAND and LAND not in clips:
            cue = Cue(flier.resting, cue.start + flier.landing[0], cue.end)
        elif cue.action == TAKE_OFF and TAKE_OFF not in clips:
            cue = Cue(flier.resting, cue.start, cue.end - flier.take_off[1])
        cues[-1] = replace(cues[-1], end=cue.start)
        cues += [cue, Cue(_FLYING, cue.end, np.inf)]
    cues = [cue for cue in cues if cue.end - cue.start > 1e-3]
    for at, beside, second in ((0, 1, journey.first - 1), (-1, -2, journey.last + 1)):
        if not journey.repeats and any(down < second < up for down, up in journey.landings):
            held = cues[beside].action
            cues[at] = replace(cues[at], action=held if held in CONTINUOUS else flier.resting)
    return cues


def _blend(before: Cue, after: Cue, flier: Flier) -> float:
    postures = {before.action, after.action} & {"sit", "sleep"} - {flier.resting}
    return min(_SETTLING if postures else _BLEND, *(c.end - c.start for c in (before, after)))


def _progress(cues: list[Cue], journey: Journey, length: float) -> Array:
    """Run through the clip in each cue, and go back to its start halfway to the next."""
    rows = []
    for cue, following in zip(cues, [*cues[1:], None], strict=True):
        count = max(round((cue.end - cue.start) / length), 1) if cue.is_stop else 1
        marks = np.linspace(cue.start, cue.end, count + 1)
        rows.append((cue.start + 0.003, 0))
        for mark in [*marks[1:-1], *([(cue.end + following.start) / 2] if following else [])]:
            rows += [(cue.end - 0.003, 1)] * int(mark > cue.end) + [
                (mark - 0.001, 1),
                (mark + 0.001, 0),
            ]
        rows += [(cue.end, 1)] * (not following)
    seconds, values = np.array(sorted(rows)).T
    ends = np.array([journey.first, journey.last])
    kept = np.unique(np.r_[ends, seconds[(seconds > ends[0]) & (seconds < ends[1])]])
    return np.c_[kept, np.interp(kept, seconds, values)]
