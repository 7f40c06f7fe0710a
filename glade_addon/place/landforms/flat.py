"""Level land to draw on, with hills far beyond it."""

import numpy as np

from ...geometry.maths import Array
from ..settings import Terrain
from .composer import Composition
from .hills import far_hills


def heights(seed: int, terrain: Terrain, _: Composition, axis: Array) -> Array:
    outside = np.hypot(axis[None], axis[:, None]) - terrain.size / np.sqrt(2)
    return terrain.hills * far_hills(seed, axis, outside)
