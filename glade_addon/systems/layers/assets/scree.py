"""A spill of sharp, broken rock, with the largest pieces in its middle."""

import numpy as np

from ....geometry.maths import stream
from ....geometry.mesh import Mesh
from ....geometry.modelling import turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..stones import bedded, block, stone

PIECES = 12


def model(recipe: Recipe, variant: int) -> Mesh:
    look, rng = recipe[Look], stream(variant, "scree")
    stones = []
    for index in range(PIECES):
        size = 0.32 * (1 + index) ** -0.5 * rng.uniform(0.85, 1.2)
        shape = block(rng, size * np.array([1.35, 0.9, 0.6]), 4, 1 + (index < 3), 0)
        away = 0.26 * index**0.5 * rng.uniform(0.85, 1.15)
        tipped = turned(
            turned(shape, 1, rng.uniform(-0.5, 0.5)), 2, 6 * rng.random(), (away, 0, 0.2 * size)
        )
        stones.append(stone(turned(tipped, 2, 2.4 * index), look, rng, 0))
    return bedded(stones, look, 0.04)


ASSET = Prop(
    model=model, radius=0.9, variants=3, tilts=True, material="stone", density=0.3, group="rocks"
)
