"""Thin beds of rock that break through the turf at a slant."""

from ....geometry.maths import stream
from ....geometry.mesh import Mesh
from ....geometry.modelling import turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..stones import bedded, stone, strata


def model(recipe: Recipe, variant: int) -> Mesh:
    look, rng = recipe[Look], stream(variant, "slab")
    beds = strata(rng, (1.6, 1.1 + 0.1 * variant, 0.5), 3, 0.05)
    shapes = [turned(bed, 1, -0.14 - 0.04 * variant, (0, 0, 0.12)) for bed in beds]
    return bedded([stone(shape, look, rng, 0.36) for shape in shapes], look, 0.15)


ASSET = Prop(
    model=model, radius=1.6, variants=3, tilts=True, material="stone", density=0.01, group="rocks"
)
