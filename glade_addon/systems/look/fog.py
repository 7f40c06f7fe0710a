"""How the fog suits the size of a land."""

from ...place.horizon import horizon_of
from ...place.settings import Terrain

# Metres. Up to this width a land has the fog at its full thickness.
SMALL = 110.0


def fog_fit(terrain: Terrain) -> tuple[float, float, float]:
    """The fog's share of its full thickness, and how far out the land begins to fade and ends."""
    half, horizon = terrain.size / 2, horizon_of(terrain)
    return min(SMALL / terrain.size, 1.0) ** 0.9, half + 0.45 * horizon, half + horizon
