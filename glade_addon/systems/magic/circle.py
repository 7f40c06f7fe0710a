"""The summoning circle: standing stones, and the rings of runes that turn among them."""

from dataclasses import replace

import numpy as np

from ...geometry.maths import TAU, Array, lifted, linear_rgb, polar
from ...geometry.mesh import Mesh, joined, rgba
from ...geometry.modelling import loft, painted, sheet, turned
from ..layers.forms import bent
from ..layers.stones import block, stone, weathered
from ..look.settings import Look
from .settings import Magic

STONES = 7
# Of the circle's radius.
RUNES_REACH = 0.72


def standing_stones(rng: np.random.Generator, magic: Magic, look: Look, radius: float) -> Mesh:
    """They are tallest at the back, and leave the front open."""

    def standing(bearing: float, draws: Array) -> Mesh:
        height = 0.85 + 0.6 * np.sin(bearing) + 0.35 * draws[3]
        own = np.random.default_rng((draws * 2**20).astype(np.int64))
        shape = block(own, (0.46 + 0.4 * draws[5], 0.3, 1.15 * height), 6, 4, 0.05)
        slab = stone(shape, look, own, 0.6)
        slab = turned(bent(slab, 0.08 * (draws[4] - 0.5)), 2, 0, (0, 0, 0.45 * height))
        whole = joined([slab, weathered(painted(_spirals(height), magic.runes, "lamp"), 0, 0)])
        placed = turned(turned(whole, 1, 0.4 * (draws[4] - 0.5)), 2, 0, (0, radius, 0))
        return turned(placed, 2, bearing - TAU / 4)

    bearings = -TAU / 4 + TAU * (np.arange(STONES) + 0.5) / STONES
    draws = rng.random((STONES, 6))
    return joined([standing(*row) for row in zip(bearings, draws, strict=True)])


def _spirals(height: float) -> Mesh:
    """A spiral that shows through both faces of a stone."""
    angle = np.linspace(0, 1.8 * TAU, 22)
    x, z = polar(angle, (0.03 + 0.014 * angle) * min(height, 1)).T
    line = np.c_[x, 0 * x, z + 0.6 * height, 0.33 + 0 * x, 0.014 + 0 * x]
    return loft(line, 4, 1, (0, 1, 0))


def rune_rings(magic: Magic, radius: float) -> Mesh:
    """Three rings of runes: two lie over the grass, and one floats upright, to show from afar."""
    reach = RUNES_REACH * radius
    return joined(
        [
            _ring(magic, [(reach, 0.24), (0.76 * reach, 0.24)], 2),
            _ring(magic, [(0.52 * reach, 0.27), (0.36 * reach, 0.27)], 1),
            _ring(magic, [(0.8 * reach, 0.8), (0.84 * reach, 1.12)], 2),
        ]
    )


def _ring(magic: Magic, edges: list[tuple[float, float]], repeats: int) -> Mesh:
    along = np.linspace(0, 1, 49)
    band = sheet(np.array([lifted(polar(TAU * along, radius), z) for radius, z in edges]))
    uvs = np.stack(np.meshgrid(repeats * along, (0.0, 1.0)), axis=-1).reshape(-1, 2)
    colours = rgba(np.tile(linear_rgb(magic.runes), (len(uvs), 1)))
    return replace(band, attributes={"colour": colours}, uvs=uvs[band.faces[0].ravel()])
