"""One design of a species, which many trees share."""

from dataclasses import dataclass

from ...geometry.maths import Array, stream
from ...geometry.mesh import Mesh, joined
from .branches import SIDES_PER_ROOT, grow_trunk
from .crowns import Crown
from .species import Species


@dataclass(frozen=True)
class Design:
    species: Species
    crown: Crown
    limbs: list[Mesh]
    leaf_seed: int

    @property
    def trunk(self) -> Mesh:
        return joined(self.limbs)

    @property
    def stem(self) -> Array:
        """The rings of the main stem, indexed [ring, side]."""
        return self.limbs[0].positions.reshape(-1, SIDES_PER_ROOT * self.species.roots, 3)


def design_tree(seed: int, name: str, species: Species) -> Design:
    rng = stream(seed, f"design/{name.lower()}")
    crown = species.crown(rng)
    return Design(species, crown, grow_trunk(rng, species, crown), int(rng.integers(1_000_000)))
