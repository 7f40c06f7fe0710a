"""The composer's plan for the glade."""

from ...place.landforms.composer import Composition, compose
from ...place.settings import Terrain
from ...rebuild.reads import Stage, fact
from ..authored import moved_landmarks
from ..build import Build
from .brief import brief_of


@fact(Stage.START)
def composition_of(build: Build) -> Composition:
    """Where the composer puts the landmarks and the cameras."""
    recipe = build.recipe
    return compose(recipe.seed, recipe[Terrain], brief_of(recipe), moved_landmarks(build))
