"""The parts of a fence or a wall that stand, between its ends, corners, gateways and banks."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ...geometry.maths import Array
from ...geometry.tracks import Track, runs_of
from ...place.cells import hashed
from ...place.crossings import NONE, Crossing
from ...place.footprints import Course, Footprint
from ...place.ground import Ground
from .gateways import STEP, is_stopped, track_of

# A bend of more radians than this, at one point, is a corner.
_CORNER = 0.6
# The most that a fence climbs in a metre.
_STEEPEST = 1.7
# Metres. A shorter piece is left out, and corners that are closer count as one.
_SHORTEST = 0.35


@dataclass(frozen=True)
class Leg:
    """A piece with no corner. `track` has rows of x, y, half the width, and the ground's height.

    Its post or pier at an end is its own, unless it is a gate's or the next leg's. `key` seeds it.
    """

    track: Track
    owns_ends: tuple[bool, bool]
    key: int

    @property
    def own_ends(self) -> Array:
        """The distances along the leg of the ends that it must finish."""
        return np.array([0, self.track.length])[list(self.owns_ends)]


def post_half(bound: Footprint, half: Array) -> Array:
    """Half the width of a gate's post or pier, in a fence or a wall of this half width."""
    if bound.kind == "wall":
        return half + 0.06
    return 0.1 + 0 * half if bound.settings.style == "hedge" else 1.25 * half


def legs_of(bound: Footprint, ground: Ground, gates: Sequence[Crossing], key: int) -> list[Leg]:
    assert isinstance(bound.shape, Course)
    legs = []
    for line in range(len(bound.shape.lines)):
        track = track_of(bound, line)
        openings = [gate for gate in gates if gate.stretch.line == line]
        for start, end, owns in _spans(bound, track, ground, openings):
            rows = track.at(np.linspace(start, end, int((end - start) / 0.25) + 2))
            rows = np.c_[rows, ground.seat(rows[:, :2])[:, 2]]
            if Track(rows).length > 0.01:
                legs.append(Leg(Track(rows), owns, int(hashed(key, line, round(start))[0]) // 2))
    return legs


def _spans(
    bound: Footprint, track: Track, ground: Ground, gates: Sequence[Crossing]
) -> list[tuple[float, float, tuple[bool, bool]]]:
    """Each leg's start and end along the track, and which of the two it owns."""
    # A leg ends in the middle of a gate's post, or where that would be.
    gaps = np.array([(gate.stretch.start, gate.stretch.end) for gate in gates]).reshape(-1, 2)
    gaps += post_half(bound, track.at(gaps)[..., 2]) * (-1, 1)
    posts = gaps[np.array([gate.style != NONE for gate in gates], bool)].ravel()
    corners, laps = _corners(track), track.length * np.arange(-2, 3) * track.is_loop
    gaps = (gaps + laps[:, None, None]).reshape(-1, 2)
    posts, corners = ((each + laps[:, None]).ravel() for each in (posts, corners))

    along = np.r_[track.steps(STEP), gaps.ravel()]
    along = np.unique(along[(along >= 0) & (along <= track.length)])
    rows = track.at(along)
    heights = ground.seat(rows[:, :2])[:, 2]
    climbs = np.interp(along + 0.2, along, heights) - np.interp(along - 0.2, along, heights)
    stands = ~is_stopped(bound, ground, rows) & (np.abs(climbs) < 0.4 * _STEEPEST)
    stands &= ~((along[:, None] > gaps[:, 0]) & (along[:, None] < gaps[:, 1])).any(axis=1)

    runs = along[runs_of(stands)].tolist()
    is_whole = track.is_loop and stands.all()
    if is_whole and len(corners):
        runs = [[corners[0], corners[0] + track.length]]
    elif track.is_loop and stands[0] and stands[-1] and not is_whole:
        runs = [*runs[1:-1], [runs[-1][0], runs[0][1] + track.length]]

    spans = []
    for start, end in runs:
        if end - start < min(_SHORTEST, track.length - 1e-6):
            continue
        inner = np.unique(corners[(corners > start + _SHORTEST) & (corners < end - _SHORTEST)])
        is_free = [not (np.abs(posts - each) < 1e-6).any() for each in (start, end)]
        for first, last in pairwise([start, *inner, end]):
            owns = first != start or is_free[0], last == end and is_free[1] and not is_whole
            spans.append((first, last, owns))
    return spans


def _corners(track: Track) -> Array:
    chords = np.diff(track.rows[:, :2], axis=0) @ (1, 1j)
    is_corner = np.abs(np.angle(chords * np.roll(chords, 1).conj())) > _CORNER
    is_corner[0] &= track.is_loop
    corners = track.lengths[:-1][is_corner]
    return corners[np.diff(corners, prepend=-np.inf) > _SHORTEST]
