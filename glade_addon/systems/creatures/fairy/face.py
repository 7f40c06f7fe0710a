"""The fairy's head, modelled round its middle, with her features drawn on."""

import numpy as np

from ....geometry.fillets import filled, laid_on, oval, stroke
from ....geometry.maths import Array, blend, lifted, linear_rgb, polar, smoothstep, turns
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import both_sides, closed, loft, painted, skinned, spline
from .settings import Fairy
from .skeleton import HEAD_BONE, SKIN, on_shoulders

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
LASH = "#47222e"


def face(fairy: Fairy) -> Mesh:
    # The rings stay level: tilted to follow the chin, they would crease it.
    sections = spline(SKULL, 4)[:, None]
    skull = closed(sections[..., :3] + lifted(polar(turns(28)) * sections[..., 3:], 0))
    ear = [(0.1, 0.005, -0.035, 0.018, 0.008), (0.138, 0, -0.018, 0.021, 0.008)]
    ear += [(0.17, -0.01, 0.004, 0.011, 0.005), (0.2, -0.022, 0.034, 0, 0)]
    nose = laid_on(skull, filled(oval(0, -0.05, 0.0055, 0.0035, 8)), (0, 0, 0), (0, 1, 0), 0.001)
    paired = [_eye(skull, fairy), painted(loft(ear, 8, 3, (0, 0, 1)), SKIN, "radiant")]
    parts = [
        painted(skull, SKIN, "radiant"),
        painted(nose, "#dc8a70", "radiant"),
        both_sides(paired),
        _smile(skull),
    ]
    return skinned(on_shoulders(joined(parts)), [HEAD_BONE])


def _eye(skull: Mesh, fairy: Fairy) -> Mesh:
    """Her right eye, drawn as seen from the front, where its outer corner is on the left."""

    def decal(shape: Mesh, depth: int, colour: str | Array, cell: str = "radiant") -> Mesh:
        laid = laid_on(skull, shape, (0.052, 0.09, -0.02), (0.45, 1, 0), 0.0006 * depth)
        return painted(laid, colour, cell)

    iris, blush = filled(oval(0.002, 0, 0.0205, 0.0255)), filled(oval(-0.014, -0.041, 0.022, 0.012))
    lit = smoothstep(0.012, -0.02, iris.positions[:, 1])
    flush = np.repeat((0.0, 0.85, 1.0), len(blush.positions) // 3)
    lid = [(0.028, 0.004, 0.0005), (0.017, 0.021, 0.003), (-0.003, 0.026, 0.0042)]
    lid += [(-0.022, 0.017, 0.0046), (-0.03, 0.0, 0.0008)]
    flick = [(-0.02, 0.017, 0.004), (-0.031, 0.015, 0.003), (-0.041, 0.021, 0.0004)]
    brow = [(0.02, 0.046, 0.0012), (-0.002, 0.051, 0.0024), (-0.027, 0.043, 0.0005)]
    return joined(
        [
            decal(blush, 1, blend(linear_rgb(SKIN), linear_rgb("#ff8a88"), flush)),
            decal(filled(oval(-0.001, 0, 0.0275, 0.0255)), 2, "#ffffff"),
            decal(iris, 3, blend(linear_rgb("#14505e"), linear_rgb("#58d8b8"), lit)),
            decal(filled(oval(0.002, 0.003, 0.0105, 0.014)), 4, "#122436", "plain"),
            decal(filled(oval(-0.006, 0.011, 0.0065, 0.0065, 10)), 5, "#ffffff", "lamp"),
            decal(filled(oval(0.01, -0.012, 0.003, 0.003, 8)), 5, "#ffffff"),
            decal(joined([stroke(lid), stroke(flick)]), 6, LASH, "plain"),
            decal(stroke(brow), 2, linear_rgb(fairy.hair) * (0.4, 0.25, 0.3), "plain"),
        ]
    )


def _smile(skull: Mesh) -> Mesh:
    mouth = oval(0, 0, 0.019, 0.011)
    mouth[:, 1] = np.minimum(mouth[:, 1], 0.1 * mouth[:, 1]) + 14 * mouth[:, 0] ** 2
    decals = ((mouth, 0.0008, "#a8384e"), (oval(0, -0.0068, 0.008, 0.0036, 10), 0.0014, "#ff8f98"))
    return joined(
        [
            painted(laid_on(skull, filled(shape), (0, 0, -0.073), (0, 1, 0), lift), tone, "radiant")
            for shape, lift, tone in decals
        ]
    )
