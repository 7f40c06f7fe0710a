"""Rock faces along the contours of steep slopes."""

import numpy as np

from ...geometry.grids import blurred
from ...geometry.maths import Array, unit
from .draft import Draft
from .sites import best_of

# Metres between a crag's points, and how many it has to each side of its middle.
_STEP, _SIDE = 6.0, 3


def add_crag(draft: Draft, name: str, liking: Array, height: float, **keys: object) -> Array | None:
    """Add a cliff on the steep slope that a map likes best. Return its middle, or None.

    It faces downhill, and its shelf is a ledge in the slope.
    """
    survey, depth = draft.survey, 3 * height
    space = np.minimum.reduce([draft.to_water, draft.to_path, draft.to_building, draft.to_cliff])
    is_free = (draft.grades > 0.36) & (space > _STEP * _SIDE) & (survey.inset > _STEP * _SIDE + 4)
    if (middle := best_of(draft, liking + draft.grades, is_free)) is None:
        return None
    north, east = np.gradient(blurred(draft.heights, 4))
    ends, line = np.array([middle, middle]), [middle]
    for _ in range(_SIDE):
        # With the high side on its left.
        along = unit(np.c_[survey.at(north, ends), -survey.at(east, ends)])
        ends = ends + _STEP * along * [[-1], [1]]
        line = [ends[0], *line, ends[1]]
    draft.add("cliff", name, np.array(line), height=height, depth=depth, **keys)
    return middle
