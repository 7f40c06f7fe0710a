"""The colours of the fields that go on round a farmed land."""

import numpy as np

from ...geometry.grids import grades
from ...geometry.maths import Array, blend, linear_rgb, smoothstep
from ...place.relief import grid_points
from ..build import Build
from ..look.settings import Look
from .composition import coarse_model_of
from .ground import composed_ground
from .shapes import greens_at


def with_far_fields(build: Build, greens: Array, warmth: Array) -> Array:
    """A map of colours, in which each far field has those of its crop's biome."""
    if not ((model := coarse_model_of(build)) and (fields := model.far_fields)):
        return greens
    ground, biomes = composed_ground(build), {each.name: each for each in build.recipe.biomes}
    crops, gaps = (
        a.reshape(warmth.shape) for a in fields.at(grid_points(ground.axis, ground.axis))
    )
    sown = greens.copy()
    for number, name in enumerate(fields.crops):
        if biome := biomes.get(name):
            sown[crops == number] = greens_at(0.4 * warmth[crops == number], biome)
    cells = np.maximum(steps := np.gradient(ground.axis), steps[:, None])
    # A hedge is a dark line, which pales as the cells grow wider than it.
    hedged = smoothstep(1.5 + 0.5 * cells, 0, gaps) * np.minimum(0.95, 8 / cells) * (crops >= 0)
    sown = blend(sown, linear_rgb(build.recipe[Look].leaf_low), hedged)
    # Fields that are smaller than the cells would be noise.
    share = 0.2 + 0.8 * smoothstep(1.2, 0.5, cells / fields.patchwork.side)
    return blend(greens, sown, share * smoothstep(0.45, 0.3, grades(ground.heights, ground.axis)))
