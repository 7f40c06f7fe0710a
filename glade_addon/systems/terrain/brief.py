"""Tells the composer what the other systems need."""

from ...place.landforms.composer import Brief
from ...recipe import Recipe
from ..creatures.dragon.settings import Dragon
from ..magic.settings import Magic
from ..water.settings import Pond
from ..windmill.settings import Windmill


def brief_of(recipe: Recipe) -> Brief:
    """What the other systems need the composer to find room for."""
    pond, magic, dragon = recipe[Pond], recipe[Magic], recipe[Dragon]
    return Brief(
        pond_size=pond.size,
        has_pond=pond.enabled,
        has_home=magic.enabled and magic.home,
        has_circle=magic.enabled and magic.circle,
        has_dragon=dragon.enabled,
        has_windmill=recipe[Windmill].enabled,
        windmill_size=recipe[Windmill].size,
        landing_shift=(dragon.landing_x, dragon.landing_y),
    )
