"""The kinds of plant in the sward, and how each thins out with distance."""

from dataclasses import dataclass
from math import ceil

import numpy as np

from ....node_groups.translate.expressions import Expression, constant
from ....node_groups.translate.lighting import MOST_WIDENING
from ...geometry.maths import Array
from ...place.cells import AREA, SIDE, hashed, layer_key
from ...place.sampler import evenly
from ...recipe import Recipe
from ..flowers.settings import Flowers
from ..grass.settings import Grass
from . import formulas
from .formulas import Attributes, Drift

# Rows of distance and the share of the plants that show there.
Zones = tuple[tuple[float, float], ...]

# `flowers.count` is for this many m², which the default land has.
COUNTED_AREA = 2500
# Blades hide one another, so less than the whole of the width that leaves has to be made up.
GRASS_WIDENING = 0.6
# By role, the first of its two layers in the maps.
LAYERS = {"grass": 1, "flowers": 3}
# The steps of a seed's place, and of each of its two packed random numbers.
PLACE_STEP, DRAW_STEP = 2.0**-12, 2.0**-18


def _falling(full: float, end: float) -> Zones:
    """Zones whose share falls as the square of the distance, so each octave costs the same."""
    steps = np.geomspace(full, 0.8 * end, 6).tolist()
    return ((0, 1), *((round(at, 2), round((full / at) ** 2, 4)) for at in steps), (end, 0))


GRASS_ZONES, FLOWER_ZONES = _falling(6.5, 72), _falling(20, 72)


@dataclass(frozen=True)
class Crop:
    """One kind of plant.

    The plant with the number *i* in a tile has the rank (*i* + ½) / (`per_tile` × `amount` × the
    density at its spot), and stands if that is below 1.
    """

    role: str
    # Of flowers alone.
    kind: str
    # Metres along a tile.
    side: float
    per_tile: float
    zones: Zones
    widening: float
    key: int
    # Formulas of the tile, of the tile and the seed, and of the seed, the spot and the maps.
    amount: Expression
    spot: Expression
    attributes: Attributes
    # The largest scale along each axis of its template, where the maps leave its size.
    largest: tuple[float, ...]
    # Of all tiles, the share that have this crop.
    share: float = 1

    @property
    def name(self) -> str:
        return self.kind or self.role

    @property
    def layer(self) -> int:
        return LAYERS[self.role]

    def pattern(self, count: int) -> Array:
        """The first `count` seeds. Any first part of them is spread evenly."""
        sample = evenly(self.key, np.zeros((1, 2), np.int32), (count + 1) / AREA)
        draws = hashed(sample.ids[:count, None], np.arange(2)) % np.uint32(ceil(1 / DRAW_STEP))
        places = np.floor(sample.points[:count] / SIDE / PLACE_STEP) * PLACE_STEP
        return np.c_[places, draws * DRAW_STEP].astype(np.float32)


def crops_of(recipe: Recipe) -> list[Crop]:
    grass, flowers = recipe[Grass], recipe[Flowers]
    names = ["grass"] * bool(grass.enabled and grass.blades)
    names += ["polar", "garden"] * bool(flowers.enabled and flowers.count)
    return [crop_named(recipe, name) for name in names]


def crop_named(recipe: Recipe, name: str) -> Crop:
    if name == "grass":
        grass, key, side = recipe[Grass], layer_key(recipe.seed, "sward"), 4.0
        about = side, grass.density * side**2, GRASS_ZONES, GRASS_WIDENING, key
        shape = constant(1), formulas.blade_spot(side, key), formulas.blade(grass)
        wide, tall = max(grass.width_min, grass.width_max), max(grass.height_min, grass.height_max)
        largest = MOST_WIDENING * wide, formulas.MOST_BENT * grass.bend * tall, tall
        return Crop("grass", "", *about, *shape, largest)
    flowers, key, side = recipe[Flowers], layer_key(recipe.seed, "sward flowers"), 8.0
    about = side, flowers.count / COUNTED_AREA * side**2, FLOWER_ZONES, 0, key
    drift = Drift(side, key)
    shape = drift.amount_of(name, flowers), drift.spot(), drift.flower(name, flowers)
    share = flowers.polar_share if name == "polar" else 1 - flowers.polar_share
    return Crop("flowers", name, *about, *shape, (formulas.LARGEST_FLOWER,) * 3, share)
