"""Times the stop Enter: the door opens, she flies in, it shuts, and only then is she gone."""

from collections.abc import Sequence

import numpy as np

from ....geometry.keys import Keys, eased
from ....geometry.maths import Array, distance
from .doorsteps import DEPTH, Door
from .fliers import ENTER, Flier
from .journeys import Cue, Journey

# The share of her size that she has once she is gone.
_GONE = 0.02
# The most reach with which she passes a door of size 1. A larger fairy shrinks to that outside.
_PASSING = 0.38
# Seconds in which a door opens, and the most that she can take from the sill to her place.
_OPENING, _CROSSING = 0.9, 30.0


def door_of(journey: Journey, cue: Cue, doors: Sequence[Door]) -> Door | None:
    """The door that she has gone in at, during one of the journey's cues."""
    place = _places(journey, np.array([(cue.start + cue.end) / 2]))[0]
    return next((door for door in doors if cue.action == ENTER and door.holds(place)), None)


def entrances(journey: Journey, flier: Flier, doors: Sequence[Door]) -> dict[str, Keys]:
    """The keys of a course's `presence`, `door` and `indoors`."""
    ends = np.array([journey.first, journey.last])
    gone, opened, indoors = [], [], []
    for cue in (each for each in journey.repeated_cues() if each.action == ENTER):
        door, pace = door_of(journey, cue, doors), min((cue.end - cue.start) / 2.01, 1)
        # Unless the route repeats, she may be gone from its start, or until its end.
        is_passed = journey.repeats | (np.abs((cue.start, cue.end) - ends) > 1e-6)
        sides = [*zip((cue.start, cue.end), (1, -1), is_passed.tolist(), strict=True)]
        shrinking = np.array([0.8, 1] if door else [0, 1]) * pace
        gone.append(_spell([at + way * shrinking if passes else None for at, way, passes in sides]))
        if not door:
            continue
        turning, nearing = [], []
        for at, way, passes in sides:
            sill = at - way * _crossing(journey, door, at, -way)
            swung = np.array([sill - way * _OPENING, sill, at, at + way * 0.8 * pace])
            turning.append(swung[[0, 2]] if passes else None)
            nearing.append(swung[:2] if passes else None)
            opened += [_spell([*np.sort(swung).reshape(2, 2)])] * passes
        indoors.append(_spell(turning))
        seconds, values = _spell(nearing)
        gone.append((seconds, values * max(1 - _PASSING * door.size / flier.reach, 0)))
    share = _highest(gone, ends)
    return {
        "presence": eased(share.seconds, 1 - (1 - _GONE) * share.values),
        "door": _highest(opened, ends),
        "indoors": _highest(indoors, ends),
    }


def _places(journey: Journey, seconds: Array) -> Array:
    if journey.repeats:
        seconds = journey.first + (seconds - journey.first) % journey.lap
    return journey.places_at(seconds.clip(journey.first, journey.last))


def _crossing(journey: Journey, door: Door, second: float, way: int) -> float:
    """The seconds before (-1) or after (1) a moment indoors at which she is on the doorstep."""
    later = np.arange(0.1, _CROSSING, 0.05)
    places = _places(journey, second + way * np.r_[0, later])[:, :2]
    return float(later[np.argmax(distance(places[1:], places[0]) > (DEPTH + 0.2) * door.size)])


def _spell(spans: Sequence[Array | None]) -> tuple[Array, Array]:
    """Seconds and values that rise to 1 in one span and fall in another. Either may be missing."""
    rise, fall = (
        np.array([far, 2 * far]) if span is None else span
        for span, far in zip(spans, (-1e7, 1e7), strict=True)
    )
    return np.sort(np.r_[rise, fall]), np.array([0, 1, 1, 0])


def _highest(spells: Sequence[tuple[Array, Array]], ends: Array) -> Keys:
    seconds = np.unique(np.concatenate([ends, *(at for at, _ in spells)]).clip(*ends).round(5))
    return eased(seconds, np.max([0 * seconds, *(np.interp(seconds, *s) for s in spells)], axis=0))
