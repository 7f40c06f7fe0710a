"""What each kind of feature does to the land. No kind knows another: they meet in named masks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..geometry.maths import Array
from .footprints import REACH, Footprint, distance_to

WATER, PATH = "water", "path"
# The masks within which nothing grows.
BARE = (WATER, PATH)


@dataclass(frozen=True)
class Patch:
    """The nodes of the ground within one feature's bounds. Each array has a row for each node."""

    points: Array
    # How far each is outside the feature's edge.
    distance: Array
    # The heights at any 2D points without the features, so that moving one changes no other.
    land: Callable[[Array], Array]
    # Whether the land is the artist's own mesh, which can be built on but never cut.
    is_solid: bool


@dataclass(frozen=True)
class Laid:
    """A patch's nodes as the earlier features have left them, and the feature's own water."""

    heights: Array
    # The distance outside the earlier features' water, and the level of that water.
    shore: Array
    levels: Array
    # Zero for a feature that has no water.
    level: float


Shaping = Callable[[Footprint, Patch, Laid], Array]
Levelling = Callable[[Patch], float]


@dataclass(frozen=True)
class Kind:
    mask: str
    shaping: Shaping
    natural_level: Levelling | None


KINDS: dict[str, Kind] = {}


def shapes_land(
    kind: str, mask: str, natural_level: Levelling | None = None
) -> Callable[[Shaping], Shaping]:
    """Declare the function that gives a patch its new heights, for a kind of feature.

    `mask` names the map of its edge. A kind with the mask WATER says how high its water would
    stand if it touched no other, by `natural_level`.
    """

    def declare(shaping: Shaping) -> Shaping:
        KINDS[kind] = Kind(mask, shaping, natural_level)
        return shaping

    return declare


def mask_of(footprint: Footprint) -> str:
    """A kind that leaves the heights alone has a mask of its own name."""
    return KINDS[footprint.kind].mask if footprint.kind in KINDS else footprint.kind


def is_clear_of(footprints: Sequence[Footprint], points: Array, margin: float | Array) -> Array:
    """Whether each 2D point is more than `margin` outside all of these features that are bare."""
    bare = [footprint for footprint in footprints if mask_of(footprint) in BARE]
    return distance_to(bare, points) > np.minimum(margin, REACH - 1e-6)
