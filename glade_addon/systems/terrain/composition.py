"""The composer's plan for the glade."""

from ...place.landforms.composer import Brief, Composition, compose
from ...place.settings import Terrain
from ...rebuild.reads import Stage, fact
from ...recipe import Recipe
from ..authored import moved_landmarks
from ..build import Build
from ..creatures.dragon.settings import Dragon
from ..magic.settings import Magic
from ..water.settings import Pond
from ..windmill.settings import Windmill


@fact(Stage.START)
def composition_of(build: Build) -> Composition:
    """Where the composer puts the landmarks and the cameras."""
    recipe = build.recipe
    return compose(recipe.seed, recipe[Terrain], brief_of(recipe), moved_landmarks(build))


def brief_of(recipe: Recipe) -> Brief:
    """What the other systems need the composer to find room for."""
    pond, magic, dragon = recipe[Pond], recipe[Magic], recipe[Dragon]
    return Brief(
        pond_size=pond.size,
        has_pond=pond.enabled,
        has_home=magic.enabled and magic.home,
        has_circle=magic.enabled and magic.circle,
        windmill_size=recipe[Windmill].size,
        landing_shift=(dragon.landing_x, dragon.landing_y),
    )
