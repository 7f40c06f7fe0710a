"""Upright blocks that jut from a steep slope. They reach far down, so that none hangs over it."""

from ....geometry.maths import GOLDEN_ANGLE, polar, stream
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..stones import block, stone

BLOCKS = 6


def model(recipe: Recipe, variant: int) -> Mesh:
    look, rng = recipe[Look], stream(variant, "crag")
    stones = []
    for index in range(BLOCKS):
        girth, top = 2.5 * 0.88**index, 4.2 * 0.8**index * rng.uniform(0.85, 1.15)
        shape = block(rng, (girth, 0.8 * girth, 4.2), 6, 2, 0.1)
        x, y = polar(GOLDEN_ANGLE * index, 1.8 * index**0.2)
        rise = top - shape.positions[:, 2].max()
        stones.append(stone(turned(shape, 2, 6 * rng.random(), (x, y, rise)), look, rng, 0))
    return turned(joined(stones), 1, 0.1)


ASSET = Prop(
    model=model, radius=3.6, variants=3, tilts=True, material="stone", density=0.002, group="rocks"
)
