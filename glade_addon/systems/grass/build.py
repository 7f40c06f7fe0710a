"""Tiles of source points, and the Geometry Nodes that grow blades on them."""

from typing import Any

from ....node_groups.systems.grass.blades import blade_points, blades
from ...geometry.mesh import Mesh
from ...place.tiles import tiles
from ...rebuild import tags
from ...rebuild.modifiers import Modifier
from ...rebuild.placement import with_roles
from ...rebuild.reads import Stage, fact
from ...rebuild.steps import step
from ..authored import watched_points
from ..build import CAMERA_ONLY, Build
from ..paint.patches import SEAT
from ..terrain.colours import ground_colours
from ..terrain.composition import composition_of
from ..terrain.ground import ground_of
from ..timeline.settings import Timeline
from ..trees.planned import planned_trunks
from ..viewport.thinning import viewport_limits
from . import shapes as meadow
from .settings import Grass

# Few enough for a dab of the brush to evaluate at once.
BLADES_IN_A_TILE = 6000


@step("meadow", Stage.SOWING)
def build_meadow(build: Build) -> None:
    recipe, grass = build.recipe, build.recipe[Grass]
    if grass.enabled and grass.blades:
        land = composition_of(build), ground_of(build), ground_colours(build), planned_trunks(build)
        points = meadow.source_points(
            recipe.seed, grass, *land, watched_points(build), recipe[Timeline].shot
        )
        build_tiles(build, "grass", "Grass", points, BLADES_IN_A_TILE // grass.blades_per_point)


def build_tiles(build: Build, key: str, name: str, points: Mesh, most: int) -> list[Any]:
    """Their role is the first word of `key`. A later system gives them their modifiers."""
    role, made = key.partition("/")[0], []
    for place, tile in tiles(points, most).items():
        tile_key, tile_name = f"{key}/{place}", f"{name} {place}"
        folder = build.folder(role.title())
        mesh = build.mesh(tile_key, tile_name, tile.given(**{SEAT: tile.positions[:, 2]}))
        made.append(
            build.object(
                tile_key, tile_name, role, folder, mesh, modifiers=None, seen_by=CAMERA_ONLY
            )
        )
    return [*filter(None, made)]


def _source_keys(build: Build, role: str) -> list[str]:
    """All painted patches count as one, since the brush gives a new one its modifiers."""
    return sorted({obj.get(tags.KEY, "") for obj in sources_in_use(build, role)})


@fact(Stage.PAINT, compared_by=_source_keys)
def sources_in_use(build: Build, role: str) -> list[Any]:
    """The tiles and the painted patches of "grass" or "flowers"."""
    return [*filter(build.is_in_use, with_roles(build.scene, role))]


@step("blades", Stage.GROWING)
def build_blades(build: Build) -> None:
    """Grows the generated tiles and the painted patches alike."""
    sources = sources_in_use(build, "grass")
    stack = grass_stack(build) if sources and build.recipe[Grass].enabled else []
    for obj in sources:
        build.modify(obj, stack)


def grass_stack(build: Build) -> list[Modifier]:
    grass = build.recipe[Grass]
    shape = build.mesh("blade", "Glade Blade", meadow.template(grass))
    template = build.object("blade", "Glade Blade", "blade", build.workshop(), shape)
    material = build.library.material(f"grass_{grass.style}")
    scatter = build.nodes(
        blade_points,
        spread=meadow.SPREAD,
        height_min=grass.height_min,
        height_max=grass.height_max,
        width_min=grass.width_min,
        width_max=grass.width_max,
        bend=grass.bend,
        clumping=grass.clumping,
        seed=0,
    )
    grow = build.nodes(blades, template=template, material=material, **viewport_limits(build))
    return [scatter, grow]
