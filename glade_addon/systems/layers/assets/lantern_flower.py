"""Crooked stems, each with a bell that lights up after dark."""

import numpy as np

from ....geometry.maths import GOLDEN_ANGLE, TAU, linear_rgb, polar, stream
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import loft, painted, turned
from ....recipe import Recipe
from ...look.settings import Look
from ...magic.settings import Magic
from ..asset import Prop
from ..forms import spun


def model(recipe: Recipe, variant: int) -> Mesh:
    look, colour = recipe[Look], recipe[Magic].bells
    draws = stream(variant, "lantern flower").random(5)
    bell = spun([(0, -0.07), (0.046, -0.095), (0.033, -0.06), (0.03, -0.02), (0, 0)], 6, 1)
    stems = []
    for index in range(4):
        height = 0.6 + 0.35 * draws[index]
        crook = np.array([(0, -0.1), (0.03, 0.6), (0.12, 0.97), (0.22, 1.0), (0.28, 0.92)]) * height
        stem = loft([(x, 0, z, 0.009) for x, z in crook], 3, 1, (0, 1, 0))
        hung = turned(bell, 2, 0, (crook[-1, 0], 0, crook[-1, 1]))
        flower = joined(
            [painted(stem, look.meadow), painted(hung, 0.75 * linear_rgb(colour), "lamp")]
        )
        bearing = TAU * draws[4] + index * GOLDEN_ANGLE
        stems.append(turned(flower, 2, bearing, (*polar(bearing, 0.12), 0)))
    return joined(stems)


ASSET = Prop(model=model, radius=0.3, variants=2, casts_shadow=False)
