"""Grass that a renderer adds round its eye, where a counted meadow is thin for want of a camera."""

from dataclasses import dataclass, replace

import numpy as np

from ...place.relief import grid_points
from ..build import Build
from ..grass.build import meadow_spread, planned_land
from ..grass.points import Spread, height_at_rim
from ..grass.settings import Grass
from .crops import LAYERS, Crop, crop_named
from .extent import CELL
from .maps import STEPS, Maps

# The counted blades are wider where they are few, which is enough from a little way off.
ZONES = ((0, 1), (4, 1), (6, 0.45), (8.5, 0.15), (12, 0))
# A meadow with less than this share of `grass.density`, on average, is meant to be sparse.
_SPARSE = 0.25
# A lack of under this share is not seen.
_UNSEEN = 0.1


@dataclass(frozen=True)
class Infill:
    """`lack` is a map on the spread's grid, as a share of the crop's density."""

    crop: Crop
    spread: Spread
    lack: np.ndarray

    def within(self, maps: Maps) -> Maps:
        """A cell's maps, with only the blades that are lacking, and no flowers."""
        lines = np.linspace(0, CELL, side := maps.layers.shape[1])
        points = grid_points(*(lines + start for start in maps.corner))
        lack, depth = (
            self.spread.grid.read(each, points).reshape(side, side)
            for each in (self.lack, self.spread.depth)
        )
        layers, at = maps.layers.copy(), self.crop.layer
        layers[at, ..., 0] *= lack
        layers[at, ..., 1] *= height_at_rim(depth)
        layers[at] = np.rint(layers[at] / STEPS[at]) * STEPS[at]
        layers[LAYERS["flowers"] :] = 0
        # What nothing reads packs to nothing. A blade reads the texels on both sides of it.
        is_read = np.pad(lack > 0, 1)
        for _ in "yx":
            is_read = (is_read[:-2] | is_read[1:-1] | is_read[2:]).T
        return replace(maps, layers=layers * is_read[..., None])


def infill_of(build: Build) -> Infill | None:
    """It makes the meadow as thick as before the cameras, but no thicker than `grass.density`."""
    grass = build.recipe[Grass]
    if not (grass.density and grass.focus):
        return None
    spread = meadow_spread(build, planned_land(build))
    if spread.even < _SPARSE * grass.density:
        return None
    have = spread.thickness * spread.even / grass.density
    lack = (min(have.max(), 1) - have) * np.minimum(4 * spread.depth, 1)
    crop = replace(crop_named(build.recipe, "grass"), zones=ZONES)
    return Infill(crop, spread, lack * (lack > _UNSEEN)) if lack.max() > _UNSEEN else None
