"""Fences and walls leave the heights alone. Grass stays under a fence, but not under a wall."""

from ...place.kinds import FENCE, KINDS, STRUCTURE, Kind

KINDS["fence"] = Kind(FENCE)
KINDS["wall"] = Kind(STRUCTURE)
