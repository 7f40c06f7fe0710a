"""Trees and bushes as instances of designs, and the woods on the far hills."""

from functools import cache
from typing import Any

from ...node_groups.geometry.woods import woods
from ..shapes.trees.sites import FAR_SPECIES, far_woods
from ..shapes.trees.species import SPECIES
from .build import Build, Place
from .tree_designs import build_design

# Designs stand in rows above the glade, out of its way when they are shown.
SHELF_HEIGHT = 25.0
SHELF_SPACING = 14.0


def build_trees(build: Build) -> None:
    @cache
    def design(species: str, variant: int, great: bool) -> Any:
        row, column = -1 if great else variant, list(SPECIES).index(species) - 2.5
        stand = (column * SHELF_SPACING, row * SHELF_SPACING, SHELF_HEIGHT)
        if great:
            return build_design(build, f"Great {species.title()}", SPECIES[species].grown(), stand)
        return build_design(build, f"{species.title()} {variant + 1}", SPECIES[species], stand)

    if not build.recipe.trees.enabled:
        return
    folder = build.folder("Trees")
    for site in build.plan.sites:
        place = Place(build.plan.ground.seat(site.point[None])[0], (0, 0, site.yaw), site.size)
        instances = design(site.species, site.variant, site.great)
        name = site.key.replace("/", " ").title()
        role = "bush" if site.species == "bush" else "tree"
        build.object(site.key, name, role, folder, place=place, instances=instances)
    if build.recipe.trees.far_woods:
        _build_far_woods(build, folder)


def _build_far_woods(build: Build, folder: Any) -> None:
    recipe, plan = build.recipe, build.plan
    designs = build.design("design/far", "Glade Far Designs")
    for index, species in enumerate(FAR_SPECIES):
        # Geometry Nodes pick from a collection in the order of the names.
        name = f"Far {index + 1} {species.title()}"
        build_design(build, name, SPECIES[species].distant(), parent=designs)
    points = far_woods(recipe.seed, recipe.trees, plan.layout, plan.ground, plan.sites)
    mesh = build.mesh("woods", "Far Woods", points)
    scatter = build.nodes(woods, designs=designs)
    build.object("woods", "Far Woods", "woods", folder, mesh, modifiers=[scatter], shadows=False)
