"""What a seed's map shows, from its composer's plan."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...geometry.curves import flattened
from ...geometry.maths import TAU, Array, lifted
from ...place.coarse_model import coarse_model
from ...place.land import base_land
from ...place.landforms import COMPOSED_LANDFORMS
from ...place.landforms.composer import Composition, compose
from ...place.relief import Relief
from ...place.settings import Terrain
from ...recipe import FEATURE_KINDS, Feature, Recipe
from ...recipe.biome_files import built_in_biomes
from ...recipe.biomes import Biome, biome_key, joined_biomes
from ..terrain.brief import brief_of

# Metres from the middle that a map shows: of empty land with its hills, and at least of a clearing.
_TO_THE_HILLS, _ROUND_A_CLEARING = 700.0, 2.2


@dataclass(frozen=True)
class Mark:
    """A feature on a map. Its lines have rows of x, y and half the width, and a spot's has one."""

    kind: str
    lines: tuple[Array, ...]
    biome: Biome | None = None


@dataclass(frozen=True)
class Chart:
    """Its maps are indexed [y, x], and share `axis`."""

    half_size: float
    axis: Array
    heights: Array
    woods: Array
    marks: tuple[Mark, ...]
    # The biome that covers all the land, if one does.
    biome: Biome | None = None
    wood_species: tuple[str, ...] = ()


def chart_of(recipe: Recipe, own: Relief | None = None) -> Chart:
    terrain, own = recipe[Terrain], own or Relief()
    if terrain.landform not in COMPOSED_LANDFORMS:
        return _staged(recipe, own)
    model = coarse_model(recipe.seed, terrain, own)
    usual = (replace(each.ground, name=name) for name, each in built_in_biomes().items())
    biomes = {each.name: each for each in (*usual, *model.biomes, *recipe.biomes)}
    everywhere = next((b for b in joined_biomes(model.biomes, ()) if b.everywhere), None)
    marks = tuple(_mark(each, biomes) for each in model.features)
    survey = model.survey
    land = survey.half, survey.axis, model.heights, model.woods
    return Chart(*land, marks, everywhere, model.wood_species)


def _mark(feature: Feature, biomes: dict[str, Biome]) -> Mark:
    if FEATURE_KINDS[feature.kind].form == "spot":
        return Mark(feature.kind, (np.array([[*feature.at, 3.0 * feature.size[0]]]),))
    half = getattr(feature.settings, "width", 0) / 2
    whole = (flattened(spline) * (1, 1, half) for spline in feature.outlined())
    lines = tuple(np.vstack([each[:-1:4], each[-1:]]) for each in whole)
    return Mark(feature.kind, lines, biomes.get(biome_key(getattr(feature.settings, "biome", ""))))


def _staged(recipe: Recipe, own: Relief) -> Chart:
    terrain = replace(recipe[Terrain], resolution=65)
    composition = compose(recipe.seed, terrain, brief_of(recipe), {})
    land, half = base_land(recipe.seed, terrain, composition, own), terrain.size / 2
    if terrain.compose:
        half = max(min(half, 10 * terrain.clearing), _ROUND_A_CLEARING * terrain.clearing)
    elif own.image is None and not own.mesh:
        half += _TO_THE_HILLS
    marks = tuple(_staged_marks(composition)) if terrain.compose else ()
    return Chart(half, land.axis, land.heights, land.woods, marks)


def _staged_marks(composition: Composition) -> Iterator[Mark]:
    if composition.has_pond:
        yield Mark("pond", (lifted(composition.pond.edge(np.linspace(0, TAU, 48)), 0.0),))
    if composition.path_width:
        yield Mark("path", (flattened(composition.path) * (1, 1, composition.path_width / 2),))
    for kind, disc in (("home", composition.home), ("circle", composition.circle)):
        if disc:
            yield Mark(kind, (np.array([[*disc.centre, disc.radius]]),))
    for at, radius in ((composition.great_tree, 5.5), (composition.framing_tree, 3.5)):
        yield Mark("tree", (np.array([[*at, radius]]),))
