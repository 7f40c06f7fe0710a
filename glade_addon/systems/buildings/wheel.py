"""A mill's wheel, which turns about X, and the trestle that carries its axle."""

import numpy as np

from ...geometry.maths import TAU, Array, blend, linear_rgb, smoothstep, turns, unit
from ...geometry.mesh import Mesh, joined
from ...geometry.modelling import loft, painted
from ..magic.home import TIMBER
from .carpentry import Footing, beams, blocks, edges, points, shades
from .joinery import IRON
from .sites import WHEEL_GAP

# In metres: the least and the greatest radius, the width, and how deep it dips in the water.
RADII, WIDTH, DIP = (1.45, 2.0), 0.8, 0.3
PADDLES, SPOKES = 16, 8
_OAK, _WEED = "#d0a870", "#5c7a48"
# Metres across the texture of grain.
_GRAIN = 0.5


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
    timbers = joined(
        [
            rim(radius - 0.2, 0.2),
            rim(0.52 * radius, 0.09),
            beams(inner, outer, 0.11, 0.13, 0.8 * shades(_OAK, 2 * SPOKES, rng), (1, 0, 0)),
            blocks(ring(0, radius - 0.23, angles), paddles, 0.6 * shades(_OAK, PADDLES, rng, 0.25)),
        ]
    )
    # It darkens inward, where little light comes, and the water leaves weed on the paddles' tips.
    out = np.hypot(*timbers.positions[:, 1:].T)
    depth = 0.55 + 0.3 * out / radius + 0.3 * smoothstep(radius - 0.45, radius - 0.1, out)
    weed = smoothstep(radius - 0.08, radius, out) * rng.uniform(0, 0.8, len(out))
    colours = blend(timbers.attributes["colour"][:, :3] * depth[:, None], linear_rgb(_WEED), weed)
    between = angles + TAU / PADDLES / 2
    straps = edges((0.125, 0.22, 0.05), 0, np.tile(between, 2))
    return joined(
        [
            _grained(timbers, colours),
            blocks(ring(sides, 0.98 * (radius - 0.2), between), straps, IRON),
            painted(axle, TIMBER),
            painted(hub, IRON),
        ]
    )


def _grained(timbers: Mesh, colours: Array) -> Mesh:
    """Squared timbers in these colours, with grain along the longer side of each face."""
    corners = timbers.positions.reshape(-1, 4, 3)
    sides = np.linalg.norm(corners[:, [1, 3]] - corners[:, :1], axis=-1)
    square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    uvs = np.where((sides[:, 0] > sides[:, 1])[:, None, None], square[:, ::-1], square)
    widths = np.minimum(sides.min(axis=1, keepdims=True) / _GRAIN, 1)
    uvs[..., 0] = uvs[..., 0] * widths + (1 - widths) * (0.618 * np.arange(len(uvs))[:, None] % 1)
    # Faces toward X are paler, so that each timber keeps its edges in the shade of the mill.
    normals = unit(np.cross(corners[:, 1] - corners[:, 0], corners[:, 3] - corners[:, 0]))
    tones = np.repeat(0.75 + 0.45 * np.abs(normals[:, :1]), 4, axis=0)
    return painted(timbers, colours * tones, "grain", uvs.reshape(-1, 2))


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
    sizes = (0.15, 0.15, 0.11, 0.17), (0.15, 0.15, 0.19, 0.24)
    return _grained(beams(starts, ends, *sizes, TIMBER, (1, 0, 0)), 1.3 * linear_rgb(TIMBER))
