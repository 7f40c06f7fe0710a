"""How far off the plants of a large land show, so that a frame never has many."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....node_groups.translate.expressions import Expression
from ...geometry.maths import Array
from ...rebuild import tags
from ..profiles import Streaming
from ..sampling.inventory import FOLIAGE_ROLES
from ..sampling.snapshot import Snapshot
from ..sampling.stands import Stand
from ..sampling.width import land_width

# The uniform that multiplies all these distances. A headset's budget may lower it.
HORIZON = Expression("uniform", "float", detail="horizon_scale")
# Each tier has a quarter of the plants that are left, and shows them twice as far.
MOST_TIERS = 3


@dataclass(frozen=True)
class Range:
    """All plants show up to `whole` metres. Those of later tiers may widen to fill the gaps."""

    whole: float
    tiers: int
    widens: bool

    @classmethod
    def of(cls, size: float, origins: Array, widens: bool, limits: Streaming) -> "Range":
        """For plants that are up to `size` metres across."""
        seen = min(max(size * limits.sizes_away, limits.nearest), limits.furthest)
        area = float(np.prod(np.ptp(origins[:, :2], axis=0) + size))
        crowded = math.sqrt(limits.most_in_range * area / len(origins) / math.pi)
        is_few = len(origins) <= limits.most_in_range
        whole = seen if is_few else min(seen, max(crowded, limits.nearest))
        tiers = min(1 + round(math.log2(seen / whole)), MOST_TIERS)
        return cls(float(round(whole)), tiers, widens and tiers > 1)

    def tiers_of(self, origins: Array) -> Array:
        """By its place alone, so that a trunk and its crown agree."""
        lots = origins[:, :2].astype(float) @ (129.898, 782.331) % 1
        return (lots[:, None] < 0.25 ** np.arange(1, self.tiers)).sum(axis=1)


def is_large(snapshot: Snapshot) -> bool:
    """Whether the land is too wide to hold whole."""
    return land_width(snapshot) > snapshot.profile.streaming.widest_whole


def ranges_of(stands: Sequence[Stand], limits: Streaming) -> list[Range | None]:
    """One range for each layer, and one for the far woods. What else stands there has none."""

    def family_of(stand: Stand) -> tuple[str, str] | None:
        first = stand.parts[0]
        is_many = first.role in ("layer", "woods")
        return (first.role, first.owner.get(tags.LAYER, "")) if is_many else None

    families: dict[tuple[str, str] | None, list[Stand]] = defaultdict(list)
    for stand in stands:
        families[family_of(stand)].append(stand)
    ranges = {
        family: Range.of(
            max(map(_size, members)),
            np.vstack([stand.origins for stand in members]),
            members[0].parts[0].kind in FOLIAGE_ROLES,
            limits,
        )
        for family, members in families.items()
        if family
    }
    return [(family := family_of(stand)) and ranges[family] for stand in stands]


def _size(stand: Stand) -> float:
    """How wide or high its largest plant is."""
    return max(
        float(np.ptp(surface.positions, axis=0).max())
        * float(np.linalg.norm(part.matrices[:, :3, :3], axis=1).max())
        for part in stand.parts
        for surface in part.model.surfaces
    )
