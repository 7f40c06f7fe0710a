"""A cushion of clover: leaves in threes, under round pink heads."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import TAU, stream, turns
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import (
    Outline,
    blades,
    florets,
    in_flower,
    leaves,
    plant,
    stems,
    toned,
    tubes,
    tuft,
)
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

LEAVES, HEADS, FLORETS = 14, 3, 14
HEART: Outline = ((0, 0), (0.55, 0.9), (0.88, 0.9), (1, 0.35), (0.94, 0))
BLOOMS = (("#c0588c", "#e88cb8", "#fbc4dc"), ("#c888a0", "#eeb4cc", "#fbdce8"))


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "clover")
    feet, bearing, out = tuft(LEAVES, 0.17, rng)
    stalks = arcs(feet, bearing, rng.uniform(0.36, 0.46, LEAVES) - 0.1 * out, 0.4 * out, 0.2)
    leaflets = stalks.branches(1, turns(3) + rng.uniform(0, TAU, (LEAVES, 1)), 0.075, 1.25, 0.3)
    trefoils = leaves(leaflets, HEART, 0.072, (green.deep, green.fresh, green.mid), 0.22)
    feet, bearing, out = tuft(HEADS, 0.14, rng)
    tall = arcs(feet, bearing, rng.uniform(0.47, 0.56, HEADS), 0.2 * out, 0.15)
    heads, bloom = tall.onward(0.062), BLOOMS[variant % 2]
    tufts = florets(heads, FLORETS, 0.037, np.linspace(2, 0.4, FLORETS), -0.7, (0.3, 0.5))
    return plant(
        [
            blades(stalks, ((0, 1), (1, 0.6)), 0.007, green[:2], veined=False),
            toned(trefoils, 1.1 - 0.3 * np.linspace(0, 1, LEAVES)),
            stems(tall, 0.008, green[:3], 1),
            in_flower(
                tubes(
                    heads,
                    ((0, 0), (0.22, 0.9), (0.55, 1), (0.86, 0.62), (1, 0)),
                    0.056,
                    bloom,
                    6,
                    5,
                ),
                blades(tufts, ((0, 0), (0.75, 1), (1, 0)), 0.016, bloom[1:], veined=False),
            ),
        ],
        0.35,
    )


ASSET = small_plant(
    model=model, radius=0.25, variants=2, density=4, tilts=True, group="plants", months=(5, 10)
)
