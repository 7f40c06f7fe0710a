"""A bush of lavender: a fan of violet spikes over a mound of narrow, grey leaves."""

from ....geometry.arcs import arcs
from ....geometry.maths import linear_rgb, stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import blades, in_flower, plant, toned, tubes, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

SPIKES, LEAVES = 24, 40
VIOLET = ("#7a58cc", "#9c7ae6", "#bfa2f6")
SAGE = "#93b49c"


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "lavender")
    sage = 0.7 * linear_rgb(SAGE) + 0.3 * green.mid
    feet, bearing, out = tuft(SPIKES, 0.1, rng)
    stalks = arcs(feet, bearing, rng.uniform(0.62, 0.78, SPIKES), 0.85 * out**1.2, -0.25 * out)
    spikes = stalks.onward(rng.uniform(0.19, 0.25, SPIKES), -0.15, 0.97)
    # One whorl stands apart, under the rest of the spike.
    whorls = tubes(spikes, ((-0.06, 0), (0.1, 1), (0.17, 0)), 0.042, VIOLET[1:], 3, 9)
    tips = tubes(spikes, ((0.17, 0), (0.33, 1), (0.85, 0.75), (1, 0)), 0.038, VIOLET, 4, 9)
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
                toned(whorls, tones),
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
