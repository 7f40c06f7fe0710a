"""Finds the sea on a land, and its beach and its stacks."""

import numpy as np

from ....geometry.distances import lengths_along, simplified
from ....geometry.grids import blurred
from ....geometry.maths import Array, distance, smoothstep
from ...composing.draft import Draft
from ...composing.regions import parts_of
from ...composing.sites import best_of
from ...relief import grid_points
from .relief import heights

# Stacks are too thin for the survey, so the shore is traced on so many cells along the square.
_CELLS = 180
# By so many of those, the sea's outline reaches past the square.
_OVERHANG = 10
# The share of a height map that is flooded, unless it has a level sea of its own.
_FLOODED = 0.27
_MOST_ISLANDS = 14
# Metres of shore past which further parts and islands are left out. All curves share a limit.
_LONGEST = 15_000


def add_sea(draft: Draft) -> float | None:
    """Add the sea, and return its level. Level land has none."""
    survey = draft.survey
    step = 2 * survey.half / _CELLS
    axis = step * np.arange(-_CELLS // 2 - _OVERHANG, _CELLS // 2 + _OVERHANG + 1)
    if survey.is_own:
        level = _level_on(survey.heights)
        land = survey.far_at(grid_points(axis, axis)).reshape(len(axis), -1)
    else:
        level, land = 0.0, heights(draft.seed, draft.terrain, axis, with_ranges=False)
    # Clipped, or the line would hug the foot of a cliff less closely than its top.
    depths = np.clip(level - land, -3 * step, None)
    depths[[0, -1]] = depths[:, [0, -1]] = -1
    parts = parts_of(axis, depths, 5 * step**2)
    seas = [p for p in parts[:3] if np.abs(p[0]).max() > survey.half and len(p[0]) > _CELLS / 2]
    if not seas or np.ptp(survey.heights) < 0.5:
        return None
    islands = [ring for part in seas for ring in part[1:]][:_MOST_ISLANDS]
    rings = [simplified(ring, 0.15 * step) for ring in [*(p[0] for p in seas), *islands]]
    lengths = np.cumsum([lengths_along(ring)[-1] for ring in rings])
    rings = [ring[:-1] for ring in rings[: max(int((lengths < _LONGEST).sum()), 1)]]
    draft.add_outlines(
        "pond", "Sea", rings, curve="poly", sea=True, sea_level=round(level, 2), depth=0.4
    )
    _add_stack_sights(draft, islands, axis, land - level, level)
    return level


def _add_stack_sights(
    draft: Draft, islands: list[Array], axis: Array, land: Array, level: float
) -> None:
    """Name the two tallest islands that are taller than wide. `land` is its height over the sea."""
    survey, stacks = draft.survey, []
    for ring in islands:
        middle = ring.mean(axis=0)
        radius = float(distance(ring, middle).mean())
        near = np.abs(axis - middle[:, None]) < radius + axis[1] - axis[0]
        top = float(land[np.ix_(near[1], near[0])].max())
        if top > 1.5 * radius and survey.holds(middle):
            stacks.append((top, middle, radius))
    stacks.sort(key=lambda each: -each[0])
    for name, (top, middle, radius) in zip(("stack", "second stack"), stacks, strict=False):
        # A sight stands on the survey's ground, which may know little of a stack.
        known = max(float(survey.at(survey.heights, middle)) - level, 0)
        draft.sight(name, middle, max(top - known, 3), radius, 1.2)


def beach_of(draft: Draft, level: float) -> tuple[Array, Array] | None:
    """A map of the sand, and the 2D point on it at which a path should end."""
    survey = draft.survey
    over = draft.heights - level
    is_low = (over < 1.35 + 0.5 * draft.noise("strand", 12)) & (draft.to_lake < 26)
    is_sand = is_low & (over > 0) & (draft.grades < 0.3)
    wide = blurred(is_sand.astype(float), 10)
    is_free = is_sand & (draft.to_lake > 1.5 + survey.spacing) & (survey.inset > 2 * survey.spacing)
    liking = wide * smoothstep(0, survey.half / 2, survey.inset) - 0.004 * np.abs(draft.to_lake - 8)
    if (point := best_of(draft, liking, is_free)) is None:
        return None
    return is_low & (wide > 0.04), point


def _level_on(heights: Array) -> float:
    """The sea's level on a height map."""
    low, span = float(heights.min()), float(np.ptp(heights))
    if (heights < low + 0.002 * span).mean() > 0.05:
        return low + max(0.004 * span, 0.1)
    return float(np.quantile(heights, _FLOODED))
