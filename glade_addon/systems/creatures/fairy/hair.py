"""The fairy's hair: a swept fringe, and long locks that stream behind her."""

from dataclasses import replace

import numpy as np

from ....geometry.maths import Array, blend, lifted, linear_rgb, polar, smoothstep, turns
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import ellipsoid, loft, painted, turned
from .settings import Fairy
from .skeleton import HAIR_BONES, HEAD_BONE, on_shoulders

SCALP = np.array([0.124, 0.118, 0.122])
PARTING = 0.42
# Each lock of the fringe: the bearing and the latitude of its tip, and its half width.
FRINGE = ((-1.3, -0.2, 0.04), (-0.95, 0.05, 0.036), (-0.6, 0.2, 0.032), (-0.2, 0.12, 0.028))
FRINGE += ((0.14, 0.27, 0.02), (0.8, 0.2, 0.028), (1.25, -0.12, 0.036))


def hair(fairy: Fairy) -> Mesh:
    cap = ellipsoid((0, -0.021, 0.014), SCALP, 16)
    fringe = [_fringe_lock(*lock) for lock in FRINGE]
    long = [_long_lock(around, n % 2) for n, around in enumerate(np.linspace(-1, 1, 9))]
    locks = [cap, *fringe, *long, _side_lock(1), _side_lock(-1), *_wisps()]
    tinted = [_tinted(lock, fairy, 0.5 * (n % 2 == 0)) for n, lock in enumerate(locks)]
    whole = on_shoulders(joined([*tinted, _flower()]))
    loose, ends = (smoothstep(-a, -a - 0.14, whole.positions[:, 1]) for a in (0.05, 0.16))
    names = [bone.name for bone in (HEAD_BONE, *HAIR_BONES)]
    return replace(whole, weights=dict(zip(names, (1 - loose, loose - ends, ends), strict=True)))


def _tinted(lock: Mesh, fairy: Fairy, shaded: float) -> Mesh:
    """A lock coloured deeper and rosier toward its end, with a band of shine round the crown."""
    own, height = linear_rgb(fairy.hair), lock.positions[:, 2]
    depth = 0.4 * shaded + 0.8 * smoothstep(0.06, -0.16, height)
    colours = blend(own * 0.88 + 0.09, own * (0.72, 0.42, 1.2) + (0, 0, 0.05), depth)
    shine = 0.3 * smoothstep(0.022, 0.008, np.abs(height - 0.088))
    return painted(lock, blend(colours, linear_rgb("#fff0c0"), shine), "radiant")


def _on_scalp(bearing: float | Array, latitude: float | Array, out: float | Array) -> Array:
    """Points on the scalp. Bearing is measured from the nose toward her right."""
    flat = polar(np.pi / 2 - bearing, np.cos(latitude))
    return SCALP * lifted(flat, np.sin(latitude)) * np.asarray(out)[..., None]


def _fringe_lock(bearing: float, latitude: float, width: float) -> Mesh:
    along = np.linspace(0, 1, 6)
    spine = _on_scalp(
        PARTING + (bearing - PARTING) * along**0.8,
        1.2 + (latitude - 1.2) * along**1.1,
        np.array([0.94, 1.09, 1.15, 1.14, 1.08, 1.0]),
    )
    widths = width * np.array([0.3, 0.75, 1, 0.95, 0.6, 0.02])
    across = np.cross(spine[3], spine[4] - spine[2])
    return loft(np.c_[spine, widths, widths * 0.42], 6, 2, across)


def _side_lock(side: int) -> Mesh:
    """A lock that falls before her ear, and curls in under her cheek."""
    lock = [(0.085, 0.02, 0.08, 0.015), (0.118, 0.035, 0.02, 0.021), (0.118, 0.04, -0.05, 0.018)]
    lock += [(0.103, 0.04, -0.105, 0.013), (0.105, 0.025, -0.145, 0.008), (0.128, 0, -0.16, 0)]
    return loft(np.array(lock) * (side, 1, 1, 1), 6, 2, (0, 1, 0))


def _long_lock(around: float, short: int) -> Mesh:
    """A lock down her back. `around` runs from -1 behind her left ear to 1 behind her right."""
    x, edge = np.sin(1.3 * around), around**2
    spine = np.array(
        [
            (0.03 * x, -0.03, 0.1),
            (0.095 * x, -0.09 + 0.055 * edge, 0.06),
            (0.115 * x, -0.13 + 0.06 * edge, -0.02),
            (0.115 * x, -0.19 + 0.055 * edge, -0.085 - 0.015 * edge),
            (0.125 * x, -0.29 + 0.05 * edge, -0.115 - 0.03 * edge),
            (0.14 * x, -0.39 + 0.05 * edge, -0.115 - 0.04 * edge),
            (0.135 * x, -0.48 + 0.06 * edge, -0.14 - 0.03 * edge),
            (0.17 * x, -0.56 + 0.07 * edge, -0.11 - 0.03 * edge),
        ]
    )
    spine[5:] += short * np.array([(0, 0.02, 0.02), (0, 0.05, 0.06), (0, 0.09, 0.07)])
    radii = np.array([0.025, 0.043, 0.05, 0.048, 0.044, 0.035, 0.02, 0])
    return loft(np.c_[spine, radii], 6, 2)


def _wisps() -> list[Mesh]:
    """Stray locks, which break her outline."""
    strays = (
        [(0.04, 0.02, 0.115), (0.01, 0.02, 0.155), (-0.04, 0, 0.162), (-0.09, -0.02, 0.14)],
        [(0.1, -0.03, 0.06), (0.15, -0.05, -0.02), (0.165, -0.08, -0.1), (0.21, -0.12, -0.13)],
        [(-0.1, -0.03, 0.07), (-0.155, -0.05, 0), (-0.17, -0.09, -0.09), (-0.22, -0.13, -0.1)],
    )
    return [loft(np.c_[stray, (0.009, 0.008, 0.006, 0)], 4, 3, (0, 1, 0)) for stray in strays]


def _flower() -> Mesh:
    petal = ellipsoid((0.021, 0, 0), (0.021, 0.015, 0.005), 6)
    petals = painted(joined([turned(petal, 2, angle) for angle in turns(5)]), "#ffffff", "radiant")
    heart = painted(ellipsoid((0, 0, 0.004), 0.01, 8), "#ffd04a", "radiant")
    return turned(turned(joined([petals, heart]), 0, -1.0), 2, -0.8, _on_scalp(0.9, 0.55, 1.28))
