"""The sward of a glade, as the rebuild and the export both see it."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array
from ...geometry.sparse_maps import CellMap
from ...place.tiles import Square
from ...rebuild.reads import Stage, fact
from ..authored import keep_out_zones
from ..build import Build
from ..cameras.paths import all_cameras
from ..grass.build import actual_land
from ..grass.tiles import held_counted, held_tiles
from ..paint.cover import Cover
from ..paint.maps import load_map, map_digest
from ..terrain.colours import ground_colours
from .crops import LAYERS, Crop
from .extent import CELL, SWARD
from .growing import Bed
from .maps import CAMERA_VERGE, VERGE, Maps, Soil

# The first words of the keys of counted tiles, by role.
_COUNTED = {"grass": ("grass",), "flowers": ("flowers/polar", "flowers/garden")}
# Outposts within this many metres of one another count as one.
_OUTPOST_GRAIN = 8


@dataclass(frozen=True)
class Sward:
    """`held` has, by a crop's name, the squares of its tiles that are edited or deleted."""

    soil: Soil
    held: dict[str, dict[str, Square]]

    def bed(self, crop: Crop, maps: Maps) -> Bed:
        return Bed(crop, maps, [*self.held[crop.name].values()])


def key_of(crop: Crop) -> str:
    """What the keys of a crop's tiles start with."""
    return "/".join(filter(None, (crop.role, SWARD, crop.kind)))


def read_sward(build: Build, crops: Iterable[Crop]) -> Sward:
    held = {crop.name: held_tiles(build, key_of(crop), CELL) for crop in crops}
    return Sward(read_soil(build), held)


def read_soil(build: Build) -> Soil:
    land, cover = actual_land(build), Cover(build)
    return Soil(
        land,
        ground_colours(build),
        cover.openness,
        cover.bare_map,
        keep_out_zones(build),
        paint={role: _paint(build, role) for role in LAYERS},
        taken={
            role: [square for key in keys for square in held_counted(build, key).values()]
            for role, keys in _COUNTED.items()
        },
        outposts=_outposts(build, land.ground.half_size),
    )


@fact(Stage.START, compared_by=lambda build, role: map_digest(build.root, role))
def _paint(build: Build, role: str) -> CellMap:
    return load_map(build.root, role)


def _outposts(build: Build, half_size: float) -> Array:
    eyes = np.vstack([np.empty((0, 3)), *(path.eyes for path in all_cameras(build))])[:, :2]
    outer = eyes[np.abs(eyes).max(axis=1, initial=0) > half_size + VERGE - CAMERA_VERGE / 2]
    return np.unique(np.round(outer / _OUTPOST_GRAIN), axis=0) * _OUTPOST_GRAIN
