"""The settings of the feature "stream"."""

from dataclasses import dataclass

from ...recipe import feature_kind, setting
from ...recipe.entries import crossing_styles

SHARE = (0, 4)


@feature_kind("stream", closed=False)
@dataclass(frozen=True)
class StreamFeature:
    """Running water along a curve, which finds its own way downhill."""

    width: float = setting(
        2.4, "Width", "Its width. Alt S in Edit mode widens one part", (0.3, 40), unit="m"
    )
    depth: float = setting(0.5, "Depth", "Depth of the water in the middle", (0.1, 5), unit="m")
    speed: float = setting(
        0.7, "Current", "Metres a second on level land. A slope makes it faster", (0, 3)
    )
    reeds: float = setting(1.0, "Reeds", "How many. 1 is the usual number, and 0 is none", SHARE)
    stones: float = setting(1.0, "Stones", "How many. 1 is the usual number, and 0 is none", SHARE)
    styles: str = crossing_styles()
