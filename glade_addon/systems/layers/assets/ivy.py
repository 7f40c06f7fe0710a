"""A mat of ivy: runners that creep over the ground, under dark, five-pointed leaves."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import ROOTED, SLIVER, Outline, blades, leaves, plant, toned, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

RUNNERS, LEAVES = 7, 7
LOBED: Outline = ((0.08, 0), (-0.1, 0.62), (0.2, 0.62), (0.46, 1), (0.58, 0.4), (1, 0))


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "ivy")
    feet, bearing, _ = tuft(RUNNERS, 0.1, rng)
    runners = arcs(feet + (0, 0, ROOTED), bearing, rng.uniform(0.42, 0.66, RUNNERS), 1.05, 1.05)
    runners = runners.rolled(rng.normal(0, 0.4, RUNNERS))
    at, shape = np.linspace(0.08, 1, LEAVES), (RUNNERS, LEAVES)
    turn = (
        bearing[:, None] + np.resize((1.2, -1.2), LEAVES) * (1.1 - at) + rng.normal(0, 0.3, shape)
    )
    stalks = runners.shoots(at, turn, rng.uniform(0.08, 0.26, shape) * (1.1 - at), 0.45)
    size = (rng.uniform(0.18, 0.23, shape) * (1 - 0.5 * at**2)).reshape(-1, 1)
    lobes = stalks.shoots(1, turn.reshape(-1, 1), size, rng.uniform(1.4, 1.95, size.shape), 0.35)
    dark = 0.65 * green.deep + 0.2 * green.mid
    foliage = leaves(lobes, LOBED, 1.1 * size, (green.fresh, 1.1 * dark, 0.8 * dark), 0.2)
    # The youngest leaves, at the runners' ends, are the palest.
    youth = (rng.uniform(0.65, 1.35, shape) + 0.7 * at**3).reshape(-1, 1)
    wood = ("#4c5234", "#587040")
    return plant(
        [
            blades(runners, ((0, 1), (0.35, 1), (0.7, 0.8), (1, 0.5)), 0.014, wood, veined=False),
            blades(stalks, SLIVER, 0.009, wood, veined=False),
            toned(foliage, youth ** (1.5, 1, 0.4)),
        ],
        0.1,
    )


ASSET = small_plant(
    model=model, radius=0.5, variants=3, density=2, tilts=True, group="plants", winter="evergreen"
)
