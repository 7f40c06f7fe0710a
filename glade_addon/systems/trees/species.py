"""What sets each species apart. Lengths are metres, at size 1."""

from dataclasses import dataclass, replace
from typing import Literal

from ...recipe.designs import TreeDesign

Form = Literal["dome", "column", "parasol", "whorls", "skirts", "cone", "curtains", "flag"]


@dataclass(frozen=True)
class Species:
    form: Form
    crown_base: float
    height: float
    radius: float
    lobes: int
    lobe_size: float
    trunk_radius: float
    leaves: str
    bark: str = "furrowed"
    is_bare: bool = False
    # The clumps that a lobe parts into, and the height of each as a share of its width.
    clumps: int = 4
    plump: float = 0.66
    # The share of the height at which the trunk forks, and up to which one leader goes on.
    stem: float = 0.3
    leader: float = 0.0
    # The sine of the angle at which limbs rise from the leader.
    upswept: float = 0.5
    # How far the limbs wander.
    crooked: float = 0.1
    roots: int = 5
    # The twigs in each clump, and the length of one step of growth.
    twigs: int = 11
    shoot: float = 0.45
    # How many times as tall it grows in a wood. At 1 it grows there as it does in the open.
    drawn_up: float = 1.65
    card_size: float = 0.62
    card_stretch: float = 1.0
    # How strictly the cards hang down, and how far they then point outward.
    hang: float = 0.0
    splay: float = 0.0
    # How much smaller the cards are at the top, for a pointed crown.
    taper: float = 0.0
    cover: float = 2.2
    # The share of the cards that the underside of a clump goes without.
    open_below: float = 0.7
    # Whether a card is one quad and not three that cross, which is enough from afar.
    single_quads: bool = False
    # How thickly the flakes that cast its shadow lie. Less lets more sun through.
    shade: float = 1.15

    # Whether a fir's boughs lie one above another, so that from beneath the sky shows between.
    is_ranked: bool = False

    @property
    def extent(self) -> tuple[float, float, float]:
        """The radius of the trunk's foot, the radius of the crown, and the height."""
        return 1.25 * self.trunk_radius, self.radius, self.height

    @property
    def flake_size(self) -> float:
        """The width of the flakes that cast the crown's shadow."""
        return 1.1 * self.card_size * self.card_stretch**0.5

    @property
    def fork(self) -> float:
        """The height up to which the trunk has no limbs."""
        return self.stem * self.height

    @property
    def wood(self) -> str:
        """The material of the species' bark, which the leaves tint inside the crown."""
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
            lobe_size=self.lobe_size * 1.17,
            plump=self.plump * 0.88,
            trunk_radius=self.trunk_radius * 1.9,
            roots=7,
            shoot=self.shoot * 1.2,
            card_size=self.card_size * 0.85,
            shade=self.shade * 0.8,
        )

    def in_wood(self) -> "Species":
        """The form among neighbours: a crown that reaches to theirs, on a tall, clear trunk."""
        if self.drawn_up == 1:
            return self
        height, is_fir = self.height * self.drawn_up, self.form == "whorls"
        base = max(height - 1.1 * (self.height - self.crown_base), 0.36 * height)
        fork = base - 1.3 * (self.crown_base - self.fork) - 0.04 * height
        return replace(
            self,
            crown_base=base,
            height=height,
            radius=self.radius * 1.2,
            lobes=round(self.lobes * 1.2),
            trunk_radius=self.trunk_radius * 0.88,
            stem=fork / height,
            leader=max(self.leader, 0.66),
            shoot=self.shoot * 1.15,
            card_size=self.card_size * (1.0 if is_fir else 1.1),
            is_ranked=is_fir,
            # Shadows overlap in a wood, and would leave its floor no sun.
            shade=self.shade * 0.65,
        )

    def distant(self) -> "Species":
        """The form for far woods: a few whole lobes of large cards, on a few straight limbs."""
        is_fir = self.form == "whorls"
        return replace(
            self,
            form="skirts" if is_fir else self.form,
            crown_base=self.crown_base * 0.45,
            lobes=6,
            lobe_size=2.15 if is_fir else self.lobe_size * 1.55,
            clumps=1,
            plump=max(self.plump, 0.8),
            roots=0,
            twigs=3,
            shoot=4 * self.shoot,
            card_size=self.card_size * (2.1 if is_fir else 2.7),
            cover=4.8 if is_fir else 3.2,
            taper=0.8 * self.taper,
            open_below=0,
            single_quads=True,
        )


SPECIES = {
    "thick": Species("dome", 2.9, 8.0, 4.1, 13, 1.45, 0.34, "oak", stem=0.21, crooked=0.15),
    "slender": Species(
        *("column", 2.4, 10.0, 2.2, 16, 1.1, 0.15, "birch", "pale"),
        clumps=3,
        plump=0.85,
        stem=0.2,
        leader=0.9,
        upswept=0.72,
        twigs=8,
        drawn_up=1.45,
        card_size=0.55,
    ),
    "blossom": Species(
        *("dome", 2.6, 6.6, 3.9, 14, 1.15, 0.26, "blossom"),
        plump=0.78,
        stem=0.19,
        crooked=0.16,
        twigs=9,
        shoot=0.4,
    ),
    "conifer": Species(
        *("whorls", 1.4, 11.5, 2.9, 11, 2.4, 0.2, "needles"),
        stem=0.14,
        leader=0.96,
        upswept=-0.1,
        crooked=0.02,
        twigs=2,
        shoot=0.6,
        drawn_up=1.45,
        card_size=0.66,
        hang=0.9,
        splay=1.1,
        taper=0.58,
        cover=3.0,
        shade=1.5,
    ),
    "willow": Species(
        *("curtains", 1.2, 7.4, 4.1, 22, 0.85, 0.32, "willow"),
        clumps=2,
        stem=0.26,
        crooked=0.13,
        twigs=4,
        drawn_up=1.45,
        card_size=0.5,
        card_stretch=2.4,
        hang=0.94,
        splay=0.1,
        open_below=0,
    ),
    "bush": Species(
        *("dome", -0.1, 1.45, 1.3, 6, 0.55, 0.04, "shrub"),
        clumps=2,
        plump=0.85,
        stem=0.03,
        roots=0,
        twigs=5,
        shoot=0.25,
        drawn_up=1,
        card_size=0.42,
        cover=2.5,
        shade=1.5,
        open_below=0.3,
    ),
    "pine": Species(
        *("parasol", 6.8, 14.0, 3.5, 12, 1.5, 0.25, "pine", "red"),
        plump=0.5,
        stem=0.44,
        leader=0.9,
        upswept=0.2,
        crooked=0.13,
        twigs=4,
        drawn_up=1.3,
        cover=2.4,
    ),
    "maple": Species(
        *("dome", 2.5, 9.6, 3.7, 17, 1.35, 0.23, "maple"),
        plump=0.56,
        stem=0.2,
        leader=0.5,
        upswept=0.7,
        crooked=0.08,
        twigs=8,
        drawn_up=1.5,
        card_size=0.68,
    ),
    "poplar": Species(
        *("column", 1.9, 15.0, 1.7, 20, 1.0, 0.23, "poplar"),
        clumps=2,
        plump=1.7,
        stem=0.09,
        leader=0.92,
        upswept=0.93,
        crooked=0.03,
        shoot=0.6,
        drawn_up=1,
        card_size=0.66,
        open_below=0.45,
    ),
    "ancient_oak": Species(
        *("dome", 3.8, 12.5, 7.6, 24, 2.1, 0.9, "oak"),
        plump=0.64,
        stem=0.19,
        crooked=0.24,
        roots=7,
        twigs=12,
        shoot=0.65,
        card_size=0.82,
    ),
    "sapling": Species(
        *("column", 1.2, 3.4, 0.85, 9, 0.46, 0.035, "birch"),
        clumps=2,
        plump=0.75,
        stem=0.3,
        leader=0.88,
        upswept=0.65,
        roots=0,
        twigs=3,
        shoot=0.22,
        drawn_up=1,
        card_size=0.38,
        cover=1.75,
    ),
    "windswept": Species(
        *("flag", 2.4, 6.2, 5.6, 12, 1.45, 0.27, "pine"),
        plump=0.46,
        stem=0.3,
        leader=0.62,
        upswept=0.25,
        crooked=0.2,
        twigs=5,
        drawn_up=1,
        card_size=0.55,
        cover=2.6,
    ),
    "dead_tree": Species(
        *("dome", 3.0, 8.5, 3.4, 7, 1.2, 0.3, "oak", "grey"),
        is_bare=True,
        clumps=2,
        stem=0.28,
        leader=0.7,
        crooked=0.24,
        twigs=3,
        drawn_up=1.4,
    ),
    "beech": Species(
        *("dome", 4.6, 15.0, 6.0, 19, 2.0, 0.62, "maple", "grey"),
        plump=0.5,
        stem=0.22,
        leader=0.6,
        upswept=0.75,
        crooked=0.07,
        roots=7,
        twigs=7,
        shoot=0.7,
        drawn_up=1.55,
        card_size=0.85,
        shade=1.3,
    ),
    "cedar": Species(
        *("parasol", 12.0, 27.0, 6.0, 22, 2.7, 0.95, "pine", "red"),
        plump=0.5,
        stem=0.42,
        leader=0.94,
        upswept=0.1,
        crooked=0.025,
        roots=7,
        twigs=4,
        shoot=0.8,
        drawn_up=1,
        card_size=0.95,
        cover=2.4,
        shade=0.9,
    ),
}


def designed(design: TreeDesign) -> Species:
    usual = SPECIES[design.species]
    usual = usual.in_wood() if design.in_wood else usual
    bulk = design.height * design.spread**2
    return replace(
        usual,
        crown_base=usual.crown_base * design.height,
        height=usual.height * design.height,
        radius=usual.radius * design.spread,
        lobes=max(round(usual.lobes * design.lobes), 4),
        # The lobes fill the same share of the crown.
        lobe_size=usual.lobe_size * (bulk / design.lobes) ** (1 / 3),
        trunk_radius=usual.trunk_radius * design.girth,
        shoot=usual.shoot * bulk ** (1 / 3),
        leaves=usual.leaves if design.leaves == "usual" else design.leaves,
        is_bare=usual.is_bare and design.leaves == "usual",
    )
