"""The trees that the composer plans, and what the artist has left of them."""

from dataclasses import replace
from itertools import compress

import numpy as np

from ...geometry.maths import Array
from ...place.keep_out import kept_out
from ...place.kinds import BARE, TREELESS, is_clear_of
from ...place.spots import Spot
from ...rebuild.placement import spot, spots
from ...rebuild.reads import Stage, fact, remembered, shared
from ..authored import keep_out_zones
from ..biomes.shares import painted_share
from ..build import Build
from ..cameras.planned_views import framing_trees
from ..terrain.composition import coarse_model_of, composition_of
from ..terrain.footprints import drawn_footprints, is_clear_of_drawn
from ..terrain.ground import ground_of
from .design import Design, design_tree
from .settings import Trees
from .sites import Site, lone_sites, plan_sites
from .species import Species

# Metres that a trunk needs between itself and a drawn feature.
ROOM = 0.8


@remembered()
def _composed_sites(build: Build) -> list[Site]:
    if model := coarse_model_of(build):
        lone = [*model.trees, *framing_trees(build)]
        return lone_sites(build.recipe.seed, build.recipe[Trees], lone)
    return plan_sites(build.recipe.seed, build.recipe[Trees], composition_of(build))


@shared
def tree_sites(build: Build) -> list[Site]:
    """The composer's sites, less those where the artist has left no room."""
    sites = _composed_sites(build)
    points = np.array([site.point for site in sites]).reshape(-1, 2)
    room = np.array([site.trunk_radius + ROOM for site in sites])
    # A landform's lone trees stand in its own fields and glades.
    is_clear = is_clear_of_drawn(build, points, room, BARE if coarse_model_of(build) else TREELESS)
    buildings = [each for each in drawn_footprints(build) if isinstance(each.shape, Spot)]
    # No crown grows through a roof. The great tree's is too high to.
    crowns = np.array([0.8 * s.size * s.form.extent[1] * (not s.great) for s in sites])
    is_clear &= is_clear_of(buildings, points, crowns)
    is_clear &= painted_share(build, points) < 0.5
    return [*compress(sites, is_clear & ~kept_out(points, keep_out_zones(build)))]


@shared
def tree_design(build: Build, name: str, species: Species) -> Design:
    return design_tree(build.recipe.seed, name, species)


@fact(Stage.TREES)
def unmoved_sites(build: Build) -> list[Site]:
    """The generated trees that stand where they were planned."""
    trees = [(site, tree) for site in tree_sites(build) if (tree := build.find(site.key))]
    planned = np.array([site.point for site, _ in trees]).reshape(-1, 2)
    is_unmoved = np.abs(spots(build.root, [tree for _, tree in trees]) - planned).max(axis=1) < 1e-3
    return [site for site, _ in compress(trees, is_unmoved)]


def planned_trunks(build: Build) -> Array:
    """The trunks that generated plants leave free, as rows of x, y and radius.

    Other trunks hide plants.
    """
    return np.array([(*s.point, s.trunk_radius) for s in unmoved_sites(build)]).reshape(-1, 3)


@fact(Stage.TREES)
def composed_trunks(build: Build) -> Array:
    """The rows that `planned_trunks` would have if no feature were drawn."""
    sites, ledger = _composed_sites(build), build.ledger
    rows = np.array([(*site.point, site.trunk_radius) for site in sites]).reshape(-1, 3)
    trees = (ledger.blocks.get(("objects", site.key)) for site in sites)
    now = [
        spot(build.root, tree) if tree else s.point for s, tree in zip(sites, trees, strict=True)
    ]
    is_unmoved = np.abs(np.reshape(now, (-1, 2)) - rows[:, :2]).max(axis=1) < 1e-3
    is_deleted = np.array([ledger.was_deleted(site.key) for site in sites], bool)
    return rows[is_unmoved & ~is_deleted & ~kept_out(rows[:, :2], keep_out_zones(build))]


@fact(Stage.TREES)
def great_tree(build: Build) -> Site | None:
    """The great tree, as the artist has left it."""
    site, tree = next((s for s in tree_sites(build) if s.great), None), build.made("tree/great")
    if not site or not tree:
        return None
    if tree.animation_data:
        return replace(site, point=spot(build.root, tree))
    return replace(
        site, point=spot(build.root, tree), yaw=tree.rotation_euler.z, size=max(tree.scale[:])
    )


def great_trees_foot(build: Build) -> Array:
    """The great tree's foot, or where it would stand if there is no such tree."""
    great = great_tree(build)
    return ground_of(build).seat(
        (great.point if great else composition_of(build).great_tree)[None]
    )[0]
