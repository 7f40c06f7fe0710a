"""The heights that the artist's height map gives, with its erosion."""

from dataclasses import replace

from bpy.types import Image

from ...geometry.maths import Array
from ...place.relief import HeightMap
from ...place.settings import Terrain
from ...rebuild.reads import Stage, fact, remembered
from ..build import Build
from .heightmaps import HEIGHTMAP, heightmap_digest, heightmap_of


def pictured_land(build: Build) -> HeightMap | None:
    image, terrain = _heightmap_image(build), build.recipe[Terrain]
    return replace(heightmap_of(image, terrain), cut=_erosion(build)) if image else None


@fact(Stage.START, compared_by=lambda build: heightmap_digest(build.root.get(HEIGHTMAP)))
def _heightmap_image(build: Build) -> Image | None:
    return build.root.get(HEIGHTMAP)


@remembered()
def _erosion(build: Build) -> Array | None:
    """What erosion adds to the height map. It is kept, so that sculpting stays quick."""
    terrain, image = build.recipe[Terrain], _heightmap_image(build)
    if not (image and terrain.erosion):
        return None
    return heightmap_of(image, terrain).eroded(terrain.erosion).cut
