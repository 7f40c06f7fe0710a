"""Where there is room to build, and where the fairy, the dragon and magic can go."""

import numpy as np

from ...geometry.grids import blurred
from ...geometry.maths import Array, smoothstep
from .draft import BUILDING_RADIUS, Draft

# Metres round the middle of the stage that stay open.
STAGE_RADIUS = 13.0
# The steepest ground on which a building's pad still blends in.
_STEEPEST_SITE = 0.3


def room(draft: Draft) -> Array:
    """A map of the metres to the nearest water, cliff, building, fence or edge of the square."""
    maps = draft.to_water, draft.to_cliff, draft.to_building, draft.to_fence, draft.survey.inset
    return np.minimum.reduce(maps)


def building_site(
    draft: Draft, liking: Array, effort: Array | None = None, radius: float = BUILDING_RADIUS
) -> Array | None:
    """The 2D point that a map likes best, of those that are dry, free and level enough. Or None.

    A `liking` of 1 more makes up for a slope of 1 in 10, and below -5 rules a place out. With the
    `effort` of some `Ways`, it is one that those reach.
    """
    grades = blurred(draft.grades, 1)
    is_free = (room(draft) > radius + 2) & (draft.to_path > radius + 0.8) & (liking > -5)
    is_free &= grades < _STEEPEST_SITE
    if effort is not None:
        is_free &= np.isfinite(effort)
    if draft.stage is not None:
        is_free &= draft.survey.away_from(draft.stage) > STAGE_RADIUS + radius
    return best_of(draft, liking - 10 * grades, is_free)


def best_of(draft: Draft, liking: Array, allowed: Array) -> Array | None:
    """The node that a map likes best among those allowed, as a 2D point. None if none is."""
    best = np.where(allowed, liking, -np.inf).argmax()
    return draft.survey.points[best] if allowed.any() else None


def prominence(draft: Draft) -> Array:
    """A map from about -1 in a hollow to 1 on a knoll."""
    above = draft.heights - blurred(draft.heights, 24)
    return above / max(float(np.quantile(np.abs(above), 0.97)), 0.05)


def keep_stage(draft: Draft, liking: float | Array = 0.0, biome: str = "") -> Array:
    """Add an area of open ground for the fairy, the dragon and magic, and return its middle.

    Call it after the waters and paths, and before the woods. Its `biome` must have no trees.
    """
    draft.stage = stage = stage_site(draft, liking)
    radius = min(STAGE_RADIUS, 0.4 * draft.survey.half)
    draft.add("area", "Green", stage, radius=radius, biome=biome)
    return stage


def stage_site(draft: Draft, liking: float | Array = 0.0) -> Array:
    """The middle of the most level and open ground."""
    space = np.minimum(np.minimum(room(draft), draft.to_path + 4), STAGE_RADIUS + 2)
    score = liking + 0.6 * space - 14 * blurred(draft.grades, 12) - 2 * blurred(draft.woods, 12)
    score += 0.5 * smoothstep(0, draft.survey.half, draft.survey.inset)
    return draft.survey.points[score.argmax()]


def windmill_site(draft: Draft, stage: Array) -> Array:
    """Where the section [windmill] puts its mill: on an open rise in sight of the stage."""
    away = draft.survey.away_from(stage)
    space = np.minimum(np.minimum(room(draft), draft.to_path), np.minimum(away - STAGE_RADIUS, 7))
    score = 2 * space + prominence(draft) - 12 * blurred(draft.grades, 2) - 3 * draft.woods
    return draft.survey.points[(score - np.abs(away - 60) / 40).argmax()]
