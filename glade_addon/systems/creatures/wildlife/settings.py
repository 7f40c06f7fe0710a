"""The settings of the sections [birds], [fish] and [dragonflies], and of the feature "wildlife"."""

from dataclasses import dataclass

from ....recipe import feature_kind, section, setting

BIRDS = {
    "swallows": "Small and dark, in quick flocks",
    "gulls": "White, and soaring in loose rings",
    "crows": "Black, in slow flocks",
    "doves": "White, in close flocks",
}
CREATURES = {
    "butterflies": "They flutter over the plants",
    "fireflies": "Small golden lights, after dusk",
    "wisps": "Large blue lights, after dusk",
    "dragonflies": "They dart and hover",
    "fish": "They keep to the still water inside the outline",
    **BIRDS,
}
SHARE = (0.2, 5)


@section("birds", page="life")
@dataclass(frozen=True)
class Birds:
    """Flocks that wheel over the land."""

    enabled: bool = setting(False, "Birds", "Let birds fly")
    kind: str = setting("swallows", "Bird", "How they look and fly", choices=BIRDS)
    count: int = setting(36, "Bird Count", "Birds in all the flocks together", (0, 2000))
    flocks: int = setting(3, "Flocks", "Groups that they fly in", (1, 50))
    height: float = setting(
        16.0, "Flight Height", "Height above the highest ground that they pass", (1, 300), unit="m"
    )
    size: float = setting(1.0, "Bird Size", "Their size. 1 is the usual size", SHARE)


@section("fish", page="life")
@dataclass(frozen=True)
class Fish:
    """Shoals in ponds, lakes and the shallows of the sea."""

    enabled: bool = setting(False, "Fish", "Let fish swim")
    count: int = setting(14, "Fish Count", "Fish in all the waters together", (0, 2000))
    size: float = setting(1.0, "Fish Size", "Their size. 1 is the usual size", SHARE)
    colour: str = setting("#ff7a33", "Scales", "The main colour of the fish")


@section("dragonflies", page="life")
@dataclass(frozen=True)
class Dragonflies:
    """Dragonflies that dart along the edges of ponds and streams."""

    enabled: bool = setting(False, "Dragonflies", "Let dragonflies fly")
    count: int = setting(
        8, "Dragonfly Count", "Number of dragonflies in the whole glade", (0, 1000)
    )
    size: float = setting(1.0, "Dragonfly Size", "Their size. 1 is the usual size", SHARE)
    colour: str = setting("#2fb4e8", "Dragonfly Body", "The colour of their bodies")


@feature_kind("wildlife", closed=True)
@dataclass(frozen=True)
class WildlifeFeature:
    """Butterflies, fireflies, wisps, birds or fish that keep to an outline."""

    creature: str = setting("butterflies", "Living Here", "What lives here", choices=CREATURES)
    count: int = setting(16, "How Many", "The number of them", (0, 2000))
    height: float = setting(
        1.0, "How High", "Height above the ground. 1 is the usual height", (0.1, 20)
    )
    size: float = setting(1.0, "How Large", "Their size. 1 is the usual size", SHARE)
    tint: str = setting("#ffffff", "Their Tint", "Multiplies their own colours")
