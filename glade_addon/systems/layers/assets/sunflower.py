"""A sunflower: one great head that faces south, on a stout stem with heart-shaped leaves."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import GOLDEN_ANGLE, TAU, stream, turns
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import LANCE, ROOTED, Outline, in_flower, leaves, plant, toned, tubes
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

PETALS, LEAVES = 15, 8
HEART: Outline = ((0.06, 0), (-0.04, 0.5), (0.16, 0.95), (0.45, 0.95), (0.76, 0.48), (1, 0))
GOLD = ("#f09c10", "#ffcc18", "#ffe028", "#ffe848")
SEEDS = ("#e8a428", "#a8661c", "#68401e", "#4c2e20", "#8c7430", "#8c7430")


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "sunflower")
    stalk = arcs(
        (0, 0, -ROOTED),
        TAU / 4 + rng.normal(0, 0.1),
        1.7 + 0.13 * variant,
        -0.03,
        rng.uniform(1.1, 1.35),
        9,
    )
    head = stalk.onward(0.05, share=1.025)
    rows = []
    for row in range(2):
        spokes = head.branches(0.15 * row, turns(PETALS) + row * TAU / PETALS / 2, 0.095, TAU / 4)
        lean = rng.normal(-0.08 - 0.16 * row, 0.08, (PETALS, 1))
        petals = spokes.branches(1, 0, rng.uniform(0.14, 0.165, (PETALS, 1)), lean, 0.35)
        rows.append(
            toned(leaves(petals, LANCE, 0.062, GOLD, 0.35, False), [(1, 0.86 + 0.14 * row, 1)])
        )
    at, turn = np.linspace(0.25, 0.86, LEAVES), GOLDEN_ANGLE * np.arange(LEAVES) + variant
    size = np.interp(at, (0.25, 0.5, 0.86), (0.34, 0.42, 0.26))[:, None]
    arms = stalk.shoots(at, turn, 0.17, 0.8, 0.6)
    hearts = arms.branches(0.9, 0, size, 0.1, rng.uniform(0.7, 1.2, (LEAVES, 1)))
    return plant(
        [
            tubes(
                stalk,
                [(share, 1 - 0.4 * share) for share in (0, 0.5, 0.78, 0.88, 0.95, 1)],
                0.05,
                green[:3],
                5,
            ),
            tubes(arms, ((0, 1), (0.6, 0.8), (1.1, 0)), 0.018, green[1:3]),
            toned(
                leaves(hearts, HEART, 0.85 * size, (green.fresh, green.mid, green.mid), 0.2),
                0.5 + 0.7 * at,
            ),
            # A bud, which the head hides while it is out.
            tubes(head, ((-1.3, 0), (-0.5, 1), (0, 0.7), (0.3, 0)), 0.1, green[1:], 6),
            in_flower(
                tubes(head, ((-1.4, 0), (-0.25, 1)), 0.22, (green.fresh, green.mid), 12, 3),
                tubes(head, ((0.1, 1), (0.42, 0.76), (0.68, 0.42), (0.8, 0)), 0.23, SEEDS, 16, 7),
                *rows,
            ),
        ],
        0.15,
    )


ASSET = small_plant(
    model=model,
    radius=0.3,
    variants=3,
    density=3,
    group="flowers",
    faces_south=True,
    months=(7, 9.8),
)
