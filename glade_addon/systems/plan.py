"""The pure stages that systems share, each worked out once, and only if some system asks."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..geometry.maths import Array, turns
from ..geometry.mesh import Mesh
from ..geometry.triangles import Triangles
from ..place.ground import Ground
from ..place.keep_out import kept_out
from ..place.land import placed_nodes, shape_ground
from ..place.landforms.composer import Layout, plan_layout
from ..place.reshaping import as_drawn, thinned_woods
from ..place.settings import Terrain
from ..rebuild.placement import LAND
from ..rebuild.remembering import remembered
from ..recipe import Recipe
from .authored import Authored
from .look.settings import Look
from .terrain.brief import brief_of
from .terrain.shapes import land_meshes, turf_colours
from .trees.design import Design, design_tree
from .trees.settings import Trees
from .trees.sites import Site, plan_sites
from .trees.species import Species

# The artist's work that shapes the generated ground.
OWN_GROUND = ("own.markers", "own.sculpted", "own.heightmap", "own.ground", "own.resolution")


@dataclass
class Plan:
    recipe: Recipe
    authored: Authored
    _designs: dict[str, Design] = field(default_factory=dict)

    @cached_property
    def layout(self) -> Layout:
        return plan_layout(
            self.recipe.seed, self.recipe[Terrain], brief_of(self.recipe), self.authored.markers
        )

    @cached_property
    def generated(self) -> Ground:
        """The ground that the settings give, before anything is done to its meshes."""
        return remembered("generated", self._ground_inputs, self._shaped)

    @cached_property
    def drawn_stamp(self) -> list[str]:
        """Of the land's parts as they are drawn. It holds once both have been built."""
        is_shown, land = self.recipe[Terrain].enabled, self.authored.land
        return [land.shape_digest(role) if is_shown else "" for role in LAND]

    @cached_property
    def ground(self) -> Ground:
        """The ground as it is drawn, on which all else stands."""

        def read() -> Ground:
            drawn = Triangles.joined([*filter(None, map(land.triangles, LAND))])
            return as_drawn(self.generated, drawn, self.layout.shore(turns(64)), has_basin)

        if not any(self.drawn_stamp):
            return self.generated
        land = self.authored.land
        has_basin = not land.is_remeshed()
        return remembered("ground", (self._ground_inputs, self.drawn_stamp, has_basin), read)

    @cached_property
    def turf(self) -> Array:
        def work() -> Array:
            return turf_colours(seed, replace(self.generated, woods=self._woods()), look)

        seed, look, own = self.recipe.seed, self.recipe[Look], self.authored.ground_mean
        felling = self.recipe[Trees].enabled, self.woods_stamp
        inputs = self._ground_inputs, look.valley, look.meadow, look.sunny, felling
        turf = remembered("turf", inputs, work)
        return turf if own is None else turf + (own - turf) * look.image_colour

    @property
    def woods_stamp(self) -> object:
        """Of the trees that were felled, and of those among which they stood."""
        felled = self.authored.felled
        return felled and (felled, [(site.key, site.point.tolist()) for site in self.sites])

    @cached_property
    def land_shapes(self) -> tuple[Mesh, Mesh]:
        """The square and the hills, as the settings give them."""
        return land_meshes(self.generated, self.layout, self.turf, self.recipe[Look])

    @property
    def square_shape(self) -> Mesh:
        """If the artist has moved the square aside, the pond and the path stay where they are."""
        matrix, axis = self.authored.land.matrix("terrain"), self.generated.axis
        if np.array_equal(matrix[:2], np.eye(4)[:2]):
            return self.land_shapes[0]
        flat = np.stack(placed_nodes(axis, matrix), axis=-1)
        turf = self.generated.sample(self.turf, flat.reshape(-1, 2)).reshape(self.turf.shape)
        return land_meshes(self._shaped(matrix), self.layout, turf, self.recipe[Look], matrix)[0]

    @cached_property
    def sites(self) -> list[Site]:
        seed, trees, layout = self.recipe.seed, self.recipe[Trees], self.layout
        inputs = seed, trees, repr(layout)
        sites = remembered("sites", inputs, lambda: plan_sites(seed, trees, layout))
        points = np.array([site.point for site in sites]).reshape(-1, 2)
        barred = kept_out(points, self.authored.keep_out)
        return [site for site, is_barred in zip(sites, barred, strict=True) if not is_barred]

    @property
    def meadow_centre(self) -> Array:
        """In the air, in the middle of the fairies' ring."""
        return self.ground.above(np.r_[self.layout.fairy_ring.centre, 1.4])

    def design(self, name: str, species: Species) -> Design:
        if name not in self._designs:
            self._designs[name] = design_tree(self.recipe.seed, name, species)
        return self._designs[name]

    def _shaped(self, matrix: Array | None = None) -> Ground:
        terrain = replace(self.recipe[Terrain], resolution=self.authored.stamps["own.resolution"])
        return shape_ground(self.recipe.seed, terrain, self.layout, self.authored.relief, matrix)

    def _woods(self) -> Array:
        """Where trees darken the ground."""
        felled, ground = self.authored.felled, self.generated
        if not (felled and self.recipe[Trees].enabled):
            return ground.woods * self.recipe[Trees].enabled
        planned = {site.key: site.point for site in self.sites if site.species != "bush"}
        standing = [felled.get(key, point) for key, point in planned.items()]
        groups = [*planned.values()], [point for point in standing if point is not None]
        return thinned_woods(ground, *(np.array(points).reshape(-1, 2) for points in groups))

    @property
    def _ground_inputs(self) -> object:
        own = [self.authored.stamps[name] for name in OWN_GROUND]
        return self.recipe.seed, self.recipe[Terrain], repr(self.layout), own
