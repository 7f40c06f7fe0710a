"""How wide a scene's land is, which decides what an export holds whole."""

import numpy as np

from ...place.settings import Terrain
from .snapshot import Snapshot


def land_width(snapshot: Snapshot) -> float:
    """The metres across the terrain, or across the layers and painted plants if that is more."""
    inventory = snapshot.inventory
    places = [p.matrices[:, :2, 3] for p in inventory.placed if p.role == "layer" and p.copies]
    places += [patch.origins[:, :2] for patch in inventory.patches]
    ends = [end for each in places for end in (each.min(axis=0), each.max(axis=0))]
    widths = [np.ptp(ends, axis=0).max()] if ends else []
    if any(placed.role == "terrain" for placed in inventory.placed):
        widths.append(snapshot.recipe[Terrain].size)
    return float(max(widths, default=0))
