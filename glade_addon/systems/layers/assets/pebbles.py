"""A handful of worn pebbles."""

import numpy as np

from ....geometry.maths import stream
from ....geometry.mesh import FLAT, Mesh
from ....geometry.modelling import turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..stones import bedded, block, stone

PEBBLES = 7


def model(recipe: Recipe, variant: int) -> Mesh:
    look, rng = recipe[Look], stream(variant, "pebbles")
    stones = []
    for index in range(PEBBLES):
        size = 0.1 * (1 + index) ** -0.5 * rng.uniform(0.85, 1.2)
        shape = block(rng, size * np.array([1.3, 0.95, 0.62]), 6, 5 if index < 3 else 3, 0)
        worn = shape.given(**{FLAT: np.zeros(len(shape.positions), bool)})
        away = 0.13 * index**0.5 * rng.uniform(0.9, 1.2)
        placed = turned(worn, 2, 6 * rng.random(), (away, 0, 0.25 * size))
        stones.append(stone(turned(placed, 2, 2.4 * index), look, rng, 0))
    return bedded(stones, look, 0.01)


ASSET = Prop(
    model=model,
    radius=0.35,
    variants=3,
    tilts=True,
    in_mirror=False,
    material="stone",
    density=0.6,
    group="rocks",
)
