"""The land twice over: as grass and flowers are counted out on it, and as it really is.

An exact count ties all plants together, since one fewer here is one more elsewhere. So grass and
flowers are counted on land with no drawn features, which then only take some away.
"""

from dataclasses import dataclass

import numpy as np

from ...geometry.distances import inside_any
from ...geometry.maths import Array
from ...place.ground import Ground
from ...place.kinds import BARE, WATER
from ...place.landforms.composer import Composition
from ...place.landforms.room import outside_home
from .shapes import SPREAD

# Metres more that plants keep from water than from a path.
_BANK = 0.14
# No plant needs more metres than this.
MOST_ROOM = 0.5


@dataclass(frozen=True)
class Land:
    """The ground and what plants keep off. `trunks` has rows of x, y and radius."""

    composition: Composition
    ground: Ground
    trunks: Array

    def room(self, points: Array) -> Array:
        """Metres from each 2D point to the nearest feature or the fairy's home, up to MOST_ROOM."""
        ground, room = self.ground, outside_home(points, self.composition).clip(max=MOST_ROOM)
        # Exact distances are slow, and the ground's maps show most points to be far enough.
        node = np.searchsorted(ground.axis, points).clip(1, len(ground.axis) - 1)
        doubt = 2 * np.diff(ground.axis)[node - 1].sum(axis=1) + MOST_ROOM + _BANK
        for name in ground.masks.keys() & BARE:
            near = np.flatnonzero(ground.masks[name][node[:, 1], node[:, 0]] < doubt)
            away = ground.distance(name, points[near]) - _BANK * (name == WATER)
            room[near] = np.minimum(room[near], away)
        return room

    def is_clear_of_trunks(self, points: Array) -> Array:
        return ~inside_any(points, self.trunks, SPREAD)
