"""A low dome of heather, whose upright sprigs are thick with tiny purple flowers."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import linear_rgb, stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import SLIVER, blades, florets, in_flower, plant, toned, tubes, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

SPRIGS, BELLS = 30, 8
BLOOMS = (("#7c3f86", "#b660ac", "#e6a0d2"), ("#88407e", "#c868a8", "#f0acd0"))


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "heather")
    feet, bearing, out = tuft(SPRIGS, 0.14, rng)
    twigs = arcs(feet, bearing, rng.uniform(0.44, 0.54, SPRIGS), 1.25 * out**1.3, -0.6 * out)
    sprigs, bloom = twigs.onward(rng.uniform(0.16, 0.22, SPRIGS), -0.3, 0.92), BLOOMS[variant % 2]
    bells = florets(sprigs, BELLS, np.linspace(0.05, 0.028, BELLS), 0.85, span=(0.05, 0.85))
    needles = florets(twigs, 4, 0.15, 0.5, span=(0.45, 0.85))
    dusky = 0.6 * green.mid + 0.4 * linear_rgb(bloom[0])
    flowers = in_flower(
        toned(tubes(sprigs, ((0.1, 1), (1, 0)), 0.034, bloom), 1.08 - 0.25 * out),
        toned(blades(bells, ((0, 0), (0.8, 1)), 0.028, bloom[1:], False), 1.08 - 0.25 * out),
    )
    return plant(
        [
            tubes(
                twigs, ((0, 0), (0.7, 1), (1.15, 0)), 0.07, (0.6 * green.deep, green.deep, dusky)
            ),
            blades(needles, SLIVER, 0.032, (green.deep, dusky), veined=False),
            flowers,
        ],
        0.2,
    )


ASSET = small_plant(
    model=model,
    radius=0.4,
    variants=3,
    density=2.2,
    tilts=True,
    group="plants",
    months=(7, 11),
    winter="evergreen",
)
