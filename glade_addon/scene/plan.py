"""The pure stages that systems share, each worked out once, and only if some system asks."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..recipe import Recipe
from ..shapes.ground import Ground
from ..shapes.layout import Layout, plan_layout
from ..shapes.maths import Array
from ..shapes.terrain import shape_ground, turf_colours
from ..shapes.trees.design import Design, design_tree
from ..shapes.trees.sites import Site, plan_sites
from ..shapes.trees.species import Species


@dataclass
class Plan:
    recipe: Recipe
    _designs: dict[str, Design] = field(default_factory=dict)

    @cached_property
    def layout(self) -> Layout:
        shift = self.recipe.dragon.landing_x, self.recipe.dragon.landing_y
        return plan_layout(self.recipe.seed, self.recipe.terrain, shift)

    @cached_property
    def ground(self) -> Ground:
        return shape_ground(self.recipe.seed, self.recipe.terrain, self.layout)

    @cached_property
    def turf(self) -> Array:
        return turf_colours(self.recipe.seed, self.ground, self.recipe.look)

    @cached_property
    def sites(self) -> list[Site]:
        return plan_sites(self.recipe.seed, self.recipe.trees, self.layout)

    @property
    def meadow_centre(self) -> Array:
        """In the air, in the middle of the fairies' ring."""
        return self.ground.above(np.r_[self.layout.fairy_ring.centre, 1.4])

    def design(self, name: str, species: Species) -> Design:
        if name not in self._designs:
            self._designs[name] = design_tree(self.recipe.seed, name, species)
        return self._designs[name]
