"""The settings of the section [fireflies]."""

from dataclasses import dataclass

from ....recipe import section, setting


@section("fireflies", page="life")
@dataclass(frozen=True)
class Fireflies:
    """A swarm that orbits the first fairy."""

    enabled: bool = setting(True, "Fireflies", "Let fireflies fly")
    count: int = setting(50, "Firefly Count", "Fireflies in the swarm", (0, 500))
    radius: float = setting(
        2.5, "Swarm Radius", "How far they fly from the fairy", (0.5, 20), unit="m"
    )
    size: float = setting(0.085, "Firefly Size", "Radius of each one's glow", (0.01, 1), unit="m")
    lights: int = setting(8, "Real Lamps", "How many of the nearest fireflies give light", (0, 32))
    light: float = setting(14.0, "Lamp Power", "Power of each lamp", (0, 200), unit="W")
    cool: str = setting("#b8ff6a", "Cool", "The greenest firefly")
    warm: str = setting("#ffc44a", "Warm", "The most golden firefly")
