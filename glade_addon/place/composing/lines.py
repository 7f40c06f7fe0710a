"""Turns lines of nodes into curves that an artist could have drawn, and leads them off the land."""

from typing import Literal

import numpy as np

from ...geometry.distances import lengths_along
from ...geometry.maths import TAU, Array, distance, polar, smoothstep, turns, unit
from ...geometry.tracks import Track
from .survey import Survey

# Metres beyond the square's edge to which a river or a path runs on.
RUN_ON = 420.0
# The metres of its first step out there, and how much longer each is than the last.
_FIRST_STEP, _STEP_GROWTH = 9.0, 1.17
# The turns that it tries at each step, in radians.
_TURNS = np.linspace(-0.6, 0.6, 13)
# The shares of a step at which it looks at the land.
_SHARES = np.linspace(0.25, 1, 4)[:, None, None]
# Metres beyond the edge from which a line may stop.
_FAR_OFF = 110.0


def rounded_off(rows: Array, span: float, step: float) -> Array:
    """Rows about `step` metres apart along a line, with its corners rounded over `span` metres.

    Its ends stay where they are, and any further columns are carried along.
    """
    track = Track(rows)
    along = np.linspace(0, track.length, max(round(track.length / step), 1) + 1)
    offsets = np.linspace(-1, 1, 9)[:, None]
    spread = along + offsets * np.minimum(span, np.minimum(along, track.length - along))
    weights = 1.2 - np.abs(offsets)
    return (track.at(spread) * weights[..., None]).sum(axis=0) / weights.sum()


def bays(rng: np.random.Generator, centre: Array, radius: float) -> Array:
    """2D points round an outline with a few bays, which keeps within 1.35 times its `radius`."""
    bearings, lobes = turns(14), np.array([[2], [3], [5]])
    waves = np.sin(lobes * bearings + rng.uniform(0, TAU, (3, 1)))
    return centre + polar(bearings, radius * (1 + np.array([0.17, 0.11, 0.06]) @ waves))


def way_out(
    survey: Survey,
    line: Array,
    going: Literal["up", "down", "level"],
    rng: np.random.Generator,
    shunned: Array | None = None,
) -> Array:
    """2D points that lead on from the end of a line, which is at the edge, toward the horizon.

    A river going down keeps to the lowest land. Going up, it stops before land that is lower than
    it has been, since all of it would be dug that deep. A path keeps to the most level land and
    away from the 2D points that are `shunned`, and far off it stops at a mountainside.
    """
    lengths = lengths_along(line)
    back = line[max(int(np.searchsorted(lengths, lengths[-1] - 15)) - 1, 0)]
    here, step, found = line[-1, :2], _FIRST_STEP, []
    outward = np.sign(here) * (np.abs(here) == np.abs(here).max())
    heading = unit(unit(here - back[:2]) + 0.5 * unit(outward))
    first = level = survey.far_at(here)
    while (out := np.abs(here).max() - survey.half) < RUN_ON and len(found) < 30:
        headings = polar(np.arctan2(heading[1], heading[0]) + _TURNS)
        between = here + step * headings * _SHARES
        tried, levels = between[-1], survey.far_at(between)
        grades = (levels[-1] - level) / step
        costs = (grades if going == "down" else np.abs(grades)) + rng.uniform(0, 0.015, len(tried))
        if shunned is not None and len(near := shunned[distance(shunned, here) < step + 12]):
            costs += 0.6 * smoothstep(12, 2, distance(between[:, :, None], near).min(axis=(0, 2)))
        if going == "up":
            costs[levels.min(axis=0) < first - 0.25] = np.inf
        # It must keep leaving, or it would circle a hollow or come back onto the square.
        leaving = (np.abs(tried).max(axis=1) - survey.half - out) / step
        best = np.argmin(costs + 0.02 * _TURNS**2 + 3 * np.maximum(0.35 - leaving, 0))
        is_steep = going == "level" and out > _FAR_OFF and abs(grades[best]) > 0.25
        if np.isinf(costs[best]) or is_steep:
            break
        here, heading, level = tried[best], headings[best], levels[-1, best]
        step *= _STEP_GROWTH
        found.append(here)
    return np.reshape(found, (-1, 2))


def dwindling(survey: Survey, points: Array) -> Array:
    """For each point of a line, the share of its width that it keeps.

    An end that is far off narrows to nothing, as if into the distance.
    """
    shares = np.ones(len(points))
    for end, before in ((0, 1), (-1, -2)):
        if np.abs(points[end, :2]).max() > survey.half + _FAR_OFF:
            shares[[end, before]] = 0.15, 0.7
    return shares
