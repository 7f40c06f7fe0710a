"""A layer's density on the ground, for a heat map."""

import numpy as np

from ...geometry.maths import Array
from ..biomes.shares import layer_weight
from ..build import Build
from ..terrain.ground import ground_of
from .rules import rules_of, share_met
from .settings import Layer


def density_at(build: Build, layer: Layer, points: Array) -> Array:
    """The copies per m² at each 2D point of a glade that is built."""
    ground = ground_of(build)
    is_free = (np.abs(points).max(axis=1) < ground.half_size) & ground.is_free(points)
    weights = layer_weight(build, layer.biome)(points)
    return layer.density * is_free * weights * share_met(rules_of(layer), ground, points)
