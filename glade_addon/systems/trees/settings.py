"""The settings of the section [trees]."""

from dataclasses import dataclass

from ...recipe import section, setting
from ...recipe.designs import SPECIES


@section("trees", page="plants")
@dataclass(frozen=True)
class Trees:
    """The great tree, the ring of forest, its bushes, and the woods on the far hills."""

    enabled: bool = setting(True, "Trees", "Grow trees and bushes")
    count: int = setting(50, "Tree Count", "Number of trees, including the great tree", (0, 5000))
    bushes: int = setting(36, "Bushes", "Bushes along the forest's edge", (0, 5000))
    far_woods: int = setting(
        1600, "Far Woods", "Number of simple trees on the far hills", (0, 20_000)
    )
    size: float = setting(1.0, "Tree Size", "Scale of every tree", (0.3, 3))
    great_tree: str = setting("blossom", "Great Tree", "Species of the great tree", choices=SPECIES)
    leaf_mode: str = setting(
        "volume",
        "Leaf Style",
        "Where the leaves grow in a crown",
        choices={"volume": "Through the envelope", "tips": "In balls round the branch tips"},
    )
    leaf_density: float = setting(
        1.0, "Leaf Density", "More or fewer leaves on every tree", (0.1, 4)
    )
    leaf_size: float = setting(1.0, "Leaf Size", "Larger or smaller leaves on every tree", (0.3, 3))
    translucency: float = setting(
        0.5, "Translucency", "Light that comes through the leaves", (0, 2), live=True
    )
    variants: int = setting(2, "Variants", "Designs of each species", (1, 8), advanced=True)
    thick: float = setting(1.0, "Thick", "How common oaks are", advanced=True)
    slender: float = setting(0.7, "Slender", "How common birches are", advanced=True)
    blossom: float = setting(0.08, "Blossom", "How common cherries are", advanced=True)
    conifer: float = setting(0.7, "Conifer", "How common firs are", advanced=True)
    willow: float = setting(0.15, "Willow", "How common willows are", advanced=True)
