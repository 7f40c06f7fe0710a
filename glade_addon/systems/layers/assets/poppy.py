"""Poppies: scarlet bowls with black hearts on wiry stems, and buds that hang their heads."""

import numpy as np

from ....geometry.arcs import arcs
from ....geometry.maths import TAU, stream, turns
from ....geometry.mesh import Mesh
from ....geometry.plant_parts import (
    Outline,
    blades,
    in_flower,
    leaves,
    plant,
    stems,
    toned,
    tubes,
    tuft,
)
from ....recipe import Recipe
from ...look.settings import Look
from ..greenery import greens, small_plant

FLOWERS, BUDS, LEAVES = 6, 2, 4
PETAL: Outline = ((0, 0), (0.3, 0.55), (0.66, 1), (0.93, 0.78), (1, 0.3), (0.98, 0))
CUT: Outline = ((0, 0.1), (0.4, 0.8), (0.42, 0.2), (0.65, 1), (0.67, 0.2), (0.85, 0.6), (1, 0))
SCARLET = ("#3a0c22", "#e82a28", "#fc4630", "#ff6c42")


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "poppy")
    feet, _, _ = tuft(FLOWERS, 0.28, rng)
    facing, nod = rng.normal(TAU / 4, 0.8, FLOWERS), rng.uniform(0.5, 1, FLOWERS)
    stalks = arcs(feet, facing, rng.permutation(np.linspace(0.66, 0.92, FLOWERS)), -0.1, nod, 2.5)
    petals = stalks.branches(1, turns(4) + variant, 0.095, (1.65, 1.45, 1.65, 1.45), -1.1)
    feet, bearing, _ = tuft(BUDS, 0.15, rng)
    crooks = arcs(feet, bearing, rng.uniform(0.68, 0.82, BUDS), 0.12, 2.7, 9)
    feet, bearing, _ = tuft(LEAVES, 0.14, rng)
    return plant(
        [
            stems(stalks, 0.011, green[:3]),
            stems(crooks, 0.009, green[:3], 5),
            blades(arcs(feet, bearing, 0.48, 0.25, 0.9), CUT, 0.1, green[:3]),
            in_flower(
                tubes(
                    crooks.onward(0.045),
                    ((-0.1, 0), (0.25, 1), (0.7, 1), (1, 0)),
                    0.026,
                    green[1:],
                    4,
                ),
                toned(
                    leaves(petals, PETAL, 0.135, SCARLET, 0.3, False),
                    np.resize((0.82, 1), 4 * FLOWERS),
                ),
                tubes(
                    stalks.onward(0.03),
                    ((0.1, 0.3), (0.5, 1), (0.8, 0)),
                    0.042,
                    ("#1e1428", "#1e1428", "#8fa862"),
                    6,
                ),
            ),
        ],
        0.6,
    )


ASSET = small_plant(
    model=model,
    radius=0.2,
    variants=3,
    density=5,
    group="flowers",
    faces_south=True,
    months=(5.5, 8.5),
)
