"""Gives the ground its biomes' materials. Their layers are built with all the others."""

from ...geometry.maths import Array
from ...rebuild.reads import remembered
from ..build import Build
from ..ground_materials.shapes import MATERIALS, Weights
from ..ground_materials.sources import adds_ground_materials
from ..terrain.ground import composed_ground
from .shapes import patch_ranks, patchy
from .shares import share_maps

_MATERIALS = (*MATERIALS, "needles")


@adds_ground_materials
@remembered()
def biome_materials(build: Build) -> Weights:
    totals: dict[str, Array] = {}
    for biome, shares in share_maps(build):
        for name in (name for name in _MATERIALS if getattr(biome, name)):
            totals[name] = totals.get(name, 0) + getattr(biome, name) * shares
    return {name: patchy(shares, _ranks(build, name)) for name, shares in totals.items()}


@remembered(len(_MATERIALS))
def _ranks(build: Build, material: str) -> Array:
    return patch_ranks(build.recipe.seed, material, composed_ground(build).axis)
