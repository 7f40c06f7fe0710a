"""The settings of the section [fairy]."""

from dataclasses import dataclass

from ....recipe import section, setting
from ....recipe.routes import MOST_CREATURES


@section("fairy", page="life")
@dataclass(frozen=True)
class Fairy:
    """Fairies on editable paths or routes, each with a warm light above her."""

    enabled: bool = setting(True, "Fairy", "Let fairies fly")
    count: int = setting(
        1, "Fairy Count", "Each has her own route, rig and light", (1, MOST_CREATURES)
    )
    size: float = setting(0.9, "Fairy Height", "Her height from head to toe", (0.2, 2), unit="m")
    altitude: float = setting(
        0.5, "Fairy Altitude", "Smallest distance from her feet to the ground", (0, 10), unit="m"
    )
    start: float = setting(0.0, "Fairy Start", "How far along her path she is at frame 1")
    light: float = setting(190.0, "Fairy Light", "Power of her light", (0, 1000), unit="W")
    wing_speed: float = setting(
        10.0, "Wing Speed", "Radians a second. To animate the beat, key Wing Phase", (0, 60)
    )
    hover_speed: float = setting(
        2.0, "Hover Speed", "Radians a second. To animate her bobbing, key Hover Phase", (0, 20)
    )
    hover: float = setting(0.05, "Hover", "How far she bobs", (0, 1), unit="m")
    hair: str = setting("#ffb04a", "Hair", "Her hair")
    dress: str = setting("#f0609e", "Dress", "The petals of her dress")
    wings: str = setting("#8fe6ff", "Fairy Wings", "The tips of her wings")
