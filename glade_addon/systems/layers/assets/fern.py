"""A fern: arching fronds, whose leaflets are one triangle each."""

import numpy as np

from ....geometry.maths import GOLDEN_ANGLE, blend, linear_rgb
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..forms import plant_part

SIZE = 1.2
FRONDS = LEAFLETS = 9


def model(recipe: Recipe, _variant: int) -> Mesh:
    look = recipe[Look]
    fronds = []
    for index in range(FRONDS):
        upright = index / FRONDS
        along = np.linspace(0.12, 1, LEAFLETS + 1)
        out = SIZE * (0.85 - 0.45 * upright) * along**1.5
        up = SIZE * (0.55 + 0.4 * upright) * np.sin(along * (2.2 - 0.5 * upright))
        rib = np.c_[out, 0 * along, up]
        width = 0.2 * SIZE * np.sin(np.pi * along[:-1] ** 0.8)[:, None] + 0.02
        tips = [rib[1:] + width * (0, side, -0.3) for side in (1, -1)]
        steps = np.arange(LEAFLETS)
        faces = [np.c_[steps, steps + 1, steps + LEAFLETS * n + 1] for n in (1, 2)]
        frond = Mesh(np.vstack([rib, *tips]), [np.vstack(faces)])
        light = np.r_[along, along[1:], along[1:]] * (0.45 + 0.4 * upright)
        green = blend(linear_rgb(look.valley) * 0.8, linear_rgb(look.leaf_high), light)
        fronds.append(turned(plant_part(frond, green), 2, index * GOLDEN_ANGLE))
    whole = joined(fronds)
    rise = np.linalg.norm(whole.positions, axis=1) / SIZE
    return whole.given(rise=rise, blade_height=np.full(len(rise), 0.22 * SIZE))


ASSET = Prop(model=model, radius=0.5, material="flowers", casts_shadow=False, in_mirror=False)
