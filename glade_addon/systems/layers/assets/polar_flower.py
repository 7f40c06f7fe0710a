"""A few of the meadow's polar flowers, from pink to purple."""

from ....geometry.mesh import Mesh
from ....recipe import Recipe
from ...flowers.settings import Flowers
from ...flowers.shapes import posy
from ...seasons.plants import MEADOW_FLOWERS
from ..greenery import small_plant


def model(recipe: Recipe, variant: int) -> Mesh:
    flowers = recipe[Flowers]
    return posy(flowers, "polar", (flowers.pink, flowers.purple)[variant])


ASSET = small_plant(
    model=model,
    radius=0.2,
    variants=2,
    density=3,
    group="flowers",
    faces_south=True,
    months=MEADOW_FLOWERS["polar"],
)
