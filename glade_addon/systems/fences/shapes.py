"""Fences and walls leave the heights alone. Grass stays under a fence, but not under a wall.

Importing `gateways` declares their crossing.
"""

from ...place.kinds import FENCE, KINDS, STRUCTURE, Kind
from . import gateways  # noqa: F401

KINDS["fence"] = Kind(FENCE)
KINDS["wall"] = Kind(STRUCTURE)
