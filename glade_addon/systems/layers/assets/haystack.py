"""A haystack: a round rick under a ragged thatch, with a pole through its top."""

import numpy as np

from ....geometry.maths import blend, lifted, linear_rgb, polar, stream, turns
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import closed, loft, painted, ring_values
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop

SIDES = 44
DARK, PALE = "#a87830", "#f6d578"
# From the ground up, rows of radius, height, paleness, and how far the straws hang there.
PROFILE = np.array(
    [
        (1.45, -0.3, 0.7, 0),
        (1.3, 0.04, 0.7, 0.3),
        (1.02, 0.22, 0.35, 0.3),
        (1.14, 0.7, 0.6, 0.3),
        (1.02, 1.22, 0.15, 0),
        (1.33, 1.02, 0.7, 0.7),
        (1.14, 1.5, 0.95, 0.1),
        (0.86, 1.92, 0.6, 0),
        (0.99, 1.8, 0.75, 0.8),
        (0.72, 2.2, 1.0, 0.3),
        (0.36, 2.58, 0.6, 0),
        (0.46, 2.5, 0.85, 0.5),
        (0.1, 2.86, 1.0, 0),
    ]
)


def model(recipe: Recipe, variant: int) -> Mesh:
    rng, bearing = stream(variant, "haystack"), turns(SIDES)
    radii, heights, paleness, hang = PROFILE.T[..., None]
    straws = (np.arange(SIDES) % 2 - 0.5) * rng.uniform(0.3, 1.7, (len(PROFILE), SIDES))
    slump = np.sin(2 * bearing + variant) + np.sin(3 * bearing + 2 * heights)
    tall = rng.uniform(0.88, 1.05)
    girth = radii * (1 + 0.035 * slump + 0.035 * straws)
    rick = closed(lifted(polar(bearing, girth), tall * (heights - 0.16 * hang * straws)))
    tones = ring_values(paleness + 0.2 * straws, SIDES)
    pole = loft([(0, 0, 2.6 * tall, 0.05), (0.02, 0.06, 3.35 * tall, 0.035)], 5, 1)
    hay = blend(linear_rgb(DARK), linear_rgb(PALE), tones.clip(0, 1))
    return joined([painted(rick, hay), painted(pole, recipe[Look].bark)])


ASSET = Prop(model=model, radius=1.5, variants=2, density=0.004)
