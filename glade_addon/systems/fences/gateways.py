"""Where a path passes through a fence or a wall."""

import numpy as np

from ...geometry.maths import Array
from ...geometry.tracks import Track, left_of, runs_of
from ...place.crossings import Stretch, crossing_rule
from ...place.footprints import Course, Footprint, distance_to
from ...place.ground import Ground
from ...place.kinds import STRUCTURE, WATER, mask_of

STYLES = {"gate": "A wooden gate that stands ajar", "arch": "An arch of timber, leaves or stone"}
# Metres between the points that are tested, and between a path's edge and a gate's post.
STEP, MARGIN = 0.1, 0.1
# A hedge is this many times as wide as a fence's posts.
HEDGE_WIDTH = 6
# Metres by which a line is carried on past its ends, for a gate at its very end.
_BEYOND = 12.0
# A path that runs along a fence gets a gap of at most so many times its own width.
_WIDEST = 6


def track_of(bound: Footprint, line: int) -> Track:
    """A line of a fence or a wall, with rows of x, y and half its true width."""
    assert isinstance(bound.shape, Course)
    is_hedge = bound.kind == "fence" and bound.settings.style == "hedge"
    rows = bound.shape.lines[line] * (1, 1, HEDGE_WIDTH if is_hedge else 1)
    return Track(np.maximum(rows, (-np.inf, -np.inf, 0.02)))


def carried_on(track: Track, along: Array) -> Array:
    """A track's rows, also straight on past the ends of one that is no loop."""
    rows = track.at(along)
    if not track.is_loop:
        within = along.clip(0, track.length)
        rows[:, :2] += track.heading(within) * (along - within)[:, None]
    return rows


def is_stopped(bound: Footprint, ground: Ground, rows: Array) -> Array:
    """Whether water, or a structure of another kind, is in the way at each row of a track."""
    near = [each for each in ground.neighbours(bound) if each.kind != bound.kind]
    water, built = (
        distance_to([each for each in near if mask_of(each) == mask], rows[:, :2])
        for mask in (WATER, STRUCTURE)
    )
    return (water < 0.15 + rows[:, 2]) | (built < 0)


@crossing_rule("gate", ("fence", "wall"), ("path",), STYLES)
def find_gateways(bound: Footprint, path: Footprint | None, ground: Ground) -> list[Stretch]:
    """Find where paths pass through a fence or a wall.

    Paths that pass at one place share a gateway, which counts as that of the lowest id.
    """
    assert path
    assert isinstance(bound.shape, Course)
    paths = sorted((p for p in ground.neighbours(bound) if p.kind == path.kind), key=lambda p: p.id)
    found = []
    for line in range(len(bound.shape.lines)):
        track = track_of(bound, line)
        beyond = 0 if track.is_loop else _BEYOND
        along = np.arange(-beyond, track.length + beyond, STEP)
        rows = carried_on(track, along)
        if not _is_covered([path], track, along, rows).any():
            continue
        is_covered = _is_covered(paths, track, along, rows)
        # Round a loop, count from a place that is in no gateway.
        shift = int(is_covered.argmin()) if track.is_loop else 0
        along = np.r_[along[shift:], along[:shift] + track.length]
        for first, last in runs_of(np.roll(is_covered, -shift)):
            run = along[first : last + 1]
            passing = (p for p in paths if _gap(bound, p, ground, track, run))
            if next(passing, bound).key == path.key and (
                gap := _gap(bound, path, ground, track, run)
            ):
                found.append(Stretch(line, *gap))
    return found


def _is_covered(paths: list[Footprint], track: Track, along: Array, rows: Array) -> Array:
    """Both faces count, so a thick wall opens wider for a path at a slant."""
    away = distance_to(paths, rows[:, :2])
    near = np.flatnonzero(away < rows[:, 2] + MARGIN)
    aside = left_of(track.heading(along[near])) * rows[near, 2:]
    for side in (aside, -aside):
        away[near] = np.minimum(away[near], distance_to(paths, rows[near, :2] + side))
    return away < MARGIN


def _gap(
    bound: Footprint, path: Footprint, ground: Ground, track: Track, run: Array
) -> tuple[float, float] | None:
    """The ends of the gap in a covered run, or None if the path only brushes past."""
    assert isinstance(path.shape, Course)
    rows = carried_on(track, run)
    middle = Course(tuple(line * (1, 1, 0) for line in path.shape.lines)).distance(rows[:, :2])
    is_on = track.is_loop | (np.abs(run - track.length / 2) < track.length / 2 + STEP)
    is_met = is_on & (middle < rows[:, 2] + 0.3) & ~is_stopped(bound, ground, rows)
    if not is_met.any():
        return None
    nearest = np.flatnonzero(is_met & (middle < middle[is_met].min() + 0.02))
    centre = nearest[len(nearest) // 2]
    half = middle[centre] - path.shape.distance(rows[centre : centre + 1, :2])[0]
    most = _WIDEST * (half + rows[centre, 2] / 2)
    start, end = max(run[0], run[centre] - most), min(run[-1], run[centre] + most)
    if track.is_loop and end - start > track.length / 2:
        return None
    return float(start - STEP / 2), float(end + STEP / 2)
