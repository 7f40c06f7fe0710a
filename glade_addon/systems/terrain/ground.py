"""The ground that all else stands on, from the composer's plan to the land as it is drawn."""

from dataclasses import replace

import numpy as np

from ...geometry.maths import Array
from ...geometry.triangles import Triangles
from ...place.features import Memory, with_features
from ...place.ground import Ground
from ...place.land import base_land
from ...place.relief import Relief
from ...place.reshaping import as_drawn
from ...place.settings import Terrain
from ...rebuild.placement import LAND
from ...rebuild.reads import Stage, fact, remembered
from ..authored import own_ground
from ..build import Build
from ..paint.maps import SCULPTED, load_map, map_digest
from .composition import composition_of
from .drawn import drawn_triangles, is_terrain_remeshed, kept_cells, land_resolution, land_split
from .footprints import composed_footprints, drawn_footprints
from .heightmaps import HEIGHTMAP, heightmap_digest
from .pictured import pictured_land


@fact(Stage.START)
def _relief_digest(build: Build) -> object:
    return map_digest(build.root, SCULPTED), heightmap_digest(build.root.get(HEIGHTMAP))


def own_relief(build: Build) -> Relief:
    _relief_digest(build)
    return Relief(pictured_land(build), own_ground(build), load_map(build.root, SCULPTED))


@remembered()
def land_before_features(build: Build) -> Ground:
    terrain = replace(build.recipe[Terrain], resolution=land_resolution(build))
    return base_land(
        build.recipe.seed, terrain, composition_of(build), own_relief(build), land_split(build)
    )


@remembered()
def composed_ground(build: Build) -> Ground:
    """The base land with the composer's features. Nothing that the artist draws changes it."""
    return with_features(land_before_features(build), composed_footprints(build))


@remembered()
def _memory(_: Build) -> Memory:
    return {}


@remembered()
def generated_ground(build: Build) -> Ground:
    """The ground with every feature, before anything is done to its meshes."""
    composed, drawn = composed_ground(build), drawn_footprints(build)
    return with_features(composed, drawn, memory=_memory(build), cells=kept_cells(build))


def moved_ground(build: Build, matrix: Array) -> Ground:
    """The generated ground for land that `matrix` will move, while its features stay put."""
    composed = with_features(land_before_features(build), composed_footprints(build), matrix)
    return with_features(
        composed, drawn_footprints(build), matrix, cells=generated_ground(build).grid.cells
    )


@remembered()
def ground_of(build: Build) -> Ground:
    """The ground as it is drawn. It holds once the stage HILLS is over."""
    generated = generated_ground(build)
    parts = [drawn_triangles(build, role) for role in LAND] * build.recipe[Terrain].enabled
    if not any(parts):
        return generated
    drawn = Triangles.joined([*filter(None, parts)])
    return as_drawn(generated, drawn, not is_terrain_remeshed(build))


def fairy_ring_centre(build: Build) -> Array:
    """The point in the air, in the middle of the fairies' ring."""
    return ground_of(build).above(np.r_[composition_of(build).fairy_ring.centre, 1.4])
