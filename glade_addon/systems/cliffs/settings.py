"""The settings of the feature "cliff"."""

from dataclasses import dataclass

from ...recipe import feature_kind, setting


@feature_kind("cliff", closed=False)
@dataclass(frozen=True)
class CliffFeature:
    """A step in the land along a curve, faced with rock. A closed curve makes a plateau."""

    height: float = setting(
        3.0, "Cliff Height", "Its height. Alt S in Edit mode changes one part", (0.3, 40), unit="m"
    )
    flip: bool = setting(
        False,
        "Other Side",
        "Raise the land to the right of the curve and not the left, or outside a closed one",
    )
    depth: float = setting(
        16.0,
        "Shelf Depth",
        "How far back the raised land reaches. It is never less than three times the height",
        (2, 200),
        unit="m",
    )
    ledges: float = setting(
        1.0, "Ledges", "How far the rock stands out, as a share of the usual", (0.4, 2)
    )
    scree: float = setting(1.0, "Scree", "Fallen rock, as a share of the usual amount", (0, 4))
    moss: float = setting(0.5, "Cliff Moss", "How much moss grows on its ledges")

    @property
    def width(self) -> float:
        """Metres from its lip to its foot."""
        return self.ledges * (0.9 + 0.25 * self.height)
