"""A whole fence or wall, as meshes."""

from collections.abc import Sequence

from ...geometry.mesh import Mesh, joined
from ...geometry.pieces import NOTHING
from ...place.crossings import Crossing
from ...place.footprints import Footprint
from ...place.ground import Ground
from ..cliffs.stone import Stone
from ..look.settings import Look
from .hedges import hedge
from .legs import legs_of
from .timber import picket_fence, rail_fence
from .walls import dry_stone


def bound_meshes(
    bound: Footprint, ground: Ground, gates: Sequence[Crossing], look: Look, key: int
) -> tuple[Mesh, Mesh | None]:
    """A fence, wall or hedge without its gates, and its leaves if it is a hedge.

    `key` seeds its random numbers.
    """
    settings, legs = bound.settings, legs_of(bound, ground, gates, key)
    if not legs:
        return NOTHING, None
    if bound.kind == "wall":
        stone = Stone(look, settings.moss, key)
        return joined([dry_stone(settings, leg, ground, stone) for leg in legs]), None
    if settings.style == "hedge":
        bodies, leaves = zip(*(hedge(settings, leg, look) for leg in legs), strict=True)
        return joined(bodies), joined(leaves)
    if settings.style == "picket":
        return joined([picket_fence(settings, leg, ground) for leg in legs]), None
    return joined([rail_fence(settings, leg) for leg in legs]), None
