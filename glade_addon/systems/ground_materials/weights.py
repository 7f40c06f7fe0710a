"""The ground's materials in one build, from all their sources."""

from dataclasses import replace

from ...geometry.maths import Array
from ...place.horizon import is_open
from ...place.kinds import PATH, WATER
from ...place.landforms import country_of
from ...place.settings import Terrain
from ...rebuild.reads import remembered, shared
from ...rebuild.stored_masks import GROUND
from ..build import Build
from ..paint.masks import painted_family
from ..terrain.country import far_woods_map, high_ground_maps
from ..terrain.ground import composed_ground, generated_ground, ground_of
from .forest_floor import clear_of_features, forest_floor, left_to_woods
from .shapes import (
    Weights,
    bareness,
    outcrops,
    repainted,
    spills,
    steep_rock,
    steeper_than,
    strongest,
)
from .sources import SOURCES
from .trees import layered_trees, single_trees


@shared
def ground_weights(build: Build) -> Weights:
    """The weights of all that the ground's material draws."""
    return _painted(build, strongest([_unpainted(build), _under_single_trees(build)]))


@shared
def clearing_weights(build: Build) -> Weights:
    """The weights that plants give way to. Under single trees, the meadow keeps every blade."""
    return _painted(build, _unpainted(build))


@shared
def bare_ground(build: Build) -> Array | None:
    """A map of the share of generated grass and flowers that the materials take away."""
    return bareness(clearing_weights(build))


def _painted(build: Build, weights: Weights) -> Weights:
    return repainted(weights, painted_family(build, GROUND), ground_of(build).axis)


@shared
def _unpainted(build: Build) -> Weights:
    given, floor = strongest(source(build) for source in SOURCES), {**_under_layers(build)}
    # Litter lies over moss, and would hide all that a biome asks for.
    for name in floor.keys() & {"litter", "needles"}:
        floor[name] = floor[name] * (1 - 0.8 * given.get("moss", 0))
    woods = {} if (cover := far_woods_map(build)) is None else {"woods": cover}
    return strongest([_of_the_land(build), woods, floor, given])


@remembered()
def _of_the_land(build: Build) -> Weights:
    """Rock by the slope, and in open country also outcrops, scree and snow."""
    if not is_open(build.recipe[Terrain]):
        return _by_slope(build)
    ground = ground_of(build)
    room = clear_of_features(ground.mask(PATH), ground.mask(WATER))
    room = room if ground.covered is None else room * ~ground.covered
    high = {name: each * room for name, each in high_ground_maps(build).items()}
    found = strongest([_by_slope(build), high])
    if (turfed := country_of(build.recipe[Terrain].landform).turfed) and "rock" in found:
        found["rock"] = found["rock"] * steeper_than(turfed, ground.normals)
    edged = {"rock": outcrops, "scree": spills}
    return {name: edged[name](each) if name in edged else each for name, each in found.items()}


@remembered()
def _under_single_trees(build: Build) -> Weights:
    return _left_by_land(build, _floor_of(build, "single"))


@remembered()
def _under_layers(build: Build) -> Weights:
    return _left_by_land(build, _floor_of(build, "layered"))


@remembered(2)
def _floor_of(build: Build, which: str) -> Weights:
    """The floor under "single" or "layered" trees, which stays while a feature moves none."""
    if not len(trees := (single_trees if which == "single" else layered_trees)(build)):
        return {}
    ground = composed_ground(build)
    return forest_floor(build.recipe.seed, ground.axis, ground.half_size, trees)


def _left_by_land(build: Build, floor: Weights) -> Weights:
    if not floor:
        return {}
    left = build.recipe[Terrain].forest_floor * left_to_woods(ground_of(build))
    return {name: each if name == "broadleaf" else each * left for name, each in floor.items()}


@remembered()
def _by_slope(build: Build) -> Weights:
    ground, undrawn, generated = ground_of(build), composed_ground(build), generated_ground(build)
    if ground is not generated:
        undrawn = replace(undrawn, heights=undrawn.heights + ground.heights - generated.heights)
    rock = steep_rock(ground.normals, undrawn.normals)
    # The artist's mesh has its own material, which shows no rock.
    rock = rock if ground.covered is None else rock * ~ground.covered
    return {"rock": rock} if rock.any() else {}
