"""A fern: a crown of arching fronds, with paired leaflets that taper to the tip."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import GOLDEN_ANGLE
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import ROOTED, blades, plant, toned
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

SIZE = 1.2
FRONDS, PAIRS = 8, 15


def model(recipe: Recipe, _variant: int) -> Mesh:
    green, upright = greens(recipe[Look]), np.arange(FRONDS) / FRONDS
    bearing = GOLDEN_ANGLE * np.arange(FRONDS)
    ribs = arcs(
        (0, 0, -ROOTED),
        bearing,
        SIZE * (1.16 + 0.08 * upright),
        0.4 - 0.35 * upright,
        2.2 - 0.5 * upright,
        1.7,
    )
    at = np.linspace(0.2, 0.97, PAIRS)
    reach = SIZE * np.interp(at, (0.2, 0.42, 0.7, 1), (0.1, 0.2, 0.15, 0.035))
    leaflets = ribs.pairs(at, reach, 1.25, 0.45)
    frond = blades(
        leaflets, ((0, 0), (0.25, 1), (1, 0)), 0.034 + 0.22 * leaflets.length, green[1:3]
    )
    light = np.outer(0.8 + 0.35 * upright, 0.45 + 0.75 * at.repeat(2))
    outline = [(share, 1.05 - share) for share in (0, 0.3, 0.5, 0.66, 0.8, 0.92)] + [(1.03, 0)]
    return plant(
        [blades(ribs, outline, 0.034, green), toned(frond, light.reshape(-1, 1) ** (1.3, 1, 0.5))],
        0.27,
    )


ASSET = small_plant(model=model, radius=0.5, density=0.4, group="plants", winter="rust")
