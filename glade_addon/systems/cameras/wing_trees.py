"""The trees that frame a landform's pictures."""

import numpy as np

from ...geometry.maths import Array, distance
from ...place.coarse_model import CoarseModel
from ...place.composing.draft import LoneTree
from ...place.composing.sites import STAGE_RADIUS
from ...place.viewpoints.scenery import Scenery, View
from ...place.viewpoints.wings import wing_points
from ..trees.species import SPECIES


def wing_trees(model: CoarseModel, scenery: Scenery, views: list[View]) -> list[LoneTree]:
    """Up to one for each view, if the composer has named a species."""
    if not model.wing_tree:
        return []
    (species, size), survey = model.wing_tree, model.survey
    form = SPECIES[species]
    sizes = size * np.array([*form.extent[:2], form.crown_base, form.height])
    room = np.minimum.reduce([model.to_water, model.to_path, model.to_cliff - 2, survey.inset])

    def is_free(points: Array) -> Array:
        is_off_stage = distance(points, model.stage) > STAGE_RADIUS + sizes[0]
        return is_off_stage & (survey.at(room, points) > sizes[0] + 1.2)

    found = wing_points(scenery, views, sizes, is_free)
    return [LoneTree(f"Framing {index + 1}", species, at, size) for index, at in found.items()]
