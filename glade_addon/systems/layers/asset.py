"""The kinds of asset, and all that placement knows about one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import pi

from ...geometry.mesh import Mesh
from ...recipe import Range, Recipe
from ..seasons.plants import Winter
from ..trees.skeleton import BURIED
from ..trees.species import SPECIES, Species

MOST_COPIES = 1_000_000
MOST_TREES = 500_000
# Crowns with this much area for each m² of ground mostly touch another, and so make a wood.
WOOD_COVER = 0.26
# How far a tree's roots reach, in radii of its foot.
_ROOT_REACH = 4.5
# The share of its height below its crown, for a tree whose species is not known.
CLEAR_TRUNK = 0.12
GROUPS = ("trees", "plants", "flowers", "rocks", "props")


@dataclass(frozen=True, kw_only=True)
class Asset:
    """Something that a layer scatters. Its foot is at its origin."""

    # Metres round its foot, at size 1, that must be clear of paths, water and trunks.
    radius: float
    # How many different models it has.
    variants: int = 1
    # Whether it lies on the slope, as a rock does, or stands upright.
    tilts: bool = False
    # Whether the Y of every copy points about south, as sunflowers do, or any way.
    faces_south: bool = False
    casts_shadow: bool = True
    in_mirror: bool = True
    # The `glade_role` that one copy has as an object of its own.
    role: str = "prop"
    # The copies per m² that a new layer in the panel starts from.
    density: float = 0.05
    # Where a menu or the Asset Browser lists it: one of GROUPS.
    group: str = "props"
    # Metres of water that it may stand in, as a reed does. At 0 it keeps to dry land.
    wades: float = 0.0

    @property
    def is_woody(self) -> bool:
        return self.role in ("tree", "bush")

    @property
    def extent(self) -> tuple[float, float, float]:
        """For what is woody: the radius of its trunk's foot, that of its crown, and its height."""
        return 0.0, 0.0, 0.0

    @property
    def clear_trunk(self) -> float:
        """The share of its height that is below its crown."""
        return CLEAR_TRUNK * (self.role == "tree")

    @property
    def foot(self) -> float:
        """The radius of what is solid where it meets the ground. A small plant has none."""
        if self.is_woody:
            return self.extent[0]
        return 0.6 * self.radius * (self.tilts and self.group not in ("plants", "flowers"))

    @property
    def rim(self) -> tuple[float, float]:
        """The radius of its underside, and how far the ground may fall there and show no gap."""
        return self.foot, 0.1 * self.foot

    @property
    def most(self) -> int:
        """The most copies that one layer may have."""
        return MOST_TREES if self.is_woody else MOST_COPIES

    def among(self, density: float, size: Range, form: str = "auto") -> "Asset":
        """The form that it takes in a layer of this density, these sizes and this `tree_form`."""
        return self


@dataclass(frozen=True, kw_only=True)
class Prop(Asset):
    """An asset that is one mesh. `model` makes it from the recipe and the variant's number."""

    model: Callable[[Recipe, int], Mesh]
    # "props" stands still, and "flowers" sways by the attributes `rise` and `blade_height`.
    material: str = "props"
    # Another material that it takes while seasons are on.
    seasonal_material: str = ""
    # The months in which it flowers: (5, 8) is May to July. What comes and goes with them is each
    # loose part of the mesh, a flower's heart too, whose attribute `petal` is above 0.
    months: Range | None = None
    # With the material "flowers": what the rest of it does in winter.
    winter: Winter = "dies"


@dataclass(frozen=True, kw_only=True)
class Tree(Asset):
    """One of Glade's species of tree or bush."""

    species: str
    in_wood: bool = False

    @property
    def form(self) -> Species:
        return SPECIES[self.species].in_wood() if self.in_wood else SPECIES[self.species]

    def among(self, density: float, size: Range, form: str = "auto") -> "Tree":
        usual = SPECIES[self.species]
        cover = density * pi * usual.radius**2 * size[0] * size[1]
        is_crowded = cover >= WOOD_COVER if form == "auto" else form == "wood"
        return replace(self, in_wood=is_crowded and usual.drawn_up > 1)

    @property
    def extent(self) -> tuple[float, float, float]:
        return self.form.extent

    @property
    def clear_trunk(self) -> float:
        return max(self.form.crown_base / self.form.height, 0)

    @property
    def rim(self) -> tuple[float, float]:
        return self.foot * (_ROOT_REACH if self.form.roots else 1), 0.95 * BURIED


@dataclass(frozen=True, kw_only=True)
class OwnSpecies(Asset):
    """One of the artist's species, by the key of its collection."""

    key: str
    measured: tuple[float, float, float] = (0.0, 0.0, 0.0)

    @property
    def extent(self) -> tuple[float, float, float]:
        return self.measured
