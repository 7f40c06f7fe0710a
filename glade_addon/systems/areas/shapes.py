"""An area leaves the heights alone, and only marks where the seed's trees keep out."""

from ...place.footprints import Footprint
from ...place.kinds import CLEARING, KINDS, Kind, mask_of

KINDS["area"] = Kind(CLEARING)


def keeps_trees_out(footprint: Footprint) -> bool:
    """Whether a feature is a clearing, in which the trees of a layer with no biome do not stand."""
    return mask_of(footprint) == CLEARING and not footprint.settings.biome
