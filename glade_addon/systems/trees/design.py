"""One design of a species, which many trees share."""

from dataclasses import dataclass
from functools import lru_cache

from ...geometry.maths import Array, stream
from ...geometry.mesh import Mesh
from .branches import wood
from .crowns import Crown, grow_crown
from .skeleton import Skeleton, grow_skeleton
from .species import Species


@dataclass(frozen=True)
class Design:
    species: Species
    crown: Crown
    skeleton: Skeleton
    trunk: Mesh
    # The rings of the trunk up to its fork, indexed [ring, side].
    stem: Array
    leaf_seed: int


# Several steps of every rebuild ask for the same designs. None of them writes to one.
@lru_cache(maxsize=64)
def design_tree(seed: int, name: str, species: Species) -> Design:
    rng = stream(seed, f"design/{name.lower()}")
    crown = grow_crown(rng, species)
    skeleton = grow_skeleton(rng, species, crown)
    trunk, stem = wood(rng, species, crown, skeleton)
    return Design(species, crown, skeleton, trunk, stem, int(rng.integers(1_000_000)))
