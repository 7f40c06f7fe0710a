"""An old stump, with spreading roots, a splintered rim, growth rings and moss."""

import numpy as np

from ....geometry.maths import TAU, lifted, linear_rgb, polar, smoothstep, stream, turns
from ....geometry.mesh import Mesh, capped, joined
from ....geometry.modelling import painted, ring_values
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..stones import weathered

SIDES = 30
ROOTS = 5
# Shares of the height, from under the soil to the rim, and then of the radius, across the top.
LEVELS = np.array([-0.6, 0, 0.12, 0.28, 0.55, 1])[:, None]
RINGS = np.array([0.86, 0.66, 0.58, 0.36, 0.28])[:, None]


def model(recipe: Recipe, variant: int) -> Mesh:
    look, rng = recipe[Look], stream(variant, "stump")
    radius, height = rng.uniform(0.27, 0.36), rng.uniform(0.42, 0.6)
    bearing, is_furrow = turns(SIDES), np.arange(SIDES) % 2
    lengths = rng.uniform(0.6, 1.2, ROOTS).repeat(SIDES // ROOTS)
    roots = np.roll(lengths, -3) * (0.5 + 0.5 * np.cos(ROOTS * bearing)) ** 2
    flare = (0.25 + 1.3 * roots) * np.exp(-np.maximum(LEVELS, -0.1) / 0.2)
    radii = radius * (1 + flare - 0.07 * is_furrow)
    # The tree tore away on one side, where long splinters still stand.
    torn = smoothstep(0.55, 0.95, np.cos(bearing - rng.uniform(0, TAU)))
    rim = height * (1 + torn * rng.uniform(0.05, 0.6, SIDES) + rng.normal(0, 0.02, SIDES))
    side = lifted(polar(bearing, radii), np.where(LEVELS < 1, LEVELS * height, rim))
    sawn = height + (rim - height) * smoothstep(0.6, 1, RINGS)
    top = lifted(polar(bearing, radii[-1] * RINGS), sawn)

    bark = linear_rgb(look.bark) * (0.9, 1.05, 1.05) * (1 - 0.45 * is_furrow)[:, None]
    moss = 0.95 - 0.45 * LEVELS.clip(0) + 0.15 * np.cos(bearing + variant)
    wood = linear_rgb(look.path) * np.array([1, 0.95, 0.6, 0.95, 0.6])[:, None, None]
    walls = capped(np.vstack([side, top[:1] - (0, 0, 0.02)]), side[0].mean(0), top[-1].mean(0) / 2)
    face = capped(top, top[-1].mean(0) / 2, top[-1].mean(0))
    return joined(
        [
            weathered(
                painted(walls, ring_values(np.tile(bark, (len(LEVELS) + 1, 1, 1)), SIDES)),
                0,
                ring_values(np.vstack([moss, moss[-1:]]), SIDES),
            ),
            weathered(painted(face, ring_values(wood, SIDES)), 0, 0),
        ]
    )


ASSET = Prop(model=model, radius=0.8, variants=3, tilts=True, density=0.004, material="stone")
