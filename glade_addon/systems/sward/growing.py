"""Grows a crop in one cell, with numpy, as a renderer's shader does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....node_groups.translate.arrays import evaluate_all
from ....node_groups.translate.expressions import Expression
from ....node_groups.translate.lighting import MOST_WIDENING, thinning
from ...geometry.maths import Array, counted_off, lifted
from ...geometry.mesh import Mesh, rgba
from ...place.relief import grid_points
from ...place.tiles import Square
from .crops import Crop
from .extent import CELL
from .formulas import GROUND, GROWTH, SEED, SPOT, TILE, TONE
from .maps import Maps

# A plant that has shrunk below this share of its size is left out.
_SMALLEST = 0.05


@dataclass(frozen=True)
class Thrift:
    """How a budget is met: distances are divided by `reach`, and then only `share` stands."""

    reach: float = 1
    share: float = 1


@dataclass(frozen=True)
class Bed:
    """One crop in one cell. `taken` are the squares that it leaves to the artist's tiles."""

    crop: Crop
    maps: Maps
    taken: Sequence[Square] = ()

    @cached_property
    def tiles(self) -> Array:
        """The whole coordinates of each tile, row by row."""
        across = round(CELL / self.crop.side)
        return grid_points(*(np.arange(across) + across * at for at in self.maps.cell))

    @cached_property
    def amounts(self) -> Array:
        """How many plants each tile has where the density is 1."""
        (amount,) = _values([self.crop.amount], {TILE: lifted(self.tiles, 0)})
        return np.broadcast_to(amount[:, 0], len(self.tiles)) * self.crop.per_tile

    @cached_property
    def counts(self) -> Array:
        """How many rows of the pattern may stand in each tile."""
        crop = self.crop
        thickest = self.maps.highest(self.maps.layers[crop.layer, ..., 0], crop.side)
        counts = np.rint(self.amounts * thickest.clip(0)).astype(np.int64)
        for square in self.taken:
            counts[square.holds((self.tiles + 0.5) * crop.side)] = 0
        return counts

    def shown(self, away: Array, thrift: Thrift) -> Array:
        """The most rows that show in each tile. `away` is a map of the distance from any eye."""
        nearest = -self.maps.highest(-away, self.crop.side)
        shares = np.interp(nearest / thrift.reach, *np.transpose(self.crop.zones))
        return np.rint(self.counts * shares * thrift.share).astype(np.int64)

    def grown(self, away: Array, thrift: Thrift = Thrift()) -> Mesh:
        """A point for each plant, with the attributes that its node group reads."""
        crop, maps, shown = self.crop, self.maps, self.shown(away, thrift)
        tile, number = counted_off(shown)
        given = {TILE: lifted(self.tiles[tile], 0), SEED: crop.pattern(int(shown.max()))[number]}
        (given[SPOT],) = _values([crop.spot], given)
        flat = given[SPOT][:, :2]
        given[GROWTH] = maps.at(crop.layer, flat)
        count = (self.amounts[tile] * given[GROWTH][:, 0] * thrift.share).clip(1e-6)
        distances = Maps(maps.cell, 0, away[None, ..., None].repeat(4, axis=3)).at(0, flat)[:, 0]
        scale = _thinned(crop, (number + 0.5) / count, distances / thrift.reach)

        kept = np.flatnonzero(scale[:, 2] > _SMALLEST)
        given, scale, flat = {k: v[kept] for k, v in given.items()}, scale[kept], flat[kept]
        given |= {GROUND: maps.at(0, flat), TONE: maps.at(crop.layer + 1, flat)}
        values = zip(crop.attributes, _values([*crop.attributes.values()], given), strict=True)
        found = {n: np.broadcast_to(v, (len(kept), v.shape[1])) for n, v in values}
        found = {name: rows[:, 0] if rows.shape[1] == 1 else rows for name, rows in found.items()}
        x, y, _ = found.pop("lean" if crop.role == "grass" else "facing").T
        found["yaw"] = np.arctan2(y, x)
        if crop.role == "grass":
            wider = min(thrift.share**-crop.widening, MOST_WIDENING)
            found["width"] = found["width"] * scale[:, 0] * wider
            found |= {"height": found["height"] * scale[:, 2], "colour": rgba(found["colour"])}
        else:
            found |= {"size": found["size"] * scale[:, 2], "tint": rgba(found["tint"])}
        return Mesh(lifted(flat, given[GROUND][:, 2] + maps.base), attributes=found)


def _thinned(crop: Crop, ranks: Array, away: Array) -> Array:
    function = thinning(crop.zones, crop.widening)
    given = dict(zip(function.parameters, (ranks[:, None], away[:, None]), strict=True))
    return _values([function.results[0][1]], given)[0]


def _values(formulas: Sequence[Expression], given: Mapping[Expression, Array]) -> list[Array]:
    """Each formula's value, from parameters that have a row for each plant."""
    columns = {name: np.ascontiguousarray(rows.T, np.float32) for name, rows in given.items()}
    return [values.T for values in evaluate_all(formulas, columns.__getitem__)]
