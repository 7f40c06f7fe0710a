"""Lifts the shade of the woods from the ground of each clearing."""

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...place.footprints import Footprint
from ...place.kinds import CLEARING, mask_of
from ...place.relief import grid_points
from ...rebuild.reads import Stage, fact
from ..build import Build
from ..terrain.footprints import drawn_footprints

# Metres on each side of a clearing's edge over which the shade fades.
_FADE = 2.0


@fact(Stage.START)
def _clearings(build: Build) -> list[Footprint]:
    """The areas that clear the woods.

    They are a fact of their own, so moving any other feature leaves the ground's colours alone.
    """
    return [each for each in drawn_footprints(build) if mask_of(each) == CLEARING]


def cleared(build: Build, axis: Array, woods: Array) -> Array:
    """A map of the woods on a grid, less the clearings."""
    woods = woods.copy()
    for clearing in _clearings(build):
        columns, rows = (slice(*np.searchsorted(axis, ends)) for ends in clearing.bounds.T)
        away = clearing.shape.distance(grid_points(axis[columns], axis[rows]))
        woods[rows, columns] *= smoothstep(-_FADE, _FADE, away).reshape(woods[rows, columns].shape)
    return woods
