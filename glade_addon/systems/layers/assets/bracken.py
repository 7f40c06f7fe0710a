"""Bracken: bare stalks, each holding out one broad, toothed, three-cornered frond."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import Outline, blades, plant, stems, toned, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

FRONDS, PAIRS = 4, 7
TOOTHED: Outline = (
    (0, 0.6),
    (0.24, 1),
    (0.25, 0.48),
    (0.5, 0.8),
    (0.51, 0.34),
    (0.73, 0.5),
    (0.74, 0.18),
    (1, 0),
)
SMALL: Outline = ((0, 0.6), (0.4, 1), (0.41, 0.5), (1, 0))


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "bracken")
    feet, bearing, out = tuft(FRONDS, 0.16, rng)
    stalks = arcs(feet, bearing, rng.uniform(0.9, 1, FRONDS) - 0.45 * out, 0.03, 0.55, 3)
    ribs = stalks.onward(0.85, 1.15)
    at = np.linspace(0, 1, PAIRS + 1)[:-1] ** 0.85
    reach = 0.44 * (1.06 - at)
    large, small = (
        ribs.pairs(at[part], reach[part], 1.3, 0.35) for part in np.split(np.arange(PAIRS), [4])
    )
    colours = (green.mid, green.fresh, (green.fresh + green.pale) / 2)
    tones = 1.1 - 0.3 * out
    return plant(
        [
            stems(stalks, 0.018, ("#5c4a30", green.mid, green.fresh)),
            blades(
                ribs,
                ((0, 0.3), (0.3, 0.3), (0.6, 0.3), (0.88, 0.3), (0.95, 1), (1.08, 0)),
                0.04,
                colours[1:],
            ),
            toned(blades(large, TOOTHED, 0.44 * large.length, colours), tones),
            toned(blades(small, SMALL, 0.58 * small.length, colours[1:]), tones),
        ],
        0.3,
    )


ASSET = small_plant(model=model, radius=0.4, variants=3, density=1.3, group="plants", winter="rust")
