"""An area leaves the heights alone, and only marks its clearing."""

from ...place.kinds import CLEARING, KINDS, Kind

KINDS["area"] = Kind(CLEARING)
