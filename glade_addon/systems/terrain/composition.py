"""The composer's plan for the glade."""

from ...place.coarse_model import CoarseModel, coarse_model
from ...place.landforms import COMPOSED_LANDFORMS
from ...place.landforms.composer import Composition, Stand, compose
from ...place.relief import Relief
from ...place.settings import Terrain
from ...rebuild.reads import Stage, fact, remembered
from ..authored import moved_landmarks, own_ground
from ..build import Build
from .brief import brief_of
from .pictured import pictured_land


@fact(Stage.START)
def composition_of(build: Build) -> Composition:
    """Where the composer puts the landmarks and the cameras."""
    recipe, model = build.recipe, coarse_model_of(build)
    stand = model and Stand(model.stage, model.rise)
    return compose(recipe.seed, recipe[Terrain], brief_of(recipe), moved_landmarks(build), stand)


@remembered()
def coarse_model_of(build: Build) -> CoarseModel | None:
    """The seed's place in the rough, or None on a staged landform. Nothing drawn is in it."""
    terrain = build.recipe[Terrain]
    if terrain.landform not in COMPOSED_LANDFORMS:
        return None
    return coarse_model(build.recipe.seed, terrain, Relief(pictured_land(build), own_ground(build)))
