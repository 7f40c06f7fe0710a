"""A clump of slim mushrooms that glow after dark."""

import numpy as np

from ....geometry.mesh import Mesh
from ....recipe import Recipe
from ...magic.settings import Magic
from ..asset import Prop
from ..forms import clump, toadstool


def model(recipe: Recipe, variant: int) -> Mesh:
    magic = recipe[Magic]
    colour = (magic.glow, magic.glow, magic.bells)[variant]
    return clump(toadstool(colour, glows=True), 0.54, np.array([variant % 2 / 2, 0]))


ASSET = Prop(model=model, radius=0.1, variants=3, casts_shadow=False)
