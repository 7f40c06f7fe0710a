"""The pure stages that systems share, each worked out once, and only if some system asks."""

from dataclasses import dataclass
from functools import cached_property

from ..recipe import Recipe
from ..shapes.ground import Ground
from ..shapes.layout import Layout, plan_layout
from ..shapes.maths import Array
from ..shapes.terrain import shape_ground, turf_colours
from ..shapes.trees.sites import Site, plan_sites


@dataclass
class Plan:
    recipe: Recipe

    @cached_property
    def layout(self) -> Layout:
        return plan_layout(self.recipe.seed, self.recipe.terrain)

    @cached_property
    def ground(self) -> Ground:
        return shape_ground(self.recipe.seed, self.recipe.terrain, self.layout)

    @cached_property
    def turf(self) -> Array:
        return turf_colours(self.recipe.seed, self.ground, self.recipe.look)

    @cached_property
    def sites(self) -> list[Site]:
        return plan_sites(self.recipe.seed, self.recipe.trees, self.layout)
