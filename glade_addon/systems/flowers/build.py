"""Flowers: source points in drifts, on which Geometry Nodes stand a template of each kind."""

from functools import cache

from ....node_groups.systems.flowers import flowers as grow
from ....node_groups.systems.paint import painted_flowers
from ...blender.typed import present
from ...geometry.maths import Array
from ...geometry.mesh import Mesh
from ...rebuild import tags
from ...rebuild.modifiers import Modifier
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ...recipe.designs import FlowerDesign
from ..authored import link
from ..build import Build
from ..grass.build import actual_land, planned_land, sources_in_use
from ..grass.tiles import build_tiles, keep_held_tiles
from ..paint.designs import design_key, design_of
from ..seasons.plants import seasonal_flower
from ..sward.extent import needs_sward
from ..viewport.thinning import viewport_limits
from .drifts import flower_points
from .settings import Flowers
from .shapes import flower, generated_designs

FLOWERS_IN_A_TILE = 300


@step("drifts", Stage.SOWING)
def build_drifts(build: Build) -> None:
    recipe, flowers = build.recipe, build.recipe[Flowers]
    if not (flowers.enabled and flowers.count):
        return
    if needs_sward(recipe):
        keep_held_tiles(build, "flowers/polar")
        keep_held_tiles(build, "flowers/garden")
        return
    kinds = flower_points(recipe.seed, flowers, planned_land(build), actual_land(build))
    for kind, (points, planned) in kinds.items():
        build_flower_tiles(build, "flowers", "", kind, points, planned)


def build_flower_tiles(
    build: Build, key: str, prefix: str, kind: str, points: Mesh, planned: Array | None = None
) -> None:
    name = f"{prefix}{kind.title()} Flowers"
    for tile in build_tiles(build, f"{key}/{kind}", name, points, FLOWERS_IN_A_TILE, planned):
        tile[tags.KIND] = kind


@step("blooms", Stage.FINISH)
def build_blooms(build: Build) -> None:
    """Grow flowers on the generated tiles and the painted patches alike."""
    generated = generated_designs(build.recipe[Flowers])
    stack = cache(lambda design, kind: flower_stack(build, design, kind))
    for obj in sources_in_use(build, "flowers"):
        kind: str | None = obj.get(tags.KIND)
        design = generated[kind] if kind else design_of(obj)
        build.modify(obj, stack(design, kind) if build.recipe[Flowers].enabled else [])


def flower_stack(build: Build, design: FlowerDesign, kind: str | None = None) -> list[Modifier]:
    """The modifiers that grow flowers of a design. `kind` names it if it is a generated one."""
    key, name = f"flower/{kind or design_key(design)}", f"{(kind or 'painted').title()} Flower"
    material, pictured = build.library.material("flowers"), bool(link(build, "petal_image"))
    model = flower(design, pictured)
    # A group that was edited before there were seasons would not place the anchors.
    if "Seasons" in present(build.library.group(grow).interface).items_tree:
        model = seasonal_flower(build.recipe, model, design.kind)
    shape = build.mesh(key, name, model, material)
    template = build.object(key, name, "flower", build.workshop(), shape)
    standing = build.nodes(
        grow,
        template=template,
        material=material,
        seasons="anchor" in model.attributes,
        **viewport_limits(build),
    )
    return [build.nodes(painted_flowers), standing]
