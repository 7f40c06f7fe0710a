"""Trees and bushes as instances of designs, and the woods on the far hills."""

from collections import Counter
from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np

from ....node_groups.systems.trees.woods import woods
from ...geometry.maths import Array
from ...place.keep_out import kept_out
from ...rebuild import tags
from ...rebuild.disposal import dispose
from ...rebuild.placement import spot, spots
from ..build import CAMERA_ONLY, Build, Place
from ..viewport.thinning import viewport_reach
from .parts import build_design
from .settings import Trees
from .sites import FAR_SPECIES, Site, far_woods
from .species import SPECIES

# Designs stand in rows above the glade, out of its way when they are shown.
SHELF_HEIGHT = 25.0
SHELF_SPACING = 14.0


def build_trees(build: Build) -> None:
    designs: dict[str, Any] = {}

    def design(site: Site) -> Any:
        if (name := site.design_name) not in designs:
            row = -1 if site.great else site.variant
            column = list(SPECIES).index(site.species) - 2.5
            stand = (column * SHELF_SPACING, row * SHELF_SPACING, SHELF_HEIGHT)
            designs[name] = build_design(build, name, build.plan.design(name, site.form), stand)
        return designs[name]

    points = np.array([site.point for site in build.plan.sites]).reshape(-1, 2)
    feet = build.plan.ground.seat(points) if len(points) else ()
    for site, foot in zip(build.plan.sites, feet, strict=True):
        place = Place(foot, (0, 0, site.yaw), site.size)
        name, folder = site.key.replace("/", " ").title(), build.folder("Trees")
        role, shared = "bush" if site.species == "bush" else "tree", design(site)
        tree = build.object(site.key, name, role, folder, place=place, instances=shared)
        if tree and tree.instance_collection == shared:
            tree[tags.EXTENT] = site.form.extent
    rank_trees(build)
    _keep_strays(build)


def rank_trees(build: Build) -> None:
    ranks: Counter[str] = Counter()
    for site in build.plan.sites:
        role = site.key.partition("/")[0]
        if tree := build.ledger.blocks.get(("objects", site.key)):
            tree[tags.RANK] = ranks[role]
        ranks[role] += 1


def _keep_strays(build: Build) -> None:
    """An edited tree that has lost its site, to a seed or a landmark, stays where it stands.

    Only the switch, or a count that is too low to include it, parks it.
    """
    ledger, trees = build.ledger, build.recipe[Trees]
    counts = {"tree": trees.count, "bush": trees.bushes}
    unasked = (block for at, block in ledger.blocks.items() if at not in ledger.wanted)
    dispose(ledger, {block for block in unasked if tags.RANK in block})
    for (_, key), tree in ledger.blocks.items():
        is_stray = tags.RANK in tree and ("objects", key) not in ledger.wanted
        if is_stray and trees.enabled and tree[tags.RANK] < counts[key.partition("/")[0]]:
            ledger.keep("objects", key)
            foot = build.plan.ground.seat(np.array([tree.location.xy]))[0]
            if tree.parent == build.root and ledger.values(tree).write({"location": foot}):
                tree[tags.SEAT] = tree.location[:]


def build_far_woods(build: Build) -> None:
    recipe, plan = build.recipe, build.plan
    if not recipe[Trees].enabled or not recipe[Trees].far_woods:
        return
    designs = build.design("design/far", "Glade Far Designs")
    for index, species in enumerate(FAR_SPECIES):
        # Geometry Nodes pick from a collection in the order of the names.
        name = f"Far {index + 1} {species.title()}"
        shapes = plan.design(name, SPECIES[species].distant())
        build_design(build, name, shapes, parent=designs, casts_shadow=False)
    points = far_woods(recipe.seed, recipe[Trees], plan.layout, plan.ground, plan.sites)
    points = points.picked(~kept_out(points.positions[:, :2], build.authored.keep_out))
    mesh, folder = build.mesh("woods", "Far Woods", points), build.folder("Trees")
    stack = [build.nodes(woods, designs=designs, **viewport_reach(build))]
    build.object("woods", "Far Woods", "woods", folder, mesh, modifiers=stack, seen_by=CAMERA_ONLY)


def unmoved_sites(build: Build) -> list[Site]:
    """The generated trees that stand where they were planned."""
    trees = [(site, tree) for site in build.plan.sites if (tree := build.made(site.key))]
    planned = np.array([site.point for site, _ in trees]).reshape(-1, 2)
    is_unmoved = np.abs(spots(build.root, [tree for _, tree in trees]) - planned).max(axis=1) < 1e-3
    return [site for site, _ in compress(trees, is_unmoved)]


def planned_trunks(build: Build) -> Array:
    """Rows of x, y and radius, which generated plants leave free. Other trunks hide plants."""
    return np.array([(*s.point, s.trunk_radius) for s in unmoved_sites(build)]).reshape(-1, 3)


def great_tree(build: Build) -> Site | None:
    """The great tree, as the artist has left it."""
    site, tree = next((s for s in build.plan.sites if s.great), None), build.made("tree/great")
    if not site or not tree:
        return None
    if tree.animation_data:
        return replace(site, point=spot(build.root, tree))
    return replace(
        site, point=spot(build.root, tree), yaw=tree.rotation_euler.z, size=max(tree.scale)
    )


def great_trees_foot(build: Build) -> Array:
    """Or where it would stand, if there is none."""
    great, plan = great_tree(build), build.plan
    return plan.ground.seat((great.point if great else plan.layout.great_tree)[None])[0]
