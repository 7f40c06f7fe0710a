"""A boulder, with two smaller ones at its foot."""

import numpy as np

from ....geometry.maths import stream
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..forms import boulder, sized

# The radius of the boulder.
SIZE = 0.75


def model(recipe: Recipe, variant: int) -> Mesh:
    look, draws = recipe[Look], stream(variant, "rock").random(6)
    group = []
    for index, share in enumerate((1, 0.55, 0.36)):
        rock = sized(
            boulder(look, np.roll(draws, index), 14), SIZE * share * np.array([1.3, 1, 1.1])
        )
        placed = turned(rock, 2, index, (0.95 * SIZE * (index > 0), 0, 0.3 * SIZE * share))
        group.append(turned(placed, 2, 1.1 * index))
    return joined(group)


ASSET = Prop(model=model, radius=1.0, variants=3, tilts=True)
