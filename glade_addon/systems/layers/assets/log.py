"""A fallen log. It lies along Y, with moss on its back and shelf fungi on its side."""

import numpy as np

from ....geometry.maths import Array, linear_rgb, stream
from ....geometry.mesh import Mesh, joined
from ....geometry.modelling import closed, loft, loft_rings, painted, ring_values, turned
from ....recipe import Recipe
from ...look.settings import Look
from ..asset import Prop
from ..forms import CREAM, spun
from ..stones import weathered


def model(recipe: Recipe, variant: int) -> Mesh:
    look, draws = recipe[Look], stream(variant, "log").random(3)
    half, girth = 1.3 + 0.5 * draws[0], 0.3 + 0.08 * draws[1]
    ys = np.linspace(-half, half, 5)
    rows = np.c_[0.1 * np.sin(1.5 * ys), ys, 0.8 * girth + 0.05 * ys, girth * (1 - 0.08 * ys)]
    rings = loft_rings(rows, 14, 3)
    spine = rings.mean(axis=1, keepdims=True)
    # Furrows deepen and run out.
    furrows = np.arange(14) % 2 * stream(variant, "log's bark").uniform(0.1, 1, rings.shape[:2])
    trunk = closed(spine + (rings - spine) * (1 - 0.17 * furrows[..., None]))
    moss = 0.68 + 0.24 * np.sin(2 * trunk.positions[:, 1] + 9 * draws[2])
    bark = linear_rgb(look.bark) * (1.1, 1.25, 1.3) * (1 - 0.4 * ring_values(furrows, 14))[:, None]
    around, along = np.abs(np.arange(14) / 7 - 1), np.linspace(0, 1, len(rings))
    uvs = np.stack(np.meshgrid(around, along), axis=-1)
    ends = [_end(rings[0, ::-1], -1, look), _end(rings[-1], 1, look)]
    stub = loft(
        [(0, 0.4, girth, 0.12), (0.15, 0.55, 2.3 * girth, 0.08), (0.35, 0.6, 3.1 * girth, 0.05)], 6
    )
    shelf = spun([(0, 0), (0.16, 0.02), (0.1, 0.06), (0, 0.07)], 8, 1)
    shelves = [
        turned(shelf, 2, 0, (s * girth, at, girth * h))
        for s in (1, -1)
        for at, h in ((-0.5, 1.2), (-0.25, 0.9))
    ]
    return joined(
        [
            weathered(painted(trunk, bark, "bark", ring_values(uvs, 14)), 0, moss),
            weathered(joined(ends), 0, 0),
            weathered(painted(stub, look.bark), 0, 0.4),
            weathered(painted(joined(shelves), CREAM), 0, 0),
        ]
    )


def _end(rim: Array, side: int, look: Look) -> Mesh:
    """The sawn wood inside a rim, with its rings of growth and a dark heart."""
    middle, shares = rim.mean(axis=0), np.array([0.82, 0.6, 0.5, 0.26])[:, None, None]
    face = closed(
        middle + (rim - middle) * shares + np.array([0, side, 0]) * (0.03 - 0.02 * shares)
    )
    tones = np.r_[np.repeat((1, 0.95, 0.6, 0.9), len(rim)), 1, 0.35]
    return painted(face, linear_rgb(look.path) * tones[:, None])


ASSET = Prop(model=model, radius=1.7, variants=2, tilts=True, material="stone")
