"""The dragon's head, modelled round the middle of its skull."""

from dataclasses import replace

import numpy as np

from ....geometry.fillets import filled, fused, laid_on, oval, stroke
from ....geometry.maths import UP, Array, blend, linear_rgb, smoothstep
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import both_sides, loft, painted, skinned, turned
from .body import dark_hide
from .settings import Dragon
from .skeleton import NECK, SKULL

SCALE = 1.15
# x, y, z, half width, half depth.
CRANIUM = [
    (0, -0.44, 0.02, 0.08, 0.08),
    (0, -0.3, 0.02, 0.3, 0.29),
    (0, 0.0, 0.04, 0.43, 0.39),
    (0, 0.3, 0.02, 0.37, 0.33),
    (0, 0.58, -0.05, 0.255, 0.2),
    (0, 0.86, -0.06, 0.235, 0.18),
    (0, 1.05, -0.07, 0.19, 0.16),
    (0, 1.15, -0.09, 0.05, 0.06),
]
JAW = [
    (0, -0.3, -0.16, 0.15, 0.12),
    (0, 0.02, -0.22, 0.35, 0.22),
    (0, 0.35, -0.2, 0.3, 0.18),
    (0, 0.65, -0.2, 0.21, 0.125),
    (0, 0.93, -0.21, 0.18, 0.11),
    (0, 1.06, -0.2, 0.05, 0.04),
]
EYE, GAZE = (0.35, 0.27, 0.1), (1, 0.5, 0.1)


def head(dragon: Dragon) -> Mesh:
    skull = loft(CRANIUM, 24, 3)
    crown = smoothstep(0.24, 0.36, skull.positions[:, 2])
    parts = [
        painted(skull, blend(linear_rgb(dragon.hide), dark_hide(dragon), 0.75 * crown)),
        painted(loft(JAW, 16, 2), dragon.belly),
        painted(
            loft([(0, 0.88, 0.05, 0.08), (0, 0.92, 0.19, 0.05), (0, 0.87, 0.3, 0)], 8), dragon.belly
        ),
        both_sides([_eye(skull, dragon), _muzzle(skull, dragon), _horns(dragon)]),
    ]
    whole = joined(parts)
    return skinned(
        turned(replace(whole, positions=whole.positions * SCALE), 0, -0.12, SKULL), NECK[-1:]
    )


def _ink(dragon: Dragon) -> Array:
    return dark_hide(dragon) * 0.14


def _eye(skull: Mesh, dragon: Dragon) -> Mesh:
    def decal(shape: Mesh, depth: int, colour: str | Array, cell: str = "plain") -> Mesh:
        return painted(laid_on(skull, shape, EYE, GAZE, 0.007 * depth), colour, cell)

    # An almond, whose outer corner lifts.
    almond = oval(0, 0, 0.155, 0.115, 20)
    almond[:, 1] -= 0.2 * almond[:, 0]
    brow = [(0.13, 0.5, 0.16, 0.02), (0.225, 0.35, 0.255, 0.05), (0.33, 0.13, 0.27, 0.065)]
    brow += [(0.39, -0.1, 0.27, 0.045), (0.44, -0.3, 0.33, 0)]
    return joined(
        [
            decal(filled(almond * (1.17, 1.16) + (-0.008, 0.01)), 1, _ink(dragon)),
            decal(filled(almond), 2, "#fff6dc", "radiant"),
            decal(filled(oval(0.02, 0, 0.112, 0.11)), 3, "#ffc23a", "radiant"),
            decal(filled(oval(0.028, 0, 0.062, 0.09)), 4, _ink(dragon)),
            decal(filled(oval(0.005, 0.045, 0.027, 0.027, 8)), 5, "#ffffff", "radiant"),
            painted(fused(loft(brow, 8, 3, UP), skull, 0.04), dark_hide(dragon)),
        ]
    )


def _muzzle(skull: Mesh, dragon: Dragon) -> Mesh:
    smile = [(0.1, -0.1, 0.004), (0.17, -0.165, 0.014), (0.3, -0.19, 0.014), (0.5, -0.185, 0.004)]
    mouth = laid_on(skull, stroke(smile), (0, 0, 0), (1, 0, 0), 0.012)
    nostril = laid_on(
        skull, filled(oval(0, 0, 0.045, 0.028, 8)), (0.13, 1.0, 0.02), (1, 0.7, 0.9), 0.01
    )
    fang = loft(
        [(0.2, 0.78, -0.14, 0.04), (0.215, 0.78, -0.23, 0.03), (0.21, 0.76, -0.31, 0)], 6, 1
    )
    return joined([painted(joined([mouth, nostril]), _ink(dragon)), painted(fang, "#ffffff")])


def _horns(dragon: Dragon) -> Mesh:
    horn = [(0.17, -0.02, 0.25, 0.12), (0.25, -0.3, 0.48, 0.115), (0.32, -0.64, 0.56, 0.085)]
    horn += [(0.35, -0.93, 0.65, 0.05), (0.32, -1.1, 0.87, 0)]
    frills = []
    for z, lift, length in ((0.06, 0.2, 0.68), (-0.08, -0.04, 0.58), (-0.18, -0.24, 0.42)):
        root, line = np.array([0.33, -0.04, z]), np.array([0.5 * length, -length, lift])
        leaf = ((0, 0.06), (0.4, 0.11), (0.75, 0.06), (1, 0))
        frills.append(loft([(*root + a * line, 0.35 * b, b) for a, b in leaf], 6, 2))
    return joined(
        [painted(loft(horn), dragon.belly, "polished"), painted(joined(frills), dragon.wings)]
    )
