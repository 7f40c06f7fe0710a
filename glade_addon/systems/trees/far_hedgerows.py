"""Bushes and trees along the bounds of the fields beyond the square."""

import numpy as np

from ...geometry.maths import TAU, smoothstep, stream
from ...geometry.mesh import Mesh
from ...geometry.tracks import waves
from ...place.composing.patchwork import FarFields
from ...place.ground import Ground
from .settings import Trees

# Metres from the square's edge. Past this, a hedge is only a dark line on the land.
_FURTHEST = 330.0
# About one try in so many falls on a bound.
_TRIES = 22


def far_hedgerows(seed: int, trees: Trees, fields: FarFields, ground: Ground) -> Mesh:
    """Points with a `design`, `yaw` and `size`. Further out they are fewer and larger."""
    draws = stream(seed, "far hedgerows").random((_TRIES * 2 * trees.far_woods, 4))
    outside, (side, along) = 4 + _FURTHEST * draws[:, 0] ** 1.5, np.divmod(4 * draws[:, 1], 1)
    turned = (ground.half_size + outside) * (1 + 1j * (2 * along - 1)) * 1j**side
    points = np.c_[turned.real, turned.imag]
    # Some stretches of a bound stay open.
    is_hedged = (fields.at(points)[1] < 0.9) & (waves(seed, points, 90) > -0.3)
    chosen = np.flatnonzero(is_hedged)[: 2 * trees.far_woods]
    chosen = chosen[ground.is_free(points[chosen], 2.0)]
    sizes = 0.36 + outside[chosen] / 900 + 0.85 * smoothstep(0.78, 1, draws[chosen, 2])
    attributes = {
        "design": np.zeros(len(chosen), int),
        "yaw": TAU * draws[chosen, 3],
        "size": trees.size * sizes,
    }
    return Mesh(ground.seat(points[chosen]), attributes=attributes)
