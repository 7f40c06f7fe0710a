"""A stand of ripe wheat, with plaited, bearded ears that nod one way."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import TAU, blend, smoothstep, stream
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import (
    DIAMOND,
    LANCE,
    SLIVER,
    blades,
    florets,
    plant,
    stems,
    toned,
    tubes,
    tuft,
)
from ....recipe import Recipe
from ..greenery import small_plant

STALKS, GRAINS = 11, 10
# As pale as a ripe field is from afar, or each stand would be a dark speck on it.
STRAW = ("#e8c048", "#ecc044", "#f0c44c")
GRAIN = ("#e4b844", "#f0c850", "#fcdc70")


def model(_recipe: Recipe, variant: int) -> Mesh:
    rng = stream(variant, "wheat")
    feet, bearing, _ = tuft(STALKS, 0.24, rng)
    nod, lean = rng.normal(TAU / 4, 0.9, STALKS), rng.uniform(-0.04, 0.08, STALKS)
    stalks = arcs(
        feet, nod, rng.uniform(0.88, 1.06, STALKS), lean, rng.uniform(0.1, 0.6, STALKS), 3
    )
    ears = stalks.onward(0.17, 0.35, 0.99)
    grains = florets(ears, GRAINS, np.linspace(0.052, 0.04, GRAINS), 0.42, -0.2, (0, 0.85))
    beards = florets(ears, 5, 0.15, 0.24, span=(0.3, 0.9))
    flags = stalks.shoots(rng.uniform(0.35, 0.68, (STALKS, 1)), bearing[:, None], 0.34, 0.4, 1.7)
    stand = plant(
        [
            stems(stalks, 0.012, STRAW, 2),
            blades(flags, LANCE, 0.03, STRAW[1:]),
            tubes(ears, ((0, 0), (0.3, 1), (1, 0)), 0.03, GRAIN[1:], 4, 8),
            blades(grains, DIAMOND, 0.021, GRAIN, veined=False),
            blades(beards, SLIVER, 0.0035, GRAIN[1:], veined=False),
        ]
    )
    # Its foot is as warm as its ears, and not in a green plant's cool shade.
    return toned(
        stand, blend((1.6, 1.35, 1), (1, 1, 1), smoothstep(0.1, 0.8, stand.attributes["rise"]))
    )


ASSET = small_plant(
    model=model, radius=0.2, variants=3, density=9, group="plants", faces_south=True, winter="crop"
)
