"""The options with which the Draw tool makes a route."""

from dataclasses import dataclass

from ....recipe import setting
from ....recipe.entries import FeatureKind
from ....recipe.routes import ACTIONS

NO_STOP = "none"
_HEIGHT = "How far above the ground it flies. It goes higher over trees"
_ENDING = "What it does at the end of the stroke"


def _endings(creature: str) -> dict[str, str]:
    return {NO_STOP: "Make no stop"} | ACTIONS[creature]


@dataclass(frozen=True)
class DragonStroke:
    """A route for a dragon. End it at its start, and it repeats."""

    height: float = setting(12.0, "Flying Height", _HEIGHT, (0.5, 500), unit="m")
    ending: str = setting("sit", "Ends With", _ENDING, choices=_endings("dragon"))


@dataclass(frozen=True)
class FairyStroke:
    """A route for a fairy. End it at its start, and it repeats."""

    height: float = setting(1.0, "Flying Height", _HEIGHT, (0.05, 500), unit="m")
    ending: str = setting(NO_STOP, "Ends With", _ENDING, choices=_endings("fairy"))


# What the Draw tool can make besides features. Each name starts with its creature's.
ROUTE_KINDS = {
    "dragon_route": FeatureKind(DragonStroke, "course"),
    "fairy_route": FeatureKind(FairyStroke, "course"),
}
