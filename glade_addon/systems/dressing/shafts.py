"""Where shafts of light land in the woods of a composed land."""

import numpy as np

from ...geometry.grids import blurred
from ...geometry.maths import Array, smoothstep, stream
from ...place.coarse_model import CoarseModel

_TRIES = 6000
# Shafts in a group, and the metres over which a group is spread.
_GROUP, _SPREAD = 3, 2.6


def shaft_feet(seed: int, model: CoarseModel, count: int) -> Array:
    """Up to `count` 2D points, in groups. One more moves none of the others.

    Most are where the crowns part: at the edges of gaps, and along water and paths.
    """
    survey, rng = model.survey, stream(seed, "shaft feet")
    woods = blurred(model.woods, 6)
    is_parted = smoothstep(9, 2, np.minimum(model.to_path, model.to_water))
    liking = smoothstep(0.05, 0.3, woods) * (0.12 + 0.4 * is_parted + 1.6 * woods * (0.85 - woods))
    draws = rng.random((_TRIES, 3))
    spots = (2 * draws[:, :2] - 1) * survey.half
    spots = spots[draws[:, 2] < survey.at(liking, spots)].repeat(_GROUP, axis=0)[:count]
    return spots + rng.uniform(-_SPREAD, _SPREAD, spots.shape)
