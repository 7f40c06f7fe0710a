"""The land twice over: as grass and flowers are counted out on it, and as it really is.

An exact count ties all plants together, since one fewer here is one more elsewhere. So grass and
flowers are counted on land with no drawn features, which then only take some away.
"""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array
from ...geometry.neighbours import in_any_disc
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
    # A map of what biomes multiply the height of the grass by.
    grass_heights: Array | None = None

    def room(self, points: Array) -> Array:
        """Metres from each 2D point to the nearest feature or the fairy's home, up to MOST_ROOM."""
        ground, room = self.ground, outside_home(points, self.composition).clip(max=MOST_ROOM)
        for name in BARE:
            away = ground.distance(name, points, MOST_ROOM + _BANK) - _BANK * (name == WATER)
            room = np.minimum(room, away)
        return room

    def is_clear_of_trunks(self, points: Array) -> Array:
        return ~in_any_disc(points, self.trunks, SPREAD)
