"""A great boulder of dipping strata, with the pieces that have split from it."""

from ....geometry.maths import stream
from ....geometry.mesh import Mesh
from ....geometry.modelling import turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..stones import bedded, block, stone, strata


def model(recipe: Recipe, variant: int) -> Mesh:
    look, rng = recipe[Look], stream(variant, "boulder")
    beds = strata(rng, (1.8, 1.45, 1.6 + 0.2 * variant), 3, 0.1)
    shapes = [turned(bed, 1, -0.16 - 0.05 * variant, (0, 0, 0.55)) for bed in beds]
    shapes += [
        turned(block(rng, (0.75, 0.5, 0.9), 5, 3, 0.07), 0, -0.25, (-0.5, -1.3, 0.2)),
        turned(block(rng, (0.5, 0.42, 0.42), 6, 2, 0.05), 2, 1, (1.2, 1.25, 0.05)),
    ]
    whole = bedded([stone(shape, look, rng, 0) for shape in shapes], look, 0.5)
    # One cap of moss covers it, and not one on each bed.
    heights = whole.positions[:, 2]
    return whole.given(moss=0.25 + 0.45 * (heights / heights.max()).clip(0))


ASSET = Prop(
    model=model, radius=2.0, variants=3, tilts=True, material="stone", density=0.004, group="rocks"
)
