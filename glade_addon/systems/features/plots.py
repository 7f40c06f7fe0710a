"""How a kind of feature, or a crossing, says what it puts in the scene."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import bpy
import numpy as np

from ....node_groups.group import title
from ...geometry.digests import digest
from ...geometry.maths import Array, stream
from ...geometry.mesh import Mesh
from ...place.crossings import Crossing, crossings_of
from ...place.fine_grid import Nodes
from ...place.footprints import Footprint
from ...place.ground import Ground
from ...rebuild import tags
from ..build import ALL, Build

FOLDER = "Made"


@dataclass(frozen=True)
class Plot:
    """One feature where it stands. Its builder reads the ground only within the feature's reach.

    It must not call `ground_of` itself, or it would be built again whenever any feature changes.
    """

    build: Build
    footprint: Footprint
    ground: Ground
    # A map of the colour of the grass.
    greens: Array | None = None

    @cached_property
    def digest(self) -> str:
        """A digest of all that the builder can learn here."""
        ground = self.ground
        nodes = Nodes(ground.grid, ground.reaches[self.footprint.key].nodes)
        nearby = [each.digest for each in (self.footprint, *ground.neighbours(self.footprint))]
        greens = (
            None if self.greens is None else ground.grid.between(self.greens, nodes.numbers[::7])
        )
        return digest(
            nearby, nodes.numbers, ground.node_heights(nodes), greens, ground.covered is None
        )

    @cached_property
    def crossings(self) -> list[Crossing]:
        """The crossings that this feature owns, such as a path's bridges."""
        return crossings_of(self.footprint, self.ground)

    def random(self, use: str) -> np.random.Generator:
        """This feature's random numbers for one named use."""
        return stream(self.build.recipe.seed, f"{self.footprint.key}/{use}")

    def add(
        self,
        part: str | Crossing,
        role: str,
        shape: Mesh,
        material: str,
        seen_by: Set[str] = ALL,
        **options: Any,
    ) -> bpy.types.Object | None:
        """The object for one part or one crossing, unless the artist has deleted it.

        A crossing may have one object of each role. `options` are those of `Build.object`.
        """
        if not len(shape.positions):
            return None
        build, name, kind = self.build, title(role), title(self.footprint.kind)
        name = name if isinstance(part, Crossing) or kind in name else f"{kind} {name}"
        key = f"{self.footprint.key}/{part if isinstance(part, str) else f'{part.name}/{role}'}"
        mesh = build.mesh(key, name, shape, build.library.material(material))
        made = build.object(key, name, role, build.folder(FOLDER), mesh, seen_by=seen_by, **options)
        if made:
            made[tags.MADE_BY] = self.footprint.id
            if isinstance(part, Crossing):
                made[tags.CROSSING] = part.name
        return made


FeatureBuilder = Callable[[Plot], None]
CrossingBuilder = Callable[[Plot, Crossing], None]
FEATURE_BUILDERS: dict[str, FeatureBuilder] = {}
CROSSING_BUILDERS: dict[str, CrossingBuilder] = {}


def builds_feature(*kinds: str) -> Callable[[FeatureBuilder], FeatureBuilder]:
    """Declare the function that builds each feature of these kinds."""

    def declare(builder: FeatureBuilder) -> FeatureBuilder:
        FEATURE_BUILDERS.update(dict.fromkeys(kinds, builder))
        return builder

    return declare


def builds_crossing(rule: str) -> Callable[[CrossingBuilder], CrossingBuilder]:
    """Declare the function that builds each crossing of a rule, at the plot of its owner."""

    def declare(builder: CrossingBuilder) -> CrossingBuilder:
        CROSSING_BUILDERS[rule] = builder
        return builder

    return declare
