"""An open country's far woods and high ground, in one build. Nothing drawn changes them."""

import numpy as np

from ...blender.typed import present
from ...geometry.maths import Array, smoothstep
from ...place.country import GROVE, far_cover, high_ground, lines_of, stature
from ...place.landforms import country_of
from ...place.settings import Terrain
from ...rebuild.reads import remembered
from ..build import Build
from ..trees.settings import Trees
from .composition import coarse_model_of
from .ground import land_before_features


def far_ends(build: Build) -> Array:
    """The 2D points at which the seed's rivers and paths stop, far beyond the square."""
    model = present(coarse_model_of(build))
    lines = (model.lines[f.name] for f in model.features if f.kind in ("stream", "path"))
    ends = np.reshape([line[[0, -1], :2] for line in lines], (-1, 2))
    return ends[np.abs(ends).max(axis=1) > model.survey.half + GROVE]


@remembered()
def far_woods_map(build: Build) -> Array | None:
    """A map of where the land beyond the square is wooded, or None if it has no such woods."""
    terrain, model = build.recipe[Terrain], coarse_model_of(build)
    if not (model and terrain.compose and build.recipe[Trees].enabled):
        return None
    ground, country = land_before_features(build), country_of(terrain.landform)
    land = ground.axis, ground.heights, model.survey
    cover = far_cover(build.recipe.seed, *land, model.woods, country, far_ends(build))
    for level in _sea_levels(build):
        cover *= smoothstep(2, 7, ground.heights - level)
    return cover


def far_stature(build: Build, points: Array) -> Array:
    """The share of their size that the sea's wind leaves to far trees at some 2D points."""
    if not (levels := _sea_levels(build)):
        return np.ones(len(points))
    ground = land_before_features(build)
    return ground.sample(
        stature(ground.axis, ground.heights > max(levels), ground.half_size), points
    )


def _sea_levels(build: Build) -> list[float]:
    features = present(coarse_model_of(build)).features
    return [f.settings.sea_level for f in features if f.kind == "pond" and f.settings.sea]


@remembered()
def high_ground_maps(build: Build) -> dict[str, Array]:
    """The weights of outcrops, scree and snow. A staged landform has none."""
    if not (model := coarse_model_of(build)):
        return {}
    terrain, ground = build.recipe[Terrain], land_before_features(build)
    lines = lines_of(model.survey, country_of(terrain.landform), terrain.peak_snow)
    found = high_ground(build.recipe.seed, ground.axis, ground.heights, ground.half_size, lines)
    return {name: each for name, each in found.items() if each.any()}
