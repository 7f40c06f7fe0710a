"""Lupins: tall, tapering spires of pea flowers, over leaves like spread hands."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import stream, turns
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import (
    Outline,
    blades,
    florets,
    in_flower,
    leaves,
    plant,
    stems,
    tubes,
    tuft,
)
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

SPIRES, FLORETS, HANDS, FINGERS = 2, 34, 5, 7
PEA: Outline = ((0, 0), (0.62, 1), (0.96, 0.62), (1.02, 0))
BLOOMS = (
    ("#4a3cb0", "#7c68e4", "#d4ccff"),
    ("#b83c84", "#ee7cb4", "#ffdcec"),
    ("#6c34a8", "#a868dc", "#ecd0fa"),
)


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "lupin")
    feet, bearing, _ = tuft(SPIRES, 0.13, rng)
    stalks = arcs(
        feet, bearing, rng.uniform(0.95, 1.05) * np.array([0.86, 0.66]), (0.05, 0.2), -0.1
    )
    spires, bloom = stalks.onward((0.5, 0.42), 0.1), BLOOMS[variant]
    up = np.linspace(0, 1, FLORETS)
    peas = florets(spires, FLORETS, 0.092 - 0.06 * up**1.5, 0.9, 2.1 - 1.6 * up**2, (0.05, 0.92))
    feet, bearing, out = tuft(HANDS, 0.08, rng)
    arms = arcs(feet, bearing, rng.uniform(0.66, 0.74, HANDS) - 0.15 * out, 0.5 * out, 0.3)
    fingers = arms.branches(1, turns(FINGERS), 0.15, 1.15, 0.6)
    return plant(
        [
            stems(stalks, 0.022, green[:3], 2),
            tubes(arms, ((0, 1), (0.6, 0.8), (1, 0)), 0.012, green[:3]),
            blades(fingers, ((0, 0), (0.45, 0.85), (0.8, 1), (1, 0)), 0.036, green[:3]),
            in_flower(
                tubes(
                    spires,
                    ((-0.04, 0), (0.06, 1), (0.6, 0.7), (1.04, 0)),
                    0.085,
                    (bloom[0], bloom[0], bloom[1], bloom[1], green.pale),
                    6,
                    14,
                ),
                leaves(peas, PEA, 0.72 * peas.length, bloom, -0.45, False),
            ),
        ],
        0.3,
    )


ASSET = small_plant(
    model=model, radius=0.3, variants=3, density=3, group="flowers", months=(5.3, 8)
)
