"""A rock, with two smaller ones at its foot."""

from ....geometry.maths import stream
from ....geometry.mesh import Mesh
from ....geometry.modelling import turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..stones import bedded, block, stone


def model(recipe: Recipe, variant: int) -> Mesh:
    look, rng = recipe[Look], stream(variant, "rock")
    shapes = [
        turned(block(rng, (1.05, 0.76, 0.72), 6, 5, 0.06), 1, 0.15, (0, 0, 0.24)),
        turned(block(rng, (0.5, 0.4, 0.34), 5, 2, 0.045), 2, 1, (0.36, 0.66, 0.12)),
        turned(block(rng, (0.32, 0.26, 0.22), 5, 2, 0.03), 2, 2, (-0.45, 0.64, 0.08)),
    ]
    return bedded([stone(shape, look, rng, 0.6) for shape in shapes], look, 0.25)


ASSET = Prop(
    model=model, radius=1.0, variants=3, tilts=True, material="stone", density=0.02, group="rocks"
)
