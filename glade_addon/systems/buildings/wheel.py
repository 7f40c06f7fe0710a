"""A mill's wheel, which turns about X, and the trestle that carries its axle."""

import numpy as np

from ...geometry.maths import TAU, Array, turns
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import loft, painted
from ..magic.home import TIMBER
from .carpentry import Footing, beams, blocks, edges, points, shades
from .joinery import IRON
from .sites import WHEEL_GAP

# In metres: the least and the greatest radius, the width, and how deep it dips in the water.
RADII, WIDTH, DIP = (1.45, 2.0), 0.8, 0.3
PADDLES, SPOKES = 16, 8
_OAK = "#b08a5c"


def wheel(radius: float, rng: np.random.Generator) -> Mesh:
    sides, angles = np.array([[-0.5], [0.5]]) * WIDTH, turns(PADDLES)

    def ring(x: float | Array, reach: float, at: Array) -> Array:
        return points(x, reach * np.cos(at), reach * np.sin(at))

    def rim(reach: float, width: float) -> Mesh:
        starts, ends = (
            ring(sides, reach, angles + share * TAU / PADDLES) for share in (-0.04, 1.04)
        )
        depths = 0.09 + 0.012 * (np.arange(2 * PADDLES) % 2)
        return beams(starts, ends, width, depths, shades(_OAK, 2 * PADDLES, rng), (1, 0, 0))

    inner, outer = (ring(sides, reach, turns(SPOKES)) for reach in (0.1, radius - 0.2))
    paddles = edges((WIDTH + 0.16, 0.46, 0.05), 0, angles + rng.uniform(-0.06, 0.06, PADDLES))
    axle = loft([(-WHEEL_GAP - 0.2, 0, 0, 0.12), (WIDTH / 2 + 0.5, 0, 0, 0.12)], 8, 1, (0, 1, 0))
    hub = loft([(-WIDTH / 2 - 0.1, 0, 0, 0.25), (WIDTH / 2 + 0.1, 0, 0, 0.25)], 8, 1, (0, 1, 0))
    return joined(
        [
            rim(radius - 0.2, 0.2),
            rim(0.52 * radius, 0.09),
            beams(inner, outer, 0.11, 0.13, 0.7 * shades(_OAK, 2 * SPOKES, rng), (1, 0, 0)),
            blocks(ring(0, radius - 0.23, angles), paddles, 0.55 * shades(_OAK, PADDLES, rng, 0.2)),
            painted(axle, TIMBER),
            painted(hub, IRON),
        ]
    )


def trestle(x: float, axle: float, footing: Footing) -> Mesh:
    """The trestle beyond a wheel whose middle is at `x`, which reaches down to the bed."""
    x, splay = x + WIDTH / 2 + 0.33, np.array([-1, 1])
    feet = points(x, 0.75 * splay, 0)
    feet[:, 2] = np.minimum(footing(feet[:, :2]), axle - 0.6) - 0.3
    heads = points(x, 0.2 * splay, axle - 0.15)
    tie = heads + 0.45 * (feet - heads)
    starts, ends = (
        np.vstack([feet, tie[0], (x, -0.42, axle - 0.16)]),
        np.vstack([heads, tie[1], (x, 0.42, axle - 0.16)]),
    )
    return beams(
        starts, ends, (0.15, 0.15, 0.11, 0.17), (0.15, 0.15, 0.19, 0.24), TIMBER, (1, 0, 0)
    )
