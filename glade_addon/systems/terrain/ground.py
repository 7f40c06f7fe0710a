"""The ground that all else stands on, from the composer's plan to the land as it is drawn."""

from dataclasses import replace

import numpy as np

from ...geometry.maths import Array, turns
from ...geometry.triangles import Triangles
from ...place.ground import Ground
from ...place.land import shape_ground
from ...place.landforms.composer import Layout, plan_layout
from ...place.relief import Relief
from ...place.reshaping import as_drawn
from ...place.settings import Terrain
from ...rebuild.placement import LAND
from ...rebuild.reads import Stage, fact, remembered
from ..authored import moved_landmarks, own_ground
from ..build import Build
from ..paint.maps import SCULPTED, load_map, map_digest
from .brief import brief_of
from .drawn import drawn_triangles, is_terrain_remeshed, land_resolution
from .heightmaps import HEIGHTMAP, heightmap_of, heightmap_stamp


@fact(Stage.START)
def composition_of(build: Build) -> Layout:
    """Where the composer puts the landmarks and the cameras."""
    recipe = build.recipe
    return plan_layout(recipe.seed, recipe[Terrain], brief_of(recipe), moved_landmarks(build))


@fact(Stage.START)
def _relief_digest(build: Build) -> object:
    return map_digest(build.root, SCULPTED), heightmap_stamp(build.root.get(HEIGHTMAP))


def _own_relief(build: Build) -> Relief:
    _relief_digest(build)
    image = build.root.get(HEIGHTMAP)
    pictured = heightmap_of(image, build.recipe[Terrain]) if image else None
    return Relief(pictured, own_ground(build), load_map(build.root, SCULPTED))


def shaped_ground(build: Build, matrix: Array | None = None) -> Ground:
    terrain = replace(build.recipe[Terrain], resolution=land_resolution(build))
    return shape_ground(
        build.recipe.seed, terrain, composition_of(build), _own_relief(build), matrix
    )


@remembered()
def generated_ground(build: Build) -> Ground:
    """The ground that the settings give, before anything is done to its meshes."""
    return shaped_ground(build)


@remembered()
def ground_of(build: Build) -> Ground:
    """The ground as it is drawn. It holds once the stage HILLS is over."""
    generated = generated_ground(build)
    parts = [drawn_triangles(build, role) for role in LAND] * build.recipe[Terrain].enabled
    if not any(parts):
        return generated
    drawn, outline = (
        Triangles.joined([*filter(None, parts)]),
        composition_of(build).shore(turns(64)),
    )
    return as_drawn(generated, drawn, outline, not is_terrain_remeshed(build))


def meadow_centre(build: Build) -> Array:
    """The point in the air, in the middle of the fairies' ring."""
    return ground_of(build).above(np.r_[composition_of(build).fairy_ring.centre, 1.4])
