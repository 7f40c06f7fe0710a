"""All that decides where one layer's copies stand."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ...geometry.digests import deep_digest
from ...geometry.maths import Array
from ...geometry.painted_masks import ADDED, PaintedMask
from ...geometry.triangles import Triangles
from ...place.cells import AREA, SIDE
from ...place.footprints import REACH, Footprint
from ...place.ground import Ground
from ...place.spacing import most_at, tried_for
from ...place.viewpoints.scenery import View
from .mix import Mix
from .patterns import CLUMP_PEAK
from .rules import Share
from .settings import Layer

# The settings that move no copy.
_UNPLACING = ("name", "hidden", "solo", "tint", "tint_variation", "feature", "area", "near")


@dataclass(frozen=True)
class Floors:
    """What a layer may stand on."""

    has_ground: bool = True
    # Whether the ground is only the artist's own mesh, with no land round it.
    is_own_alone: bool = False
    # The artist's level. It buries the ground under it, whether or not the layer stands on it.
    level: Triangles | None = None
    has_level: bool = False
    # In degrees, on the level.
    steepest: float = 90.0


@dataclass(frozen=True)
class Obstacles:
    """What no copy stands in, besides paths, water and buildings. Rows are x, y and radius."""

    # Landmarks and trunks, which a copy's whole model keeps out of.
    discs: Array
    # The copies of other layers, which its foot keeps out of.
    solids: Array
    zones: list[Triangles]
    # The fences and clearings in which no tree stands.
    treeless: list[Footprint]
    # The landform's cameras, in whose way no tree, bush or rock stands.
    views: list[View]


@dataclass(frozen=True)
class Plan:
    layer: Layer
    mix: Mix
    # It seeds the layer's random numbers.
    key: int
    ground: Ground
    floors: Floors
    # The cells in which copies may stand.
    cells: Array
    rules: tuple[Share, ...]
    paint: PaintedMask
    obstacles: Obstacles
    # Metres round a site within which its rules read the ground.
    sight: float = 0.0

    @property
    def density(self) -> float:
        """The layer's density, or as much of it as its spacing has room for."""
        return min(self.layer.density, most_at(self.layer.spacing))

    @property
    def clumping(self) -> float:
        """The layer's clumping, or as much of it as its spacing has room for."""
        room = most_at(self.layer.spacing) / max(self.density, 1e-12)
        return min(self.layer.clumping, (room - 1) / (CLUMP_PEAK - 1))

    @property
    def peak(self) -> float:
        """The highest density anywhere: in a clump, under the brush's added paint."""
        clumped = self.density * (1 + self.clumping * (CLUMP_PEAK - 1))
        return min(clumped * (1 + self.most_added), most_at(self.layer.spacing))

    @cached_property
    def most_added(self) -> float:
        """The largest share that the brush has added to what the rules give."""
        return (
            0.0 if self.layer.painted else float(self.paint.cells.values[:, ADDED].max(initial=0))
        )

    @property
    def tried(self) -> int:
        """How many candidates it takes to place the layer."""
        return round(tried_for(self.peak, self.layer.spacing) * AREA * len(self.cells))

    @property
    def digest(self) -> str:
        """It stays the same whatever changes far from the layer's cells."""
        layer = replace(self.layer, **{key: getattr(Layer, key) for key in _UNPLACING})
        mix = [(a.radius, a.variants, a.tilts, a.role, a.extent) for a in self.mix.assets]
        ground, near = self.ground, ""
        if len(self.cells):
            low, high = box_of(self.cells) + np.array([[-1], [1]]) * (self.sight + REACH)
            near = ground.digest_within(low, high)
        land = near, ground.half_size, ground.drawn, ground.own, self.floors, self.cells
        placing = self.rules, self.paint, self.obstacles
        return deep_digest(repr(layer), self.key, mix, land, placing)


def box_of(cells: Array) -> Array:
    """The two corners of a box round some cells. With none, it holds nothing."""
    if not len(cells):
        return np.array([[np.inf] * 2, [-np.inf] * 2])
    return SIDE * np.array([cells.min(axis=0), cells.max(axis=0) + 1])
