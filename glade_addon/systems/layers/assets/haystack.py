"""A haystack: a round rick in a shaggy coat of straws, with a pole through its top."""

import numpy as np

from ....geometry.maths import TAU, Array, blend, lifted, linear_rgb, polar, stream, turns
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import closed, loft, mirrored_uvs, painted, ring_values
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop

SIDES, STRAWS = 16, 620
DARK, PALE = "#b49034", "#ffe884"
# From under the ground up, rows of height, radius and paleness. It is darkest under its shoulder.
PROFILE = np.array(
    [
        (-0.3, 1.25, 0.6),
        (0.0, 1.2, 0.6),
        (0.3, 1.08, 0.45),
        (0.8, 1.14, 0.3),
        (1.1, 1.25, 0.65),
        (1.55, 1.08, 0.8),
        (2.0, 0.74, 0.85),
        (2.4, 0.34, 0.9),
        (2.65, 0.05, 0.9),
    ]
)


def model(recipe: Recipe, variant: int) -> Mesh:
    rng, (levels, radii, paleness) = stream(variant, "haystack"), PROFILE.T

    def surface(bearings: Array, heights: Array, lift: Array | float = 0) -> Array:
        slump = np.sin(2 * bearings + variant) + np.sin(3 * bearings + 2 * heights)
        girth = np.interp(heights, levels, radii) * (1 + 0.04 * slump) + lift
        return lifted(polar(bearings, girth), heights)

    rick = closed(surface(turns(SIDES), levels[:, None]))
    # Each straw is a sliver that hangs from its root, and stands a little off the rick at its tip.
    tops, bearings = 2.65 - 2.4 * rng.random((STRAWS, 1)) ** 0.8, TAU * rng.random((STRAWS, 1))
    half = 0.04 / (np.interp(tops, levels, radii) + 0.05)
    aside = half * np.c_[np.ones(STRAWS), -np.ones(STRAWS), rng.normal(0, 2, STRAWS)]
    drops, lifts = rng.uniform((0.3, 0.04), (0.55, 0.13), (STRAWS, 2)).T[..., None] * (0, 0, 1)
    corners = surface(bearings + aside, tops - drops, 0.02 + lifts)
    straws = Mesh(corners.reshape(-1, 3), [np.arange(3 * STRAWS).reshape(-1, 3)])
    tones = np.interp(tops, levels, paleness) + rng.uniform(-0.25, 0.25, (STRAWS, 1)) + 0.3 * drops

    strands = rng.uniform(0, 0.65, (STRAWS, 1, 1)) * (1, 0) + [(0, 1), (0.35, 1), (0.18, 0)]

    pole = loft([(0, 0, 2.5, 0.05), (0.02, 0.06, 3.15, 0.035)], 5, 1)
    return joined(
        [
            painted(
                rick,
                _hay(ring_values(paleness[:, None] - 0.1, SIDES)),
                "grain",
                mirrored_uvs(len(levels), SIDES),
            ),
            painted(straws, _hay(tones.ravel()), "grain", strands.reshape(-1, 2)),
            painted(pole, recipe[Look].bark),
        ]
    )


def _hay(paleness: Array) -> Array:
    return blend(linear_rgb(DARK), linear_rgb(PALE), paleness.clip(0, 1))


ASSET = Prop(model=model, radius=1.5, variants=2, density=0.004)
