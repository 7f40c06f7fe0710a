"""Tiles of source points, and the Geometry Nodes that grow blades on them."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
from bpy.types import Object

from ....node_groups.systems.grass.blades import blade_points, blades
from ....node_groups.systems.paint import painted_blades
from ...geometry.digests import deep_digest, digest
from ...place.tiles import Tile
from ...rebuild import tags
from ...rebuild.modifiers import Modifier
from ...rebuild.placement import LAND, with_roles
from ...rebuild.reads import Stage, fact, remembered
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..authored import watched_points
from ..biomes.shares import grass_heights
from ..build import Build
from ..cameras.paths import artists_cameras
from ..sward.extent import is_sward, needs_sward
from ..terrain.colours import ground_colours
from ..terrain.composition import composition_of
from ..terrain.drawn import reshaping_digest
from ..terrain.ground import composed_ground, generated_ground, ground_of
from ..timeline.settings import Timeline
from ..trees.planned import composed_trunks, planned_trunks
from ..viewport.thinning import viewport_limits
from . import shapes
from .land import Land
from .points import Sowing, Spread, sow, spread_of
from .settings import Grass
from .tiles import build_tile, keep_held_tiles, split

# Few enough for a dab of the brush to evaluate at once.
BLADES_IN_A_TILE = 6000


@step("meadow", Stage.SOWING)
def build_grass_tiles(build: Build) -> None:
    grass = build.recipe[Grass]
    if not (grass.enabled and grass.blades):
        return
    if needs_sward(build.recipe):
        keep_held_tiles(build, "grass")
        return
    sowing, land, greens = _sowing(build), actual_land(build), ground_colours(build)
    flat, most = sowing.sample.points, BLADES_IN_A_TILE // grass.blades_per_point
    inputs = digest(
        sowing.digest, greens, land.trunks, deep_digest(land.composition, land.grass_heights)
    )

    def build_one(place: str, tile: Tile) -> None:
        build_tile(build, "grass", "Grass", place, tile, sowing.points(tile.rows, land, greens))

    with in_parts(build) as run:
        for place, tile in split(build, "grass", flat, flat[sowing.is_counted], most).items():
            low = np.array(tile.square[:2])
            local = land.ground.digest_within(low, low + tile.square.side)
            run(place, digest(inputs, tile.rows, local), partial(build_one, place, tile))


@remembered()
def _sowing(build: Build) -> Sowing:
    recipe, planned = build.recipe, planned_land(build)
    return sow(recipe.seed, recipe[Grass], planned, meadow_spread(build, planned))


def meadow_spread(build: Build, planned: Land) -> Spread:
    others = [(path.eyes, path.headings) for path in artists_cameras(build)]
    watched, shot = watched_points(build), build.recipe[Timeline].shot
    return spread_of(build.recipe[Grass], planned, watched, shot, others)


def planned_land(build: Build) -> Land:
    """The land as it would be with no drawn features."""
    ground = composed_ground(build)
    if any(reshaping_digest(build, role) for role in LAND):
        sculpted = ground_of(build).heights - generated_ground(build).heights
        ground = replace(ground, heights=ground.heights + sculpted)
    return Land(composition_of(build), ground, composed_trunks(build))


def actual_land(build: Build) -> Land:
    return Land(
        composition_of(build), ground_of(build), planned_trunks(build), grass_heights(build)
    )


def _source_keys(build: Build, role: str) -> list[str]:
    """The keys of the tiles and patches in use.

    All painted patches count as one, since the brush gives a new one its modifiers.
    """
    return sorted({obj.get(tags.KEY, "") for obj in sources_in_use(build, role)})


@fact(Stage.SEATING, compared_by=_source_keys)
def sources_in_use(build: Build, role: str) -> list[Object]:
    """The tiles and the painted patches of "grass" or "flowers"."""
    return [*filter(build.is_in_use, with_roles(build.scene, role))]


@step("blades", Stage.FINISH)
def build_blades(build: Build) -> None:
    """Grow blades on the generated tiles and the painted patches alike."""
    sources = sources_in_use(build, "grass")
    stack = cache(partial(grass_stack, build))
    for obj in sources:
        build.modify(obj, stack(is_sward(obj)) if build.recipe[Grass].enabled else [])


def grass_stack(build: Build, is_sown: bool = False) -> list[Modifier]:
    """The modifiers that grow blades. If `is_sown`, each point is a blade already."""
    if is_sown:
        return [build.nodes(painted_blades), _grower(build)]
    grass = build.recipe[Grass]
    scatter = build.nodes(
        blade_points,
        spread=shapes.SPREAD,
        height_min=grass.height_min,
        height_max=grass.height_max,
        width_min=grass.width_min,
        width_max=grass.width_max,
        bend=grass.bend,
        clumping=grass.clumping,
        seed=0,
    )
    return [scatter, _grower(build)]


def _grower(build: Build) -> Modifier:
    grass = build.recipe[Grass]
    shape = build.mesh("blade", "Glade Blade", shapes.template(grass))
    template = build.object("blade", "Glade Blade", "blade", build.workshop(), shape)
    material = build.library.material(f"grass_{grass.style}")
    return build.nodes(blades, template=template, material=material, **viewport_limits(build))
