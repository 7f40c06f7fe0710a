"""Refuses settings that are each within their limits, but together would exhaust memory."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..blender.typed import mesh_data
from ..errors import InputError
from ..rebuild import tags
from ..recipe import Recipe
from ..recipe.designs import FlowerDesign
from ..systems.authored import has_link
from ..systems.build import Build
from ..systems.flowers.settings import Flowers
from ..systems.flowers.shapes import flower, generated_designs
from ..systems.grass.settings import Grass
from ..systems.grass.shapes import BLADES_ON_SURFACES, template
from ..systems.level.build import MOST_LEVEL_FLOWERS
from ..systems.paint.designs import design_of
from ..systems.paint.patches import patches
from ..systems.sward.budget import BLADES_FOR_A_FLOWER
from ..systems.sward.extent import needs_sward

# The limit for all grass and flowers together. An evaluated vertex takes about 100 bytes.
MOST_VERTICES = 60_000_000


class Cost(NamedTuple):
    """A number of plants, the vertices of each, and advice on how to have fewer."""

    plants: int
    vertices: int
    remedy: str


def check_budget(build: Build, more: Iterable[Cost] = ()) -> None:
    costs = [*_generated(build), *_painted(build), *more]
    total = sum(cost.plants * cost.vertices for cost in costs)
    if total > MOST_VERTICES:
        worst = max(costs, key=lambda cost: cost.plants * cost.vertices)
        raise InputError(
            f"Grass and flowers would need up to {total:,} vertices, and may have "
            f"{MOST_VERTICES:,}. The largest part is {worst.plants:,} plants of "
            f"{worst.vertices:,} each. {worst.remedy}."
        )


def painted_cost(recipe: Recipe, points: int, design: FlowerDesign | None) -> Cost:
    """The cost of painted points: of flowers with this design, or with None of grass."""
    if design:
        return Cost(points, _flower_vertices(design), "Paint fewer flowers, or simpler ones")
    remedy = "Paint less grass, or lower grass.segments"
    return Cost(points * BLADES_ON_SURFACES, len(template(recipe[Grass]).positions), remedy)


def _generated(build: Build) -> Iterable[Cost]:
    grass, flowers = build.recipe[Grass], build.recipe[Flowers]
    has_level, has_sward = has_link(build, "level"), needs_sward(build.recipe)
    if grass.enabled:
        blade = len(template(grass).positions)
        count = "budget" if has_sward and grass.blades else "blades"
        yield Cost(getattr(grass, count), blade, f"Lower grass.{count} or grass.segments")
        if has_level:
            yield Cost(grass.level_most, blade, "Lower grass.level_most or grass.segments")
    if flowers.enabled:
        # Each drift draws its kind, so any share of them may be the heavier.
        designs = generated_designs(flowers)
        heaviest = _flower_vertices(designs["polar" if flowers.polar_share == 1 else "garden"])
        simpler = "flowers.garden_petals or flowers.layers"
        if has_sward and flowers.count:
            most = grass.budget // BLADES_FOR_A_FLOWER
            yield Cost(most, heaviest, f"Lower grass.budget, {simpler}")
        else:
            yield Cost(flowers.count, heaviest, f"Lower flowers.count, {simpler}")
        if has_level and flowers.level_density:
            yield Cost(MOST_LEVEL_FLOWERS, heaviest, f"Lower {simpler}")


def _painted(build: Build) -> Iterable[Cost]:
    points: dict[FlowerDesign | None, int] = {}
    for patch in patches(build.scene):
        if build.recipe.value(f"{patch[tags.ROLE]}.enabled"):
            design = design_of(patch) if patch[tags.ROLE] == "flowers" else None
            points[design] = points.get(design, 0) + len(mesh_data(patch).vertices)
    return [painted_cost(build.recipe, count, design) for design, count in points.items()]


@cache
def _flower_vertices(design: FlowerDesign) -> int:
    return len(flower(design).positions)
