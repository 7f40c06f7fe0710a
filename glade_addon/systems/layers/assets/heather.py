"""A low dome of heather, whose upright sprigs are thick with tiny purple flowers."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import linear_rgb, stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import (
    SLIVER,
    beaded,
    blades,
    florets,
    in_flower,
    plant,
    toned,
    tubes,
    tuft,
)
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

SPRIGS, BELLS = 30, 5
BLOOMS = (("#8c4890", "#bc68b0", "#e6a0d2"), ("#984888", "#cc70ac", "#f0acd0"))


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "heather")
    feet, bearing, out = tuft(SPRIGS, 0.12, rng)
    length = rng.uniform(0.5, 0.62, SPRIGS) - 0.06 * out**2
    twigs = arcs(feet, bearing, length, 1.15 * out**1.3, -0.55 * out)
    sprigs, bloom = twigs.onward(rng.uniform(0.2, 0.26, SPRIGS), -0.3, 0.85), BLOOMS[variant % 2]
    bells = florets(sprigs, BELLS, np.linspace(0.125, 0.07, BELLS), 0.6, -0.3, (0, 0.55))
    needles = florets(twigs, 3, 0.24, 0.4, span=(0.3, 0.65))
    dusky = 0.6 * green.mid + 0.4 * linear_rgb(bloom[0])
    tones = rng.uniform(1, 1.12, SPRIGS) - 0.25 * out
    return plant(
        [
            blades(twigs, ((0, 0), (0.65, 1), (1.1, 0)), 0.05, (green.deep, green.deep, dusky)),
            blades(needles, SLIVER, 0.04, (0.8 * green.deep, green.mid), veined=False),
            in_flower(
                toned(tubes(sprigs, ((0, 0), (0.4, 1), (1, 0)), 0.04, bloom, 4, 10), tones),
                toned(beaded(bells, 0.028, bloom, 5), tones),
            ),
        ],
        0.2,
    )


ASSET = small_plant(
    model=model,
    radius=0.4,
    variants=3,
    density=3,
    tilts=True,
    group="plants",
    months=(7, 11),
    winter="evergreen",
)
