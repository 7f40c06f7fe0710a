"""Crooked stems, each with a bell that lights up after dark."""

from ....geometry.arcs import arcs
from ....geometry.maths import stream
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import painted
from ....geometry.plant_parts import STRAP, Outline, blades, stems, tubes, tuft
from ....recipe import Recipe
from ...look.settings import Look
from ...magic.settings import Magic
from ..asset import Prop
from ..greenery import greens

STEMS = 4
BELL: Outline = ((0, 0), (0.2, 0.62), (0.65, 0.74), (1, 1), (0.75, 0))


def model(recipe: Recipe, variant: int) -> Mesh:
    green, rng = greens(recipe[Look]), stream(variant, "lantern flower")
    feet, bearing, _ = tuft(STEMS, 0.14, rng)
    crooks = arcs(feet, bearing, rng.uniform(0.8, 1.2, STEMS), 0.06, 2.7, 5.5)
    straps = arcs(feet, bearing + 1, 0.55, 0.15, 1.3, 2)
    stalks = joined([stems(crooks, 0.016, green[:3], 6), blades(straps, STRAP, 0.05, green[:3])])
    bells = tubes(crooks.onward(0.1, 0.3, 0.995), BELL, 0.095, [recipe[Magic].bells], 6)
    return joined(
        [
            painted(stalks, stalks.attributes["colour"][:, :3]),
            painted(bells, 0.75 * bells.attributes["colour"][:, :3], "lamp"),
        ]
    )


ASSET = Prop(model=model, radius=0.3, variants=2, casts_shadow=False, density=0.2, group="flowers")
