"""A lighthouse that faces -Y: a banded tower on a stone foot, with a gallery and a lantern room."""

import numpy as np

from ...geometry.maths import Array, lifted, polar, turns
from ...geometry.mesh import Mesh, joined, lathe
from ...geometry.modelling import ellipsoid, moved, painted, turned
from ..magic.home import GLOW, pane
from .carpentry import Footing, beams, reaching_down
from .joinery import IRON, LANTERN, SILL, porch
from .masonry import MORTAR, doorsteps, round_stonework
from .settings import LighthouseFeature

# As for a tree: the radius of its foot, the radius that it shelters, and its height.
EXTENT = (2.3, 2.6, 15.0)
_SIDES, _GALLERY, _EAVES = 20, 10.6, 13.0
# From its middle to the front of its porch.
_PORCH = 2.45
LAMP = np.add(LANTERN, (0, -_PORCH - 0.3, -0.4))


def lighthouse(settings: LighthouseFeature, footing: Footing, rng: np.random.Generator) -> Mesh:
    def wall(z: float) -> float:
        return 1.25 + 0.85 * (1 - z / _GALLERY) ** 1.5

    hues = (settings.walls, settings.bands) * 3
    joints = np.linspace(0.5, _GALLERY - 0.5, 6)
    bands = [
        _round([(wall(z), z) for z in (low, low + 0.02, (low + high) / 2, high - 0.02, high)], hue)
        for low, high, hue in zip(joints, joints[1:], hues, strict=False)
    ]
    foot = _round([(2.4, -2), (2.35, -0.6), (2.22, 0), (2.08, 1.1), (1.9, 1.2)], MORTAR)
    stones = round_stonework(lambda z: 2.22 - 0.13 * z, 1.2, rng, 1.15)
    corbel = [(1.26, _GALLERY - 0.6), (1.35, _GALLERY - 0.4), (1.9, _GALLERY - 0.1)]
    deck = [
        (2.0, _GALLERY - 0.12),
        (2.02, _GALLERY - 0.08),
        (2.02, _GALLERY + 0.06),
        (1.9, _GALLERY + 0.1),
    ]
    cap = [
        (1.35, _EAVES),
        (1.38, _EAVES + 0.06),
        (0.95, _EAVES + 0.6),
        (0.3, _EAVES + 1.1),
        (0.06, 14.9),
    ]
    posts, bars = polar(turns(14), 1.88), polar(turns(8) + 0.39, 0.98)
    rails = [
        (lifted(posts, z), lifted(np.roll(posts, 1, 0), z)) for z in _GALLERY + np.r_[0.5, 0.95]
    ]
    ironwork = [
        beams(lifted(posts, _GALLERY), lifted(posts, _GALLERY + 0.95), 0.06, 0.06, IRON, (1, 0, 0)),
        beams(lifted(bars, _GALLERY), lifted(bars, _EAVES), 0.09, 0.09, IRON, (1, 0, 0)),
        *(beams(start, end, 0.055, 0.055, IRON, (0, 0, 1)) for start, end in rails),
    ]
    portholes = [
        turned(moved(pane(0.27), (0, -wall(z) - 0.02, z)), 2, bearing)
        for z, bearing in ((5.3, 0), (9.0, 0), (5.3, 2.1), (9.0, 2.1), (5.3, -2.1), (9.0, -2.1))
    ]
    front = np.array([0, -_PORCH, 0])
    entrance = moved(porch(settings.walls, settings.bands, settings.door, rng), front)
    steps = doorsteps(SILL, lambda flat: footing(flat + front[:2]), rng)
    return joined(
        [
            reaching_down(joined([foot, entrance]), footing),
            stones,
            *bands,
            _round(corbel, settings.walls),
            _round(deck, IRON),
            _round([(1.02, _GALLERY + z) for z in (0, 0.05, 0.8, 0.85)], settings.bands),
            _round([(0.94, z) for z in (_GALLERY + 0.8, 12, _EAVES)], GLOW, "lamp"),
            _round(cap, settings.bands),
            painted(ellipsoid((0, 0, 14.45), 0.2, 8), "#d8b05a", "polished"),
            *ironwork,
            *portholes,
            moved(steps, front),
        ]
    )


def _round(profile: list[tuple[float, float]], colour: str, cell: str = "plain") -> Mesh:
    """A closed, round form through pairs of radius and height."""
    rows: Array = np.array([(0, profile[0][1]), *profile, (0, profile[-1][1])])
    return painted(lathe(rows[:, :1] * np.ones(_SIDES), rows[:, 1:]), colour, cell)
