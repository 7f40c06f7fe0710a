"""The views that a landform's cameras start with. Nothing that the artist draws changes them."""

from itertools import chain

import numpy as np

from ...geometry.maths import Array
from ...place.composing.draft import LoneTree
from ...place.ground import Ground
from ...place.viewpoints.clearance import glances, seated
from ...place.viewpoints.scenery import Subject, Surface, View
from ...place.viewpoints.search import find_views
from ...rebuild.reads import remembered, shared
from ..build import Build
from ..terrain.composition import coarse_model_of
from ..terrain.ground import ground_of
from ..timeline.settings import Timeline
from .planned_scenery import planned_scenery
from .wing_trees import wing_trees


def land_and_water(ground: Ground) -> Surface:
    def surface(points: Array) -> Array:
        return np.fmax(ground.floor(points), ground.water_at(points))

    return surface


@remembered()
def _found(build: Build) -> tuple[list[View], list[LoneTree], tuple[Subject, ...]]:
    if not (model := coarse_model_of(build)):
        return [], [], ()
    scenery, light = planned_scenery(model), np.radians(build.recipe[Timeline].light_from)
    views = find_views(scenery, build.recipe.seed, light)
    return views, wing_trees(model, scenery, views), scenery.subjects


def framing_trees(build: Build) -> list[LoneTree]:
    return _found(build)[1]


@shared
def planned_views(build: Build) -> list[View]:
    """The views on the ground as it is drawn, best first. A staged landform has none."""
    return [seated(view, land_and_water(ground_of(build))) for view in _found(build)[0]]


@shared
def open_views(build: Build) -> list[View]:
    """What no layer may block: each view of its subject, and of the other sights that it shows."""
    views, sights = planned_views(build), _found(build)[2]
    seconds = (glances(view, sights, land_and_water(ground_of(build))) for view in views)
    return [*views, *chain.from_iterable(seconds)]
