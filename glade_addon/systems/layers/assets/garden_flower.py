"""A few of the meadow's garden flowers, in each of their colours."""

from ....geometry.mesh import Mesh
from ....recipe import Recipe
from ...flowers.settings import Flowers
from ...flowers.shapes import posy
from ...seasons.plants import MEADOW_FLOWERS
from ..greenery import small_plant


def model(recipe: Recipe, variant: int) -> Mesh:
    flowers = recipe[Flowers]
    return posy(flowers, "garden", (flowers.pale, flowers.golden, flowers.bright)[variant])


ASSET = small_plant(
    model=model,
    radius=0.2,
    variants=3,
    density=3,
    group="flowers",
    faces_south=True,
    months=MEADOW_FLOWERS["garden"],
)
