"""What each kind of feature does to the land. No kind knows another: they meet in named masks."""

from collections.abc import Callable
from dataclasses import dataclass

from ..geometry.maths import Array
from .footprints import Footprint

WATER, PATH = "water", "path"


@dataclass(frozen=True)
class Patch:
    """The nodes of the ground within one feature's bounds. Each array has a row for each node."""

    points: Array
    # How far each is outside the feature's edge.
    distance: Array
    # With the features that come earlier.
    heights: Array
    # The heights at any 2D points without those features, so that moving one moves no other.
    land: Callable[[Array], Array]
    # Each node's distance outside the water of the earlier features, and the level of that water.
    shore: Array
    levels: Array
    # Whether the land is the artist's own mesh, which can be built on but never cut.
    is_solid: bool


@dataclass(frozen=True)
class Change:
    """A patch's new heights, and the height of the feature's water if it has any."""

    heights: Array
    level: float | None = None


Shaping = Callable[[Footprint, Patch], Change]


@dataclass(frozen=True)
class Kind:
    mask: str
    shaping: Shaping


KINDS: dict[str, Kind] = {}


def shapes_land(kind: str, mask: str) -> Callable[[Shaping], Shaping]:
    """Declare how a kind of feature changes the heights. `mask` names the map of its edge."""

    def declare(shaping: Shaping) -> Shaping:
        KINDS[kind] = Kind(mask, shaping)
        return shaping

    return declare


def mask_of(footprint: Footprint) -> str:
    """A kind that leaves the heights alone has a mask of its own name."""
    return KINDS[footprint.kind].mask if footprint.kind in KINDS else footprint.kind
