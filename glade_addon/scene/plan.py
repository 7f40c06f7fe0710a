"""The pure stages that systems share, each worked out once, and only if some system asks."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..recipe import Recipe
from ..shapes.ground import Ground
from ..shapes.layout import Layout, plan_layout
from ..shapes.maths import Array
from ..shapes.terrain import open_to_sky, shape_ground, turf_colours
from ..shapes.trees.design import Design, design_tree
from ..shapes.trees.sites import Site, plan_sites
from ..shapes.trees.species import Species


@dataclass
class Plan:
    recipe: Recipe
    _designs: dict[str, Design] = field(default_factory=dict)

    @cached_property
    def layout(self) -> Layout:
        return plan_layout(self.recipe)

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
    def trunks(self) -> Array:
        """Rows of x, y and radius."""
        return np.array([(*site.point, site.trunk_radius) for site in self.sites]).reshape(-1, 3)

    @cached_property
    def openness(self) -> Array:
        crowns = [(*site.point, site.size * site.form.radius) for site in self.sites]
        return open_to_sky(self.ground, np.array(crowns).reshape(-1, 3))

    @property
    def meadow_centre(self) -> Array:
        """In the air, in the middle of the fairies' ring."""
        return self.ground.above(np.r_[self.layout.fairy_ring.centre, 1.4])

    def design(self, name: str, species: Species) -> Design:
        if name not in self._designs:
            self._designs[name] = design_tree(self.recipe.seed, name, species)
        return self._designs[name]
