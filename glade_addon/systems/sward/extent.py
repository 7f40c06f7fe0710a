"""Which lands have a sward, and the squares that it is cut into."""

from typing import Any

from ...place.settings import Terrain
from ...rebuild import tags
from ...recipe import Recipe
from ..grass.settings import WIDEST_CLEARING, Grass

# Metres along a cell, which has maps of its own.
CELL = 64.0
# The second word in the key of a tile of the sward.
SWARD = "sward"


def needs_sward(recipe: Recipe) -> bool:
    """Whether the land has outgrown a meadow whose blades are counted out."""
    size, grass = recipe[Terrain].size, recipe[Grass]
    return size > WIDEST_CLEARING and grass.blades < grass.density * size**2


def is_sward(obj: Any) -> bool:
    return tags.ID in obj and f"/{SWARD}/" in obj.get(tags.KEY, "")
