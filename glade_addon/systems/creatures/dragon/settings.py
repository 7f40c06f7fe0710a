"""The settings of the section [dragon]."""

from dataclasses import dataclass

from ....recipe import section, setting
from ....recipe.routes import MOST_CREATURES

PHASE = "This phase's share of the loop. The four shares are scaled to add up to one"


@section("dragon", page="life")
@dataclass(frozen=True)
class Dragon:
    """Dragons that circle, land, rest and take off, or fly the routes that you give them."""

    enabled: bool = setting(True, "Dragon", "Let the dragon fly")
    count: int = setting(1, "Dragon Count", "Each has its own route and rig", (1, MOST_CREATURES))
    size: float = setting(
        0.8, "Dragon Size", "At 1 it spans 11 m. It shrinks to fit between the trees", (0.2, 2)
    )
    start: float = setting(0.0, "Dragon Start", "How far through its flight it is at frame 1")
    lands_once: bool = setting(False, "Land Once", "Circle, land at the frame below, and stay")
    landing_frame: int = setting(
        240, "Landing Frame", "The frame at which it lands, if Land Once is on", (1, 100_000)
    )
    landing_x: float = setting(0.0, "Landing X", "Shift of the landing spot", (-50, 50), unit="m")
    landing_y: float = setting(0.0, "Landing Y", "Shift of the landing spot", (-50, 50), unit="m")
    hide: str = setting("#d9483b", "Hide", "Its scales")
    belly: str = setting("#ffe2a8", "Belly", "Its belly, horns and claws")
    wings: str = setting("#f08a3c", "Dragon Wings", "Its wings and its ridge")
    circling: float = setting(0.5, "Circling", PHASE, (0.05, 1), advanced=True)
    diving: float = setting(0.22, "Diving", PHASE, (0.05, 1), advanced=True)
    resting: float = setting(0.18, "Resting", PHASE, (0.05, 1), advanced=True)
    leaving: float = setting(0.1, "Taking Off", PHASE, (0.05, 1), advanced=True)
    radius: float = setting(
        15.0,
        "Circle Radius",
        "Radius of the circle that it flies",
        (8, 60),
        unit="m",
        advanced=True,
    )
    altitude: float = setting(
        16.0,
        "Dragon Altitude",
        "Height at which it circles. It flies higher over tall trees",
        (5, 100),
        unit="m",
        advanced=True,
    )
    gust_reach: float = setting(
        20.0, "Gust Reach", "How far its wings move the plants", (1, 60), unit="m", live=True
    )
