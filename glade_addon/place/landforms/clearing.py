"""A shallow bowl among swells, with level ground for each landmark and a rise in the distance."""

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...geometry.noise import grid_noise
from ..settings import Terrain
from .composer import Composition, Disc
from .hills import WIDEST_BOWL, far_country, far_hills


def heights(seed: int, terrain: Terrain, composition: Composition, axis: Array) -> Array:
    outside = composition.beyond_clearing(axis)

    def mound(centre: Array, width: float) -> Array:
        # A Gaussian is separable, so it is worked out along each axis alone.
        east, north = (np.exp(-(((axis - at) / width) ** 2)).astype(np.float32) for at in centre)
        return north[:, None] * east

    levelled = 0.3 + 0.7 * smoothstep(-4, 10, outside)
    # Far cells are too wide for fine noise.
    swells = swell_heights(seed, terrain, axis) * levelled * smoothstep(160, 60, outside)
    bowl = 0.9 * smoothstep(-4, 14, outside) + 0.5 * mound(composition.shots["wide"].eye[:2], 7)
    knoll = 0.45 * mound(composition.great_tree, 4.5)
    rolling = 3.5 * grid_noise(seed, "rolling", axis / 55, 2) * smoothstep(12, 60, outside)
    rise = mound(composition.rise, 26)
    near = terrain.relief * (bowl + knoll + rolling * (1 - rise) + 3.6 * rise)
    land = swells + near + terrain.hills * far_hills(seed, axis, outside)
    if terrain.size > WIDEST_BOWL:
        land += terrain.hills * far_country(seed, axis, outside)
    for disc in (composition.landing, *composition.landmarks):
        land = _levelled(axis, land, disc)
    return land


def swell_heights(seed: int, terrain: Terrain, axis: Array) -> Array:
    return terrain.relief * grid_noise(seed, "terrain", axis / terrain.swell, terrain.octaves)


def _levelled(axis: Array, land: Array, disc: Disc) -> Array:
    """The land made flat across the middle of `disc`, at the height of its centre."""
    away = np.hypot(axis[None] - disc.centre[0], axis[:, None] - disc.centre[1])
    level = land.flat[away.argmin()]
    return level + (land - level) * smoothstep(0.6 * disc.radius, 1.5 * disc.radius, away)
