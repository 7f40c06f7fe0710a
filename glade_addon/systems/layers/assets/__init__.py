"""The built-in assets. A new one is a file in this folder, and its name in PROPS."""

from dataclasses import replace
from importlib import import_module

from ...trees.species import SPECIES
from ..asset import Asset, Tree

# Each is a module that defines ASSET.
PROPS = (
    "rock",
    "boulder",
    "crag",
    "slab",
    "scree",
    "pebbles",
    "log",
    "stump",
    "haystack",
    "fern",
    "bracken",
    "tall_grass",
    "wheat",
    "clover",
    "heather",
    "ivy",
    "reed",
    "poppy",
    "bluebell",
    "lavender",
    "lupin",
    "sunflower",
    "dandelion",
    "polar_flower",
    "garden_flower",
    "toadstool",
    "glowing_mushroom",
    "lantern_flower",
)


def _tree(name: str) -> Tree:
    species, role = SPECIES[name], "bush" if name == "bush" else "tree"
    # Wider than the trunk, so that low branches keep off a path.
    radius = species.extent[0] + 0.8
    # Crowns then cover about a sixth of the ground.
    density = float(f"{min(0.055 / species.radius**2, 0.02):.1g}")
    tree = Tree(species=name, role=role, radius=radius, variants=3, density=density, group="trees")
    # Trees that one wind has bent all lean one way.
    return replace(tree, faces_south=species.form == "flag")


# By the name that a layer's `asset` gives.
ASSETS: dict[str, Asset] = {
    **{name: import_module(f"{__name__}.{name}").ASSET for name in PROPS},
    **{name: _tree(name) for name in SPECIES},
}
