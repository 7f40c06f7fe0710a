"""A whole cliff, as meshes."""

from ...geometry.mesh import Mesh, joined
from ...geometry.pieces import NOTHING
from ...place.footprints import Footprint
from ...place.ground import Ground
from ..layers.stones import weathered
from ..look.settings import Look
from .lips import Lips
from .rock import face
from .stone import Stone
from .turf import overhang, turf_of


def cliff_meshes(cliff: Footprint, ground: Ground, look: Look, key: int) -> tuple[Mesh, Mesh]:
    """A cliff's rock and its turf. `key` seeds their random numbers."""
    assert isinstance(cliff.lid, Lips)
    # The material grows the moss.
    stone, rocks, turfs = Stone(look, 0, key), [NOTHING], []
    for lip in cliff.lid.lips:
        turf, edges = turf_of(cliff, lip, ground)
        turfs += [turf, *(overhang(edge, ground, key) for edge in edges)]
        rocks += [face(cliff, edge, ground, stone) for edge in edges]
    return weathered(joined(rocks), 0.6, cliff.settings.moss**0.7), joined(turfs)
