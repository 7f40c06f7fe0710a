"""Trees and bushes as instances of designs, and the woods on the far hills."""

from typing import Any

from ...node_groups.geometry.woods import woods
from ..shapes.trees.sites import FAR_SPECIES, Site, far_woods
from ..shapes.trees.species import SPECIES
from .build import CAMERA_ONLY, Build, Place
from .tree_designs import build_design

# Designs stand in rows above the glade, out of its way when they are shown.
SHELF_HEIGHT = 25.0
SHELF_SPACING = 14.0


def build_trees(build: Build) -> None:
    designs: dict[str, Any] = {}

    def design(site: Site) -> Any:
        if site.design_name not in designs:
            row, column = (
                -1 if site.great else site.variant,
                list(SPECIES).index(site.species) - 2.5,
            )
            stand = (column * SHELF_SPACING, row * SHELF_SPACING, SHELF_HEIGHT)
            designs[site.design_name] = build_design(build, site.design_name, site.form, stand)
        return designs[site.design_name]

    if not build.recipe.trees.enabled:
        return
    folder = build.folder("Trees")
    for site in build.plan.sites:
        place = Place(build.plan.ground.seat(site.point[None])[0], (0, 0, site.yaw), site.size)
        name = site.key.replace("/", " ").title()
        role = "bush" if site.species == "bush" else "tree"
        build.object(site.key, name, role, folder, place=place, instances=design(site))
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
    build.object(
        "woods", "Far Woods", "woods", folder, mesh, modifiers=[scatter], seen_by=CAMERA_ONLY
    )
