"""A clump of three or four spotted toadstools."""

import numpy as np

from ....geometry.mesh import Mesh
from ....recipe import Recipe
from ...dressing.settings import Dressing
from ..asset import Prop
from ..forms import clump, toadstool


def model(recipe: Recipe, variant: int) -> Mesh:
    return clump(toadstool(recipe[Dressing].caps), 0.46, np.array([variant / 2, 0]))


ASSET = Prop(
    model=model,
    radius=0.15,
    variants=2,
    seasonal_material="fungi",
    casts_shadow=False,
    in_mirror=False,
)
