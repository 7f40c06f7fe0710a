"""Where a walker begins."""

from collections.abc import Callable, Sequence

import numpy as np

from ...geometry.maths import GOLDEN_ANGLE, Array, distance, lifted, polar, unit
from ..runtime import Line, Thing
from .lines import PATHS
from .owners import BUILDINGS
from .solids import Solids

# Metres from the first sight.
_AWAY = 13.0
_MOST_TRIES = 200


def start_of(
    things: Sequence[Thing], lines: Sequence[Line], solids: Solids, is_dry: Callable[[Array], Array]
) -> Array:
    """A matrix that faces +Y, on free ground, and at best on a path to a bridge or a house."""
    bridges = [each for each in things if each.key.startswith("bridge/")]
    houses = [each for each in things if each.group == BUILDINGS]
    sights = np.array([*(each.path[0, :2, 3] for each in bridges or houses)]).reshape(-1, 2)
    sights = sights[solids.is_near(sights, 0)]
    sight = sights[distance(sights, (0, 0)).argmin()] if len(sights) else np.zeros(2)
    numbers = np.arange(_MOST_TRIES)
    places = polar(numbers * GOLDEN_ANGLE, 0.15 * numbers) + solids.middle
    headings = np.tile((0.0, 1.0), (len(places), 1))
    if paths := [each.points[:, :2] for each in lines if each.group == PATHS]:
        points = np.vstack(paths)
        ahead, toward = np.vstack([unit(np.gradient(p, axis=0)) for p in paths]), sight - points
        facing = (ahead * unit(toward)).sum(axis=1)
        misses = np.abs(distance(points, sight) - _AWAY) - 6 * np.abs(facing)
        best = misses.argsort(kind="stable")[:_MOST_TRIES]
        ahead = ahead * np.where(facing < 0, -1, 1)[:, None]
        places, headings = np.vstack([points[best], places]), np.vstack([ahead[best], headings])
    feet = lifted(places, solids.floor(places))
    # The camera stands behind the walker, and needs room too.
    is_free = solids.is_free(places) & solids.is_free(places - 3 * headings)
    chosen = (is_free & is_dry(feet) & solids.is_near(places, -1)).argmax()
    matrix, (x, y) = np.eye(4), headings[chosen]
    matrix[:2, :2], matrix[:3, 3] = [[y, x], [-x, y]], feet[chosen]
    return matrix
