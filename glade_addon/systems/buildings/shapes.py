"""How a building changes the land: it gets a level pad that blends into the slope."""

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...place.footprints import REACH, Footprint
from ...place.kinds import STRUCTURE, WATER, Laid, Patch, Turn, mask_of, shapes_land
from ...place.spots import spot_of
from . import sites

# Metres past its plan in which a pad is level.
YARD = 0.7
# The least that a pad stands above water beside it, and the most above a mill's stream.
FREEBOARD, MILL_DROP = 0.3, 1.0


def level_pad(building: Footprint, patch: Patch, laid: Laid) -> Array:
    """Level the ground under a building.

    It cuts as much as it fills, so it is a ledge on a slope, and no mound even on a hilltop.
    """
    level = _pad_level(building, patch)
    # On a coarse grid the nearest nodes outside it must be level too.
    yard = min(max(YARD, patch.spacing), REACH / 2)
    share = building.settings.pad * _bank((REACH - 0.05 - patch.distance) / (REACH - 0.05 - yard))
    # It neither fills water in, nor tips the pad of a neighbour.
    share *= smoothstep(0, 1, laid.shore)
    own, other = np.maximum(patch.distance, 0), np.maximum(laid.built, 0)
    share *= np.maximum(smoothstep(0, 1, other / (own + 1e-6)), smoothstep(1, REACH / 2, other))
    # Further out the land keeps its own shape, moved by no more than the yard's edge was.
    rise = level - laid.heights
    needed = rise[patch.distance <= max(yard, 1.5 * patch.spacing, patch.distance.min())]
    heights = laid.heights + rise.clip(min(needed.min(), 0), max(needed.max(), 0)) * share
    if patch.is_solid:
        return np.maximum(heights, laid.heights)
    bank = np.minimum(laid.heights, laid.levels + FREEBOARD)
    return heights + np.maximum(bank - heights, 0) * smoothstep(4, 2, laid.shore)


def _bank(rise: Array) -> Array:
    """From 0 to 1, straight but for a rounded foot and brow: less steep than a smoothstep."""
    rise, ease = rise.clip(0, 1), 0.1
    foot, brow = np.minimum(rise, ease), np.maximum(rise - 1 + ease, 0)
    return (rise - foot + (foot**2 - brow**2) / (2 * ease)) / (1 - ease)


def _pad_level(building: Footprint, patch: Patch) -> float:
    spot = spot_of(building)
    points = spot.samples()
    heights = patch.land(points)
    # Land that cannot be cut is filled to near its highest point, so the ledge runs into the hill.
    level = float(max(np.median(heights), heights.max() - 0.2 if patch.is_solid else -np.inf))
    for water in patch.neighbours:
        if mask_of(water) != WATER or not water.profile:
            continue
        if isinstance(spot, sites.MillSpot) and water.key == spot.stream:
            surface = water.profile.at(spot.on_map(spot.wheel[None]))[0]
            level = float(np.fmax(np.fmin(level, surface + MILL_DROP), surface + FREEBOARD))
        if (away := water.shape.distance(points)).min() < 1:
            surface = water.profile.at(points[[away.argmin()]])[0]
            level = float(np.fmax(level, surface + FREEBOARD))
    return level


@shapes_land("jetty", STRUCTURE, Turn.PADS, aim=sites.aim_jetty)
def stand_on_posts(_jetty: Footprint, _patch: Patch, laid: Laid) -> Array:
    return laid.heights


for _kind, _aim in {
    "home": sites.aim_home,
    "circle": sites.aim_circle,
    "windmill": sites.aim_windmill,
    "lighthouse": sites.aim_lighthouse,
    "cottage": sites.aim_cottage,
    "water_mill": sites.aim_mill,
}.items():
    shapes_land(_kind, STRUCTURE, Turn.PADS, aim=_aim)(level_pad)
