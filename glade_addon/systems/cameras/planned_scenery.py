"""The scenery of a composer's plan, which needs no scene."""

import numpy as np

from ...geometry.distances import is_inside
from ...geometry.maths import Array, distance, lifted
from ...place.coarse_model import CoarseModel
from ...place.relief import grid_points
from ...place.viewpoints.scenery import Scenery, Subject
from ...place.viewpoints.subjects import points_along, posts, with_fronts, with_summits
from ...recipe import FEATURE_KINDS
from ..trees.species import SPECIES
from .buildings import HEIGHTS

# Metres: about how tall the woods are.
TREE_HEIGHT = 14.0
# A composer's mill counts as a house of the usual height. Another would move saved cameras.
_USUAL_HEIGHT = 6.0
_HEIGHTS = HEIGHTS | {"water_mill": _USUAL_HEIGHT}


def planned_scenery(model: CoarseModel) -> Scenery:
    survey = model.survey
    margin = (len(survey.far_axis) - len(survey.axis)) // 2
    square = np.s_[margin:-margin, margin:-margin]
    heights, is_wet = survey.far_heights.astype(float), np.pad(model.to_water < 1, margin)
    heights[square] = model.heights
    for pond in (each for each in model.features if each.kind == "pond"):
        if pond.settings.sea:
            is_wet |= heights < pond.settings.sea_level
            heights = np.maximum(heights, pond.settings.sea_level)
            continue
        ring = model.lines[pond.name]
        sides = (np.searchsorted(survey.far_axis, (each.min(), each.max())) for each in ring.T[:2])
        columns, rows = (slice(*each) for each in sides)
        box = heights[rows, columns]
        inside = is_inside([ring], grid_points(survey.far_axis[columns], survey.far_axis[rows]))
        shore = ring[survey.holds(ring), :2]
        level = np.quantile(survey.far_at(shore if len(shore) else ring), 0.3)
        # What stands well above the water is an island.
        inside = inside.reshape(box.shape) & (box < level + 2)
        box[inside], is_wet[rows, columns] = level, is_wet[rows, columns] | inside

    spots = [each for each in model.features if FEATURE_KINDS[each.kind].form == "spot"]
    bodies = [np.empty((0, 7))]
    for each in spots:
        height = _HEIGHTS.get(each.kind, _USUAL_HEIGHT) * each.size[2]
        bodies.append(
            posts(_seated(model, np.array([each.at])), model.lines[each.name][0, 2], height)
        )
    for each in (each for each in model.features if each.kind in ("fence", "wall")):
        feet = _seated(model, points_along([model.lines[each.name]], 1.5))
        bodies.append(posts(feet, max(each.settings.width / 2, 0.75), each.settings.height))
    for tree in model.trees:
        form = SPECIES[tree.species]
        sizes = tree.size * np.array([*form.extent[:2], form.crown_base, form.height])
        bodies.append(np.c_[_seated(model, tree.point[None]), [sizes]])
    subjects = tuple(
        Subject(each.name, tuple(each.point.tolist()), each.radius, each.height, each.worth)
        for each in model.sights
    )
    # A building that the composer named as no sight must still not be cut by a picture's edge.
    subjects += tuple(
        Subject(each.kind, (each.at[0], each.at[1]), body[0, 3], body[0, 6], 0.3)
        for each, body in zip(spots, bodies[1:], strict=False)
        if all(distance(sight.point, each.at) > 3 for sight in model.sights)
    )
    scenery = Scenery(
        *(survey.far_axis, survey.half, heights, is_wet, np.pad(model.woods, margin), TREE_HEIGHT),
        *(subjects, points_along(_lines(model, "path")), points_along(_lines(model, "stream"))),
        np.vstack(bodies),
    )
    # A bare hill makes a poor picture, and a place with sights enough needs none.
    worth = 0.35 if len(model.sights) < 2 else 0.04
    return with_summits(with_fronts(scenery, [each.at for each in spots]), worth)


def _lines(model: CoarseModel, kind: str) -> list[Array]:
    return [model.lines[each.name] for each in model.features if each.kind == kind]


def _seated(model: CoarseModel, points: Array) -> Array:
    return lifted(points, model.survey.at(model.heights, points))
