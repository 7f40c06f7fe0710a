"""A tussock of long, arching grass, with feathery seed heads on thin stalks."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import DIAMOND, blades, florets, in_flower, plant, stems, tubes, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

BLADES, STALKS, SEEDS = 22, 7, 15
PLUME = ("#b4b86c", "#d8d094", "#ece2b4")


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "tall grass")
    feet, bearing, out = tuft(BLADES, 0.13, rng)
    length, curl = rng.uniform(0.75, 1.15, BLADES), out * rng.uniform(0.7, 2.1, BLADES)
    sward = arcs(feet, bearing, length, 0.3 * out, curl, 2).rolled(rng.normal(0, 0.3, BLADES))
    feet, bearing, out = tuft(STALKS, 0.1, rng)
    stalks = arcs(feet, bearing, rng.uniform(0.9, 1.2, STALKS), 0.2 * out, 0.35, 2)
    heads = stalks.onward(0.27, 0.9)
    seeds = florets(heads, SEEDS, np.linspace(0.1, 0.055, SEEDS), 0.36, 0.3, (0, 0.95))
    outline = ((0, 0.6), (0.4, 1), (0.62, 0.9), (0.78, 0.7), (0.9, 0.42), (1, 0))
    return plant(
        [
            blades(sward, outline, 0.03, green),
            stems(stalks, 0.009, (green.mid, green.fresh, PLUME[0]), 2),
            in_flower(
                tubes(heads, ((0, 0.4), (0.5, 1), (1, 0)), 0.012, PLUME),
                blades(seeds, DIAMOND, 0.014, PLUME, veined=False),
            ),
        ],
        0.7,
    )


ASSET = small_plant(
    model=model,
    radius=0.2,
    variants=3,
    density=2.5,
    group="plants",
    months=(5.5, 11),
    winter="straw",
)
