"""The built-in assets. A new one is a file in this folder, and its name in PROPS."""

from importlib import import_module

from ...trees.species import SPECIES
from ..asset import Asset, Tree

# Each is a module that defines ASSET.
PROPS = (
    "rock",
    "log",
    "fern",
    "toadstool",
    "glowing_mushroom",
    "lantern_flower",
)


def _tree(name: str) -> Tree:
    role = "bush" if name == "bush" else "tree"
    # Wider than the trunk, so that low branches keep off a path.
    return Tree(species=name, role=role, radius=SPECIES[name].extent[0] + 0.8, variants=2)


# By the name that a layer's `asset` gives.
ASSETS: dict[str, Asset] = {
    **{name: import_module(f"{__name__}.{name}").ASSET for name in PROPS},
    **{name: _tree(name) for name in SPECIES},
}
