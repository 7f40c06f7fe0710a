"""Tiles of source points, and the Geometry Nodes that grow blades on them."""

from dataclasses import replace
from typing import Any

from ....node_groups.systems.grass.blades import blade_points, blades
from ...rebuild import tags
from ...rebuild.modifiers import Modifier
from ...rebuild.placement import with_roles
from ...rebuild.reads import Stage, fact
from ...rebuild.steps import step
from ..authored import watched_points
from ..build import Build
from ..terrain.colours import ground_colours
from ..terrain.composition import composition_of
from ..terrain.footprints import drawn_footprints
from ..terrain.ground import composed_ground, generated_ground, ground_of
from ..timeline.settings import Timeline
from ..trees.planned import composed_trunks, planned_trunks
from ..viewport.thinning import viewport_limits
from . import shapes
from .land import Land
from .meadow import source_points
from .settings import Grass
from .tiles import build_tiles

# Few enough for a dab of the brush to evaluate at once.
BLADES_IN_A_TILE = 6000


@step("meadow", Stage.SOWING)
def build_meadow(build: Build) -> None:
    recipe, grass = build.recipe, build.recipe[Grass]
    if grass.enabled and grass.blades:
        view = watched_points(build), recipe[Timeline].shot
        points, planned = source_points(
            recipe.seed, grass, *meadow_lands(build), ground_colours(build), *view
        )
        most = BLADES_IN_A_TILE // grass.blades_per_point
        build_tiles(build, "grass", "Grass", points, most, planned)


def meadow_lands(build: Build) -> tuple[Land, Land]:
    """The land as it would be with no drawn features, and as it is."""
    composition, ground = composition_of(build), ground_of(build)
    undrawn = ground
    if drawn_footprints(build):
        composed, sculpted = (
            composed_ground(build),
            ground.heights - generated_ground(build).heights,
        )
        undrawn = replace(composed, heights=composed.heights + sculpted)
    return (
        Land(composition, undrawn, composed_trunks(build)),
        Land(composition, ground, planned_trunks(build)),
    )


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
    shape = build.mesh("blade", "Glade Blade", shapes.template(grass))
    template = build.object("blade", "Glade Blade", "blade", build.workshop(), shape)
    material = build.library.material(f"grass_{grass.style}")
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
    grow = build.nodes(blades, template=template, material=material, **viewport_limits(build))
    return [scatter, grow]
