"""The settings of the features "fence" and "wall"."""

from dataclasses import dataclass

from ...recipe import feature_kind, setting
from ...recipe.entries import crossing_styles

FENCES = {
    "rail": "Rough posts with split rails between them",
    "picket": "Painted, pointed boards",
    "hedge": "A clipped, leafy hedge",
}


@feature_kind("fence", closed=False)
@dataclass(frozen=True)
class FenceFeature:
    """A fence of rails or pickets, or a hedge, along a curve."""

    style: str = setting("rail", "Fence Style", "What it is made of", choices=FENCES)
    height: float = setting(1.1, "Fence Height", "Height above the ground", (0.3, 4), unit="m")
    width: float = setting(
        0.16,
        "Post Width",
        "Thickness of its posts. A hedge is six times as wide",
        (0.05, 0.5),
        unit="m",
    )
    crookedness: float = setting(0.5, "Crookedness", "How uneven and weathered it is")
    styles: str = crossing_styles()


@feature_kind("wall", closed=False)
@dataclass(frozen=True)
class WallFeature:
    """A dry stone wall along a curve, whole or ruined."""

    height: float = setting(1.1, "Wall Height", "Height above the ground", (0.3, 6), unit="m")
    width: float = setting(
        0.55, "Wall Width", "Its thickness. Alt S in Edit mode changes one part", (0.2, 3), unit="m"
    )
    ruin: float = setting(0.0, "Ruin", "How much of it has fallen. At zero it is whole")
    moss: float = setting(0.4, "Wall Moss", "How much moss grows on its stones")
    styles: str = crossing_styles()
