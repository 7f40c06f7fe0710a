"""The small flowers that grow in clumps along both sides of a drawn path."""

import numpy as np

from ...geometry.maths import TAU, Array, linear_rgb, polar
from ...geometry.mesh import Mesh
from ...place.cells import draws, hashed
from ...place.kinds import is_clear_of
from ..flowers.drifts import flowers_on
from ..flowers.settings import Flowers
from .ways import Way

# Metres of each side to a clump, and the most flowers in one.
SPACING, CLUMP = 3.2, 9


def verge_flowers(way: Way, flowers: Flowers, key: int) -> Mesh:
    """Source points. Their random numbers are hashed from `key` and the place along the way."""
    spacing = SPACING / way.path.settings.flowers
    slots = np.arange(2 * int(np.ceil(way.length / spacing)))
    ids = hashed(key, way.line, slots)
    place, away, fullness, shade = draws(ids, 4).T
    along = (slots // 2 + place) * spacing
    middles = way.at(along, (-1.0) ** slots * (way.half(along) + 0.35 + 0.3 * away))
    clump, member = np.nonzero(
        np.arange(CLUMP) < CLUMP * (fullness * (along < way.length))[:, None]
    )
    own: Array = draws(hashed(ids[clump], member), 7)
    points = middles[clump] + polar(TAU * own[:, 5], 0.33 * np.sqrt(own[:, 6]))

    near = (way.path, *way.ground.neighbours(way.path))
    is_kept = is_clear_of(near, points, 0.15) & (np.abs(points).max(axis=1) < way.ground.half_size)
    swatches = np.array([linear_rgb(c) for c in (flowers.pale, flowers.golden, flowers.bright)])
    tints = swatches[(3 * shade[clump] ** 1.6).astype(int)]
    found = flowers_on(np.c_[points, way.ground.floor(points)], tints, own)
    return found.given(size=0.7 * found.attributes["size"]).picked(is_kept)
