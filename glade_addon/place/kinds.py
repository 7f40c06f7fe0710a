"""What each kind of feature does to the land. No kind knows another: they meet in named masks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from ..geometry.maths import Array
from .footprints import REACH, Footprint, Shape, distance_to

WATER, PATH, STRUCTURE = "water", "path", "structure"
# The masks within which nothing grows.
BARE = (WATER, PATH, STRUCTURE)
FENCE, CLEARING = "fence", "clearing"
# The masks within which no tree, bush or dressing is generated.
TREELESS = (*BARE, FENCE, CLEARING)


class Turn(IntEnum):
    """The order in which kinds are laid. Each finds the land as the earlier turns have left it."""

    RELIEF = auto()
    STILL_WATER = auto()
    RUNNING_WATER = auto()
    PADS = auto()
    WAYS = auto()


@dataclass(frozen=True)
class Patch:
    """The nodes of the ground within one feature's reach. Each array has a row for each node."""

    points: Array
    # How far each is outside the feature's edge.
    distance: Array
    # The heights at any 2D points within reach, as the earlier turns have left them.
    land: Callable[[Array], Array]
    # The same before any water was dug or any pad was levelled.
    relief: Callable[[Array], Array]
    # The features of the earlier turns that are near.
    neighbours: tuple[Footprint, ...]
    # The widest step in metres between two of the nodes.
    spacing: float
    # Whether the land is the artist's own mesh, which can be built on but never cut.
    is_solid: bool
    # The x of each column of the whole grid, which is also the y of each row.
    axis: Array
    # Half the side of the detailed square.
    half_size: float


@dataclass(frozen=True)
class Laid:
    """A patch's nodes as all earlier features have left them, those of the same turn too."""

    heights: Array
    # The distance outside their water, and the level of the nearest water.
    shore: Array
    levels: Array
    # The distance outside their buildings.
    built: Array
    # The distance outside those that have the same mask as this one.
    alike: Array


Shaping = Callable[[Footprint, Patch, Laid], Array]
Settling = Callable[[Footprint, Patch], Footprint]
Joining = Callable[[list[Footprint], Sequence[Footprint]], list[Footprint]]
Aiming = Callable[[Footprint, Sequence[Footprint]], Footprint]


@dataclass(frozen=True)
class Kind:
    mask: str
    turn: Turn = Turn.WAYS
    shaping: Shaping | None = None
    settle: Settling | None = None
    join: Joining | None = None
    aim: Aiming | None = None
    extent: Callable[[Footprint], Shape] | None = None


KINDS: dict[str, Kind] = {}


def shapes_land(
    kind: str,
    mask: str,
    turn: Turn = Turn.WAYS,
    settle: Settling | None = None,
    join: Joining | None = None,
    aim: Aiming | None = None,
    extent: Callable[[Footprint], Shape] | None = None,
) -> Callable[[Shaping], Shaping]:
    """Declare the function that gives a patch its new heights, for a kind of feature.

    `mask` names the map of its edge. Before the heights change, `settle` may give a footprint its
    profile, which water must have. Then `join` may adjust all the footprints of the kind together,
    given those that are already laid. The other two run again only when their arguments change.
    Before all that, `aim` turns a spot and gives it its plan, given the paths and waters in sight.
    A kind that shapes land further than REACH from its edge gives the `extent` of that land.
    """

    def declare(shaping: Shaping) -> Shaping:
        KINDS[kind] = Kind(mask, turn, shaping, settle, join, aim, extent)
        return shaping

    return declare


def kind_of_footprint(footprint: Footprint) -> Kind:
    """How a feature is laid. A kind that leaves the heights alone has a mask of its own name."""
    return KINDS.get(footprint.kind) or Kind(footprint.kind)


def mask_of(footprint: Footprint) -> str:
    return KINDS[footprint.kind].mask if footprint.kind in KINDS else footprint.kind


def is_clear_of(
    footprints: Sequence[Footprint],
    points: Array,
    margin: float | Array,
    masks: Sequence[str] = BARE,
) -> Array:
    """Whether each 2D point is more than `margin` outside all the features with these masks."""
    bare = [footprint for footprint in footprints if mask_of(footprint) in masks]
    return distance_to(bare, points) > np.minimum(margin, REACH - 1e-6)
