"""The fairy's head, modelled round its middle, with her features drawn on."""

from dataclasses import replace

import numpy as np

from ....geometry.fillets import filled, laid_on, oval, stroke
from ....geometry.maths import blend, lifted, linear_rgb, polar, turns
from ....geometry.mesh import Mesh, grid_quads, joined
from ....geometry.modelling import both_sides, closed, loft, painted, skinned, spline
from ..eyes import Eye, drawn_eye
from .settings import Fairy
from .skeleton import HEAD_BONE, LIDS, LIPS, SKIN, on_shoulders

# From the chin to the crown: x, y, z, half width, half depth.
SKULL = [
    (0, 0.048, -0.114, 0.012, 0.012),
    (0, 0.036, -0.105, 0.045, 0.048),
    (0, 0.018, -0.077, 0.088, 0.083),
    (0, 0.004, -0.035, 0.112, 0.103),
    (0, 0, 0.02, 0.115, 0.106),
    (0, 0, 0.065, 0.092, 0.09),
    (0, 0, 0.1, 0.04, 0.04),
]
LASH = "#4f2a38"
EYE = Eye((0.052, 0.09, -0.03), (0.45, 1, 0), 0.028, 0.85, 0.55, 0.1, (0.66, 0.88), (0.33, 0.46))


def face(fairy: Fairy) -> Mesh:
    # The rings stay level: tilted to follow the chin, they would crease it.
    sections = spline(SKULL, 3)[:, None]
    skull = closed(sections[..., :3] + lifted(polar(turns(24)) * sections[..., 3:], 0))
    ear = [(0.1, 0.005, -0.035, 0.018, 0.008), (0.135, -0.002, -0.022, 0.019, 0.008)]
    ear += [(0.163, -0.016, -0.004, 0.01, 0.005), (0.19, -0.03, 0.02, 0, 0)]
    nose = laid_on(skull, filled(oval(0, -0.053, 0.005, 0.003, 8)), (0, 0, 0), (0, 1, 0), 0.001)
    paired = [_cheek_and_brow(skull, fairy), painted(loft(ear, 6, 2, (0, 0, 1)), SKIN, "radiant")]
    still = [
        painted(skull, SKIN, "radiant"),
        painted(nose, "#e39a80", "radiant"),
        both_sides(paired),
    ]
    iris = linear_rgb("#1c4658"), linear_rgb("#58c0a8")
    eyes = both_sides([drawn_eye(EYE, skull, LIDS, iris, linear_rgb(LASH))])
    return on_shoulders(joined([skinned(joined(still), [HEAD_BONE]), eyes, _mouth(skull)]))


def _cheek_and_brow(skull: Mesh, fairy: Fairy) -> Mesh:
    """Her right ones, drawn round her eye."""
    blush = filled(oval(-0.012, -0.032, 0.022, 0.011, 12))
    flush = np.repeat((0.0, 0.7, 1.0), len(blush.positions) // 3)
    brow = stroke([(0.018, 0.043, 0.001), (-0.004, 0.046, 0.002), (-0.027, 0.038, 0.0005)])
    rosy = blend(linear_rgb(SKIN), linear_rgb("#ff9490"), flush)
    return joined(
        [
            painted(laid_on(skull, shape, EYE.centre, EYE.facing, lift), tone, "radiant")
            for shape, lift, tone in (
                (blush, 0.0011, rosy),
                (brow, 0.001, linear_rgb(fairy.hair) * (0.4, 0.25, 0.3)),
            )
        ]
    )


def _mouth(skull: Mesh) -> Mesh:
    """A thin smile, whose lower edge drops to open it."""
    across, down = np.linspace(-1, 1, 9), np.linspace(0, 1, 3)[::-1, None]
    arch = np.sqrt(1 - across**2)
    x, y = np.broadcast_arrays(0.021 * across, 0.005 * across**2 - down * 0.0026 * (arch + 0.15))
    lips = Mesh(np.c_[x.ravel(), y.ravel()], [grid_quads(3, 9)])
    drop = (down * arch).ravel()
    tones = blend(linear_rgb("#8c3048"), linear_rgb("#e8707c"), drop**2)
    laid = painted(laid_on(skull, lips, (0, 0, -0.074), (0, 1, 0), 0.002), tones, "radiant")
    return replace(laid, weights={LIPS.name: drop, HEAD_BONE.name: 1 - drop})
