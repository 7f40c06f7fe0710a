"""Trees and bushes as instances of designs, and the woods on the far hills."""

from collections import Counter

import numpy as np
from bpy.types import Collection

from ....node_groups.systems.trees.woods import woods
from ...geometry.mesh import joined
from ...place.keep_out import kept_out
from ...place.landforms import country_of
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..authored import keep_out_zones
from ..build import CAMERA_ONLY, Build, Place
from ..terrain.composition import coarse_model_of, composition_of
from ..terrain.country import far_ends, far_stature, far_woods_map
from ..terrain.footprints import is_clear_of_drawn
from ..terrain.ground import ground_of
from ..terrain.strays import keep_strays
from ..viewport.thinning import viewport_reach
from .country_woods import country_form, country_woods, far_form
from .far_hedgerows import far_hedgerows
from .parts import build_design
from .planned import tree_design, tree_sites
from .settings import Trees
from .sites import FAR_SPECIES, Site, far_woods
from .species import SPECIES

# Designs stand in rows above the glade, out of its way when they are shown.
STAND_HEIGHT = 25.0
STAND_SPACING = 14.0


@step("trees", Stage.TREES)
def build_trees(build: Build) -> None:
    designs: dict[str, Collection] = {}

    def design(site: Site) -> Collection:
        if (name := site.design_name) not in designs:
            row = -1 if site.great else site.variant
            column = list(SPECIES).index(site.species) - 2.5
            stand = (column * STAND_SPACING, row * STAND_SPACING, STAND_HEIGHT)
            designs[name] = build_design(build, name, tree_design(build, name, site.form), stand)
        return designs[name]

    points = np.array([site.point for site in tree_sites(build)]).reshape(-1, 2)
    feet = ground_of(build).seat(points) if len(points) else ()
    for site, foot in zip(tree_sites(build), feet, strict=True):
        place = Place(foot, (0, 0, site.yaw), site.size)
        name, folder = site.key.replace("/", " ").title(), build.folder("Trees")
        role, shared = "bush" if site.species == "bush" else "tree", design(site)
        tree = build.object(site.key, name, role, folder, place=place, instances=shared)
        if tree and tree.instance_collection == shared:
            tree[tags.EXTENT] = site.form.extent
    rank_trees(build)
    if (trees := build.recipe[Trees]).enabled:
        keep_strays(build, {"tree": trees.count, "bush": trees.bushes})


def rank_trees(build: Build) -> None:
    ranks: Counter[str] = Counter()
    for site in tree_sites(build):
        role = site.key.partition("/")[0]
        if tree := build.ledger.blocks.get(("objects", site.key)):
            tree[tags.RANK] = ranks[role]
        ranks[role] += 1


@step("far woods", Stage.TREES)
def build_far_woods(build: Build) -> None:
    recipe = build.recipe
    trees, cover = recipe[Trees], far_woods_map(build)
    is_wooded = cover is not None or composition_of(build).is_composed
    if not (trees.enabled and trees.far_woods and is_wooded):
        return
    designs = build.design("design/far", "Glade Far Designs")
    model = coarse_model_of(build)
    kinds = (model and model.wood_species) or FAR_SPECIES
    country = None if cover is None else country_of(recipe[Terrain].landform)
    for index, species in enumerate(kinds):
        if country and not country.species[index]:
            continue
        # Geometry Nodes pick from a collection in the order of the names.
        name = f"Far {index + 1} {species.title()}"
        form = country_form(species, country) if country else far_form(species)
        shapes = tree_design(build, name, form)
        build_design(build, name, shapes, parent=designs, casts_shadow=False)
    if cover is None or country is None:
        points = far_woods(
            recipe.seed, trees, composition_of(build), ground_of(build), tree_sites(build)
        )
    else:
        points = country_woods(
            recipe.seed, trees, country, ground_of(build), cover, far_ends(build), kinds
        )
        sizes = points.attributes["size"] * far_stature(build, points.positions[:, :2])
        points = points.given(size=sizes)
    if model and model.far_fields:
        hedgerows = far_hedgerows(recipe.seed, trees, model.far_fields, ground_of(build))
        points = joined([points, hedgerows])
    flat = points.positions[:, :2]
    points = points.picked(
        is_clear_of_drawn(build, flat, 3) & ~kept_out(flat, keep_out_zones(build))
    )
    mesh, folder = build.mesh("woods", "Far Woods", points), build.folder("Trees")
    stack = [build.nodes(woods, designs=designs, **viewport_reach(build))]
    build.object("woods", "Far Woods", "woods", folder, mesh, modifiers=stack, seen_by=CAMERA_ONLY)
