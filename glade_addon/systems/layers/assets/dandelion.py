"""A dandelion: shaggy yellow heads and a white clock, over a rosette of toothed leaves."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import stream, turns
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import Outline, blades, florets, in_flower, plant, stems, tubes, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

HEADS, RAYS, SEEDS, LEAVES = 3, 13, 46, 7
TOOTHED: Outline = (
    (0, 0.15),
    (0.34, 0.2),
    (0.3, 0.7),
    (0.54, 0.25),
    (0.5, 0.95),
    (0.76, 0.3),
    (0.72, 1),
    (1, 0),
)
YELLOW = ("#f09c10", "#ffcc1c", "#ffe448")
DOWN = ("#b8b89c", "#eceee4", "#ffffff")


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "dandelion")
    feet, bearing, out = tuft(HEADS + 1, 0.04, rng)
    length = np.r_[0.68, rng.uniform(0.48, 0.6, HEADS)]
    stalks = arcs(feet, bearing, length, 0.22 * out, 0.55 * out, 2)
    clock, flowering = stalks[:1], stalks[1:]
    rays = [
        blades(
            flowering.branches(1, turns(RAYS) + lean, reach, lean, 0.3),
            ((0, 0), (0.85, 1), (1, 0)),
            0.36 * reach,
            YELLOW,
            False,
        )
        for reach, lean in ((0.058, 1.35), (0.044, 0.95), (0.028, 0.45))
    ]
    # The first variant has not gone to seed yet.
    lean = np.arccos(np.linspace(0.98, -0.85, SEEDS))
    seeds = florets(clock, SEEDS, 0.062, lean, span=(1, 1))
    down = [tubes(seeds, ((0, 0), (1, 1)), 0.028, DOWN)] * (variant > 0)
    feet, bearing, out = tuft(LEAVES, 0.02, rng)
    rosette = arcs(feet, bearing, rng.uniform(0.38, 0.48, LEAVES), 0.25 + 0.6 * out, 0.8)
    return plant(
        [
            blades(rosette, TOOTHED, 0.11, green[:3]),
            stems(stalks[(variant == 0) :], 0.011, green[1:], 3),
            in_flower(
                tubes(flowering.onward(0.02), ((-1.2, 0), (0, 1)), 0.028, green[1:3], 4),
                *rays,
                *down,
            ),
        ],
        0.28,
    )


ASSET = small_plant(
    model=model, radius=0.2, variants=3, density=1.5, group="flowers", months=(3.7, 7)
)
