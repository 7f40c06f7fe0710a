"""The colours of a bank that is a mesh of its own, so that it passes for the land beside it."""

import numpy as np

from ...geometry.maths import Array, blend, linear_rgb, smoothstep
from ...geometry.mesh import Mesh, rgba
from ...place.ground import Ground
from ...place.kinds import PATH
from ..look.settings import Look


def painted_bank(bank: Mesh, shore: Array, ground: Ground, greens: Array, look: Look) -> Mesh:
    """Dark and wet at the water, then sand, then turf. `shore` is metres outside the water."""
    flat = bank.positions[:, :2]
    x, y = flat.T
    beach = 0.3 + 0.2 * np.sin(1.1 * x + 0.6 * y) * np.sin(0.5 * x - 0.9 * y)
    sand = blend(
        linear_rgb(look.sand) * (0.3, 0.29, 0.3),
        0.8 * linear_rgb(look.sand),
        smoothstep(0.04, 0.3, shore),
    )
    colours = blend(sand, ground.sample(greens, flat), smoothstep(beach - 0.15, beach + 0.1, shore))
    path = smoothstep(0.4, -0.4, ground.distance(PATH, flat)) * smoothstep(0, 0.3, shore)
    return bank.given(colour=rgba(colours), path=path, openness=smoothstep(-0.05, 0.5, shore))
