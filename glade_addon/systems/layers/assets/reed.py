"""A clump of the reeds that stand round ponds and streams."""

import numpy as np

from ....geometry.maths import TAU, stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import tuft
from ....recipe import Recipe
from ...look.settings import Look
from ...water.plants import reeds
from ..greenery import small_plant

REEDS = 17


def model(recipe: Recipe, variant: int) -> Mesh:
    rng = stream(variant, "reed")
    feet, bearing, out = tuft(REEDS, 0.22, rng)
    draws = rng.random((REEDS, 6))
    # Those in the middle have the heads, and the others arch outward.
    draws[:, 3], draws[:, 5] = out**2, bearing / TAU - 0.25
    return reeds(recipe[Look], np.c_[feet, draws])


ASSET = small_plant(
    model=model, radius=0.25, variants=3, density=1.5, group="plants", wades=0.4, winter="straw"
)
