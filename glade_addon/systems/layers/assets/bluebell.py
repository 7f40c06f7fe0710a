"""Bluebells: crooked stems, hung on one side with bells, over glossy strap leaves."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import TAU, stream, turns
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import SLIVER, STRAP, blades, in_flower, plant, stems, tubes, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

STEMS, BELLS, LEAVES = 4, 5, 7
BLUE = ("#5c58cc", "#7878e8", "#a8a8fa")


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "bluebell")
    feet, bearing, out = tuft(STEMS, 0.15, rng)
    bearing += rng.normal(0, 0.8, STEMS)
    stalks = arcs(feet, bearing, rng.uniform(0.66, 0.84, STEMS), 0.1 * out, 2.1, 4.5)
    at = np.linspace(0.7, 1, BELLS)
    turn = bearing[:, None] + np.resize((0.7, -0.7), BELLS)
    bells = stalks.shoots(
        at, turn, np.linspace(0.072, 0.055, BELLS), np.linspace(2.1, 2.8, BELLS), 0.4
    )
    lips = bells.branches(0.8, turns(4) + TAU / 8, 0.5 * bells.length[:, None], 1.05)
    feet, bearing, out = tuft(LEAVES, 0.1, rng)
    straps = arcs(feet, bearing, rng.uniform(0.42, 0.56, LEAVES), 0.4 * out, 1.5, 2)
    return plant(
        [
            stems(stalks, 0.012, (green.deep, green.mid, green.mid, BLUE[0]), 5),
            blades(straps, STRAP, 0.034, green[:3]),
            in_flower(
                tubes(bells, ((0, 0), (0.28, 0.9), (0.9, 1)), 0.5 * bells.length, BLUE, 4),
                blades(lips, SLIVER, 0.024, BLUE[1:], veined=False),
            ),
        ]
    )


ASSET = small_plant(
    model=model, radius=0.2, variants=3, density=7, group="flowers", months=(4, 6.3)
)
