"""A bush of lavender: a fan of violet spikes over a mound of narrow, grey leaves."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import TAU, linear_rgb, stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import blades, in_flower, plant, toned, tubes, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

SPIKES, LEAVES = 27, 44
VIOLET = ("#6a4cbc", "#9472e2", "#bfa2f6")
SAGE = "#93b49c"


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "lavender")
    sage = 0.7 * linear_rgb(SAGE) + 0.3 * green.mid
    feet, bearing, out = tuft(SPIKES, 0.1, rng)
    stalks = arcs(feet, bearing, rng.uniform(0.62, 0.78, SPIKES), 0.85 * out**1.2, -0.25 * out)
    spikes = stalks.onward(rng.uniform(0.17, 0.23, SPIKES), -0.15, 0.97)
    # Each spike is a string of whorls, which shrink toward its tip.
    at, size = np.array([0, 0.24, 0.44, 0.62, 0.78]), np.array([0.8, 1, 1, 0.85, 0.6])
    whorls = spikes.branches(at, np.arange(5) * TAU / 6, 0.2 * spikes.length[:, None], 0)
    cups = tubes(
        whorls[np.arange(len(whorls)) % 5 < 4],
        ((-0.3, 0), (1, 1)),
        np.tile(0.056 * size[:4], SPIKES),
        VIOLET,
    )
    tips = tubes(whorls[4::5], ((-0.6, 0), (0.4, 1), (1.4, 0)), 0.032, VIOLET)
    tones = 1.1 - 0.25 * out
    feet, bearing, out = tuft(LEAVES, 0.14, rng)
    foliage = arcs(feet, bearing, rng.uniform(0.42, 0.58, LEAVES), 1.15 * out, -0.3)
    return plant(
        [
            blades(
                foliage.rolled(rng.normal(0, 0.6, LEAVES)),
                ((0, 0), (0.7, 1), (1, 0)),
                0.045,
                (green.deep, 0.7 * sage, sage),
            ),
            in_flower(
                tubes(stalks, ((0.2, 0), (1, 1)), 0.009, (sage, sage, VIOLET[1])),
                toned(cups, tones),
                toned(tips, tones),
            ),
        ],
        0.3,
    )


ASSET = small_plant(
    model=model,
    radius=0.4,
    variants=3,
    density=2.5,
    group="flowers",
    months=(6, 9),
    winter="evergreen",
)
