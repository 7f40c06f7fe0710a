"""The colour of the ground, which the grass on it shares. Digging and levelling leave it alone."""

from dataclasses import replace

import numpy as np

from ...geometry.maths import Array
from ...place.country import country_warmth
from ...place.horizon import is_open
from ...place.reshaping import thinned_woods
from ...place.settings import Terrain
from ...rebuild.reads import remembered, shared
from ..areas.clearings import cleared
from ..authored import felled_trees, ground_mean
from ..biomes.shares import share_maps, stripes_at
from ..build import Build
from ..look.settings import Look
from ..trees.planned import tree_sites
from ..trees.settings import Trees
from .country import far_woods_map
from .far_fields import with_far_fields
from .ground import composed_ground, land_before_features
from .shapes import grass_warmth, greens_at


@shared
def ground_colours(build: Build) -> Array:
    """A map of the green at each node of the ground, with the artist's ground image mixed in."""
    greens, own = _in_biomes(build), ground_mean(build)
    return greens if own is None else greens + (own - greens) * build.recipe[Look].image_colour


@remembered()
def _in_biomes(build: Build) -> Array:
    greens = greens_at(warmth := _warmth(build), build.recipe[Look])
    greens, changes = with_far_fields(build, greens, warmth), np.zeros_like(greens)
    for biome, shares in share_maps(build):
        some = np.nonzero(shares)
        tones = warmth[some]
        if biome.stripes:
            tones = 0.45 * tones + 0.3 * stripes_at(build, biome, some, shares[some])
        own = greens_at(tones, biome)
        changes[some] += (own - greens[some]) * (biome.tint * shares[some][:, None])
    return greens + changes


@remembered()
def _warmth(build: Build) -> Array:
    if is_open(build.recipe[Terrain]):
        land, woods = land_before_features(build), far_woods_map(build)
        warmth = country_warmth(build.recipe.seed, land.axis, land.heights)
        return warmth if woods is None else warmth - 0.45 * woods
    ground = composed_ground(build)
    shaded = replace(ground, woods=cleared(build, ground.axis, _woods(build)))
    return grass_warmth(build.recipe.seed, shaded)


def _woods(build: Build) -> Array:
    """A map of how far trees darken the ground."""
    ground, has_trees = composed_ground(build), build.recipe[Trees].enabled
    if not (has_trees and (felled := felled_trees(build))):
        return ground.woods * has_trees
    planned = {site.key: site.point for site in tree_sites(build) if site.species != "bush"}
    standing = [felled.get(key, point) for key, point in planned.items()]
    groups = [*planned.values()], [point for point in standing if point is not None]
    return thinned_woods(ground, *(np.array(points).reshape(-1, 2) for points in groups))
