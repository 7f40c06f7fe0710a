"""Gives the ground its biomes' materials. Their layers are built with all the others."""

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...place.kinds import PATH
from ...rebuild.reads import remembered
from ..build import Build
from ..ground_materials.shapes import MATERIALS, Weights
from ..ground_materials.sources import adds_ground_materials
from ..terrain.ground import composed_ground, ground_of
from .shapes import patch_ranks, patchy
from .shares import share_maps

_MATERIALS = (*MATERIALS, "needles")
# Metres beyond the detailed square over which they fade.
_FADE = 30.0


@adds_ground_materials
def biome_materials(build: Build) -> Weights:
    totals: dict[str, Array] = {}
    for biome, shares in share_maps(build):
        for name in (name for name in _MATERIALS if getattr(biome, name)):
            totals[name] = totals.get(name, 0) + getattr(biome, name) * shares
    if not totals:
        return {}
    # Paths stay clear, and the far hills' grid is too coarse for patches.
    ground = ground_of(build)
    outside = np.maximum(np.abs(ground.axis), np.abs(ground.axis[:, None])) - ground.half_size
    room = smoothstep(-0.3, 0.6, ground.mask(PATH)) * smoothstep(_FADE, 0, outside)
    return {name: patchy(room * shares, _ranks(build, name)) for name, shares in totals.items()}


@remembered(len(_MATERIALS))
def _ranks(build: Build, material: str) -> Array:
    return patch_ranks(build.recipe.seed, material, composed_ground(build).axis)
