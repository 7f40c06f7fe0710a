"""The trees that make a forest floor, in the rows that `forest_floor` takes."""

import numpy as np
from bpy.types import Object

from ....node_groups.systems.seasons.foliage import FOLIAGE
from ...geometry.maths import Array
from ...rebuild import tags
from ...rebuild.reads import Stage, fact
from ...recipe.designs import TreeDesign
from ..authored import all_trees
from ..build import Build
from ..layers.asset import Asset, Tree
from ..layers.standing import woody_rows
from ..paint.designs import design_of
from ..trees.planned import tree_sites
from ..trees.species import SPECIES, Species, designed
from .forest_floor import LEAVES, NEEDLES, NOTHING


@fact(Stage.PAINT)
def single_trees(build: Build) -> Array:
    """Those that are objects: composed, planted, or copies of either."""
    composed = ((build.find(site.key), site.form) for site in tree_sites(build))
    forms = {tree.instance_collection: form for tree, form in composed if tree}

    def shed_by(tree: Object) -> int:
        if tags.DESIGN in tree and isinstance(design := design_of(tree), TreeDesign):
            return _shed(designed(design))
        return _shed(forms.get(tree.instance_collection))

    standing = zip(*all_trees(build), strict=True)
    found = sorted((*row[:4], shed_by(obj)) for obj, row in standing if obj[tags.ROLE] == "tree")
    return np.array(found).reshape(-1, 5)


@fact(Stage.LAYERS)
def layered_trees(build: Build) -> Array:
    """Those that are copies in a layer."""

    def shed_by(asset: Asset) -> int:
        return _shed(SPECIES[asset.species] if isinstance(asset, Tree) else None)

    return woody_rows(build, "tree", shed_by)[:, [0, 1, 2, 3, 6]]


def _shed(species: Species | None) -> int:
    """What falls from a species. One of the artist's is taken to shed leaves."""
    if species and species.is_bare:
        return NOTHING
    return LEAVES if not species or species.leaves in FOLIAGE else NEEDLES
