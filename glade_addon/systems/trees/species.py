"""What sets each species apart. Lengths are metres, at size 1."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ...recipe.designs import TreeDesign
from . import crowns


@dataclass(frozen=True)
class Species:
    form: Callable[[np.random.Generator, float, float, float, int, float], crowns.Crown]
    crown_base: float
    height: float
    radius: float
    lobes: int
    lobe_size: float
    trunk_radius: float
    leaves: str
    bark: str = "furrowed"
    # How far up the trunk stays one stem, and how far its limbs wander.
    stem: float = 0.3
    crooked: float = 0.1
    roots: int = 5
    twigs: int = 3
    card_size: float = 0.8
    card_stretch: float = 1.0
    # How strictly the cards hang down, and how far they then point outward.
    hang: float = 0.0
    splay: float = 0.0
    # How much smaller the cards are at the top, for a pointed crown.
    taper: float = 0.0
    cover: float = 2.7

    def crown(self, rng: np.random.Generator) -> crowns.Crown:
        return self.form(rng, self.crown_base, self.height, self.radius, self.lobes, self.lobe_size)

    @property
    def extent(self) -> tuple[float, float, float]:
        """The radius of the trunk's foot, the radius of the crown, and the height."""
        return 1.25 * self.trunk_radius, self.radius, self.height

    @property
    def wood(self) -> str:
        """The material of the species' bark, which takes the leaves' colour inside the crown."""
        is_pink = (self.bark, self.leaves) == ("furrowed", "blossom")
        return "bark_blossom" if is_pink else f"bark_{self.bark}"

    def grown(self) -> "Species":
        """The form of a great tree: larger, with more and finer lobes."""
        return replace(
            self,
            crown_base=self.crown_base * 1.3,
            height=self.height * 1.45,
            radius=self.radius * 1.55,
            lobes=int(self.lobes * 2.0),
            lobe_size=self.lobe_size * 1.24,
            trunk_radius=self.trunk_radius * 1.9,
            roots=7,
            card_size=self.card_size * 0.74,
        )

    def distant(self) -> "Species":
        """The form for far woods: a few lobes of large cards."""
        return replace(
            self,
            crown_base=self.crown_base * 0.45,
            lobes=6,
            # A longer spire would get too few cards to hold together.
            lobe_size=self.lobe_size * (1.55 - 1.2 * self.taper),
            roots=0,
            twigs=0,
            card_size=self.card_size * 1.8,
            cover=0.75 * self.cover,
            taper=0.8 * self.taper,
        )


SPECIES = {
    "thick": Species(crowns.dome, 2.9, 8.0, 4.1, 13, 1.45, 0.34, "oak", stem=0.18, crooked=0.13),
    "slender": Species(
        crowns.column, 2.4, 10.0, 2.2, 16, 1.1, 0.15, "birch", "pale", stem=0.9, card_size=0.7
    ),
    "blossom": Species(
        crowns.dome, 2.6, 6.6, 3.9, 14, 1.15, 0.26, "blossom", stem=0.19, crooked=0.16
    ),
    "conifer": Species(
        crowns.tiers,
        *(1.4, 11.5, 2.9, 7, 2.4, 0.2, "needles"),
        stem=0.9,
        crooked=0.01,
        twigs=1,
        card_size=0.62,
        hang=0.88,
        splay=0.9,
        taper=0.55,
        cover=4.2,
    ),
    "willow": Species(
        crowns.curtains,
        *(1.2, 7.4, 4.1, 16, 0.85, 0.32, "willow"),
        card_size=0.6,
        card_stretch=2.4,
        hang=0.94,
        splay=0.1,
        cover=2.3,
    ),
    "bush": Species(
        crowns.dome, 0.0, 1.45, 1.3, 6, 0.55, 0.04, "shrub", stem=0.12, roots=0, card_size=0.45
    ),
    "pine": Species(crowns.dome, 8.0, 14.0, 3.3, 10, 1.2, 0.24, "needles", stem=0.9),
    "maple": Species(crowns.dome, 2.6, 9.5, 3.7, 14, 1.3, 0.24, "oak", stem=0.22),
    "poplar": Species(crowns.column, 1.8, 15.0, 1.6, 20, 1.0, 0.22, "birch", stem=0.9),
    "ancient_oak": Species(crowns.dome, 3.4, 12.0, 7.5, 22, 1.9, 0.9, "oak", stem=0.18),
    "sapling": Species(crowns.column, 1.2, 3.4, 0.9, 6, 0.45, 0.035, "birch", stem=0.9),
    "dead_tree": Species(crowns.dome, 2.9, 7.5, 3.0, 8, 1.0, 0.28, "oak", cover=0.01),
}


def designed(design: TreeDesign) -> Species:
    usual = SPECIES[design.species]
    return replace(
        usual,
        crown_base=usual.crown_base * design.height,
        height=usual.height * design.height,
        radius=usual.radius * design.spread,
        lobes=max(round(usual.lobes * design.lobes), 4),
        # The lobes fill the same share of the crown.
        lobe_size=usual.lobe_size * (design.height * design.spread**2 / design.lobes) ** (1 / 3),
        trunk_radius=usual.trunk_radius * design.girth,
        leaves=usual.leaves if design.leaves == "usual" else design.leaves,
    )
