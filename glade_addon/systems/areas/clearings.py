"""Lifts the shade of the seed's woods from the ground of each area."""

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
def areas(build: Build) -> list[Footprint]:
    """The areas, as a fact of their own, so that moving another feature disturbs none."""
    return [each for each in drawn_footprints(build) if mask_of(each) == CLEARING]


def cleared(build: Build, axis: Array, woods: Array) -> Array:
    """A map of the woods on a grid, less the areas."""
    woods = woods.copy()
    for clearing in areas(build):
        columns, rows = (slice(*np.searchsorted(axis, ends)) for ends in clearing.bounds.T)
        away = clearing.shape.distance(grid_points(axis[columns], axis[rows]))
        woods[rows, columns] *= smoothstep(-_FADE, _FADE, away).reshape(woods[rows, columns].shape)
    return woods
