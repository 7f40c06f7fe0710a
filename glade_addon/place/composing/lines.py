"""Turns lines of nodes into curves that an artist could have drawn, and leads them off the land."""

from typing import Literal

import numpy as np

from ...geometry.distances import lengths_along
from ...geometry.maths import Array, distance, polar, smoothstep, unit
from ...geometry.tracks import Track
from .survey import Survey

# Metres beyond the square's edge to which a river or a path runs on.
RUN_ON = 420.0
# The metres of its first step out there, and how much longer each is than the last.
_FIRST_STEP, _STEP_GROWTH = 9.0, 1.17
# The turns that it tries at each step, in radians.
_TURNS = np.linspace(-0.6, 0.6, 13)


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


def way_out(
    survey: Survey,
    line: Array,
    going: Literal["up", "down", "level"],
    rng: np.random.Generator,
    shunned: Array | None = None,
) -> Array:
    """2D points that lead on from the end of a line, which is at the edge, toward the horizon.

    A river going down keeps to the lowest land, and a path to the most level. Going up, a river
    stops before land that is lower than it has been, since all of it would be dug that deep. It keeps
    away from the 2D points that are `shunned`.
    """
    back = line[max(int(np.searchsorted(lengths_along(line), lengths_along(line)[-1] - 15)) - 1, 0)]
    here, step, found = line[-1, :2], _FIRST_STEP, []
    outward = np.sign(here) * (np.abs(here) == np.abs(here).max())
    heading = unit(unit(here - back[:2]) + 0.5 * unit(outward))
    while np.abs(here).max() < survey.half + RUN_ON and len(found) < 30:
        headings = polar(np.arctan2(heading[1], heading[0]) + _TURNS)
        tried = here + step * headings
        grades = (survey.far_at(tried) - survey.far_at(here)) / step
        costs = (grades if going == "down" else np.abs(grades)) + rng.uniform(0, 0.015, len(tried))
        between = here + (tried - here) * np.linspace(0.2, 1, 5)[:, None, None]
        if shunned is not None and len(near := shunned[distance(shunned, here) < step + 12]):
            costs += 0.6 * smoothstep(12, 2, distance(between[:, :, None], near).min(axis=(0, 2)))
        if going == "up":
            costs[survey.far_at(between).min(axis=0) < survey.far_at(line[-1]) - 0.25] = np.inf
            if np.isinf(costs).all():
                break
        # It must keep leaving, or it would circle a hollow or come back onto the square.
        leaving = (np.abs(tried).max(axis=1) - np.abs(here).max()) / step
        best = np.argmin(costs + 0.02 * _TURNS**2 + 3 * np.maximum(0.35 - leaving, 0))
        here, heading, step = tried[best], headings[best], step * _STEP_GROWTH
        found.append(here)
    return np.reshape(found, (-1, 2))
