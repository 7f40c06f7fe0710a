"""Grass and flowers on the meshes of the artist's level."""

import numpy as np

from ...geometry.maths import Array, stream, unit
from ...geometry.triangles import Spots, Triangles
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..authored import level_surfaces, watched_points
from ..build import Build
from ..cameras.paths import artists_cameras
from ..flowers.build import build_flower_tiles
from ..flowers.drifts import DRIFT_COVER, drifts_among
from ..flowers.settings import Flowers
from ..grass.build import BLADES_IN_A_TILE
from ..grass.settings import Grass
from ..grass.shapes import BLADES_ON_SURFACES, foreground, points_on, spaced
from ..grass.tiles import build_tiles
from ..paint.patches import surface_colours
from . import shapes

# How much of the snow reaches a floor that has something over it.
SHELTERED = 0.15
MOST_LEVEL_FLOWERS = 30_000


def level_triangles(build: Build) -> Triangles:
    return Triangles.joined([surface.triangles for surface in level_surfaces(build)])


@step("level grass", Stage.SOWING)
def build_level_grass(build: Build) -> None:
    grass, level = build.recipe[Grass], level_triangles(build)
    if not grass.enabled or not len(level.corners):
        return
    rng = stream(build.recipe.seed, "level grass")
    density, most = (n / BLADES_ON_SURFACES for n in (grass.level_density, grass.level_most))
    is_short = density * shapes.fertile_area(level, grass.level_slope) > most
    watched = _watched(build) if is_short else None
    spots, widths = shapes.grass_spots(rng, level, density, int(most), grass.level_slope, watched)
    positions = spots.of(level.corners)
    points = points_on(rng, positions, unit(spots.of(level.normals)), _soil(build, spots)).given(
        width=widths, openness=np.where(np.isinf(level.headroom(positions)), 1.0, SHELTERED)
    )
    points = points.given(colour=surface_colours(build, positions, points.attributes["soil"]))
    build_tiles(build, "grass/level", "Level Grass", points, BLADES_IN_A_TILE // BLADES_ON_SURFACES)


@step("level flowers", Stage.SOWING)
def build_level_flowers(build: Build) -> None:
    recipe, flowers, level = build.recipe, build.recipe[Flowers], level_triangles(build)
    if not flowers.enabled or not len(level.corners):
        return
    slope = recipe[Grass].level_slope
    count = min(flowers.level_density * shapes.fertile_area(level, slope), MOST_LEVEL_FLOWERS)
    rng = stream(recipe.seed, "level flower spots")
    spots = shapes.fertile_spots(rng, level, round(count / DRIFT_COVER), slope)
    for kind, points in drifts_among(recipe.seed, flowers, spots.of(level.corners)).items():
        build_flower_tiles(build, "flowers/level", "Level ", kind, points)


def _watched(build: Build) -> Array | None:
    """The 2D points before the linked camera, and before all others of the artist's."""
    linked = watched_points(build)
    found = [spaced(foreground(path.eyes, path.headings)) for path in artists_cameras(build)]
    found += [] if linked is None else [spaced(linked)]
    return spaced(np.vstack(found)) if found else None


def _soil(build: Build, spots: Spots) -> Array:
    soil = np.zeros((len(spots), 3))
    if not build.recipe[Grass].ground_colour:
        return soil
    starts = np.cumsum([0, *(len(surface.slots) for surface in level_surfaces(build))])
    order = np.argsort(spots.triangles)
    runs = np.split(order, np.searchsorted(spots.triangles[order], starts[1:-1]))
    for surface, start, rows in zip(level_surfaces(build), starts, runs, strict=False):
        soil[rows] = surface.soil(Spots(spots.triangles[rows] - start, spots.shares[rows]))
    return soil
