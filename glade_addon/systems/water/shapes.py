"""How a pond changes the land, and the sheet of its water."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...geometry.maths import TAU, Array, lifted, smoothstep, turns, unit
from ...geometry.mesh import Mesh, grid_quads
from ...geometry.modelling import sheet
from ...place.footprints import COMPOSED, REACH, Footprint, Level, Ring, Shape
from ...place.ground import Ground
from ...place.kinds import WATER, Laid, Patch, Turn, shapes_land
from ...place.landforms.round_pond import RoundPond
from ...place.relief import grid_points
from .basins import COARSE, COARSEST, DIAGONAL, shore_slope, spacing_at, widening

# Metres by which the bank stands above the water.
BANK = 0.16
# Metres that a sheet of water reaches into its bank, where its rim is hidden.
RIM = 0.5
# Metres of water that a deeper pond has round its edge.
_SHALLOWS = 0.9
# The least slope of a sea's shore.
_BEACH = 0.07


def _natural_level(patch: Patch, below: float) -> float:
    """The water's height, a little under where `below` per cent of the shore is lower."""
    shore = patch.distance
    if patch.is_solid:  # The artist's mesh is never cut, so the water stands on top of it.
        return float(patch.land(patch.points[shore <= max(shore.min(), 0.1)]).max()) + 0.03
    is_rim = np.abs(shore) <= np.abs(shore).min() + 1
    return float(np.percentile(patch.land(patch.points[is_rim]), below)) - BANK


def fill(pond: Footprint, patch: Patch) -> Footprint:
    if pond.settings.sea:
        return replace(pond, profile=Level(pond.settings.sea_level, pond.id))
    # A drawn pond may be on a hillside, where it is half cut and half banked, like a terrace.
    below = 20 if pond.id == COMPOSED else 45
    return replace(pond, profile=Level(_natural_level(patch, below), pond.id))


def level_of(pond: Footprint) -> Level:
    assert isinstance(pond.profile, Level)
    return pond.profile


def salt_ponds(ground: Ground) -> list[Footprint]:
    """The seas, and the ponds that are joined to one."""
    ponds = ground.of_kind("pond")
    bodies = {level_of(pond).body for pond in ponds if pond.settings.sea}
    return [pond for pond in ponds if level_of(pond).body in bodies]


def join_ponds(ponds: list[Footprint], laid: Sequence[Footprint]) -> list[Footprint]:
    """Make ponds that touch into one, at the level of one already laid, a sea's or their lowest."""
    fixed = [each for each in laid if isinstance(each.profile, Level)]
    every = [*fixed, *sorted(ponds, key=lambda p: (not p.settings.sea, level_of(p).height))]
    low, high = np.array([each.shape.box for each in every]).swapaxes(0, 1)
    is_beside = (low[:, None] < high + 2 * RIM).all(axis=2)
    # By index, the first of the ponds that each is joined to.
    first = np.arange(len(every))
    for a, b in np.argwhere(np.triu(is_beside & is_beside.T, 1)):
        if first[a] != first[b] and _touch(every[a], every[b]):
            first[first == max(first[a], first[b])] = min(first[a], first[b])
    joined = {}
    for index, pond in enumerate(every):
        body = min(every[other].id for other in np.flatnonzero(first == first[index]))
        level = Level(level_of(every[first[index]]).height, body)
        joined[pond.key] = pond if level == pond.profile else replace(pond, profile=level)
    return [joined[pond.key] for pond in ponds]


def _touch(first: Footprint, second: Footprint) -> bool:
    def meets(pond: Footprint, other: Footprint) -> bool:
        ring = ring_of(pond)
        return bool(other.shape.distance(ring.edge(turns(int(ring.perimeter) + 8))).min() < 2 * RIM)

    return meets(first, second) or meets(second, first)


@shapes_land("pond", WATER, Turn.STILL_WATER, settle=fill, join=join_ponds)
def dig(pond: Footprint, patch: Patch, laid: Laid) -> Array:
    """Dig a basin, with a bank all round it that holds the water on any slope."""
    shore, before, level = patch.distance, laid.heights, level_of(pond).height
    if pond.settings.sea:
        return _shelving(pond, patch, laid)
    profile, share = -depth_of(pond, shore), dug_share(shore)
    if pond.id != COMPOSED:
        spacing = np.minimum(spacing_at(patch.axis, patch.points), COARSEST)
        coarse = _even_shore(pond, shore, spacing)
        profile, share = np.where(spacing > COARSE, coarse, (profile, share))
        banked = _terraced(before, level + BANK, shore, spacing, patch.is_solid)
    else:
        banked = before + np.maximum(level + BANK - before, 0) * smoothstep(5, 2, shore)
    heights = banked + (level + profile - banked) * share
    if patch.is_solid:
        heights = np.where(shore < 0, heights, np.maximum(heights, before))
    # Its bank neither fills in another pond, nor cuts the bank that holds a higher one.
    heights = np.where(laid.shore < 0, np.minimum(heights, before), heights)
    is_holding = (laid.shore < np.minimum(shore, 2)) & (laid.levels > level)
    return np.where(is_holding, before, heights)


def _shelving(sea: Footprint, patch: Patch, laid: Laid) -> Array:
    """A sea's bed, and a beach where the land is too low to hold it. No cliff is cut back."""
    shore, level, depth = patch.distance, level_of(sea).height, sea.settings.depth
    shelf = np.minimum(-_BEACH * shore, depth)
    bed = level - shelf - (depth - shelf) * smoothstep(2, REACH, -shore) * (depth > _BEACH * REACH)
    beach = np.maximum(level + np.minimum(_BEACH * shore, 0.25) - laid.heights, 0)
    # Beyond the square nothing holds it back.
    beach *= smoothstep(REACH, 3, shore) * (np.abs(patch.points).max(axis=1) <= patch.half_size)
    dug = laid.heights if patch.is_solid else np.minimum(laid.heights, bed)
    return np.where(shore < 0, dug, laid.heights + beach * (laid.shore > 0))


def _terraced(before: Array, top: float, shore: Array, spacing: Array, is_solid: bool) -> Array:
    """The land eased to the top of a bank over all of a pond's reach, so that no side is a wall."""
    flat = np.clip(DIAGONAL * spacing + RIM, 1.2, REACH / 2)
    share = np.clip((REACH - shore) / (REACH - flat), 0, 1)
    share = (share + smoothstep(0, 1, share)) / 2
    # Further out the land keeps its own shape, moved by no more than it is at the bank.
    rise = top - before
    needed = rise[(shore <= np.maximum(flat, shore.min())) & (shore > min(-RIM, shore.max() - 1))]
    lowest = 0 if is_solid else needed.min(initial=0)
    return before + rise.clip(lowest, needed.max(initial=0)) * share


def depth_of(pond: Footprint, shore: Array) -> Array:
    """The water's depth so far outside the shore. Even a deep pond begins with shallows."""
    depth, radius = pond.settings.depth, max(ring_of(pond).radius, 0.1)
    basin = min(depth, _SHALLOWS) * np.tanh(-shore / 1.6)
    basin += max(depth - _SHALLOWS, 0) * smoothstep(0.55 * radius, radius, -shore)
    return np.where(shore < 0, basin, -BANK * np.tanh(shore / 0.5))


def ring_of(pond: Footprint) -> Ring:
    assert isinstance(pond.shape, Ring)
    return pond.shape


def _even_shore(pond: Footprint, shore: Array, spacing: Array) -> tuple[Array, Array]:
    """For a coarse grid, the heights over the water and how far they replace the land's."""
    cell, widened = DIAGONAL * spacing, shore - widening(ring_of(pond).radius, spacing)
    slope = shore_slope(spacing, BANK)
    shelf = np.maximum(slope, 0.2) * np.minimum(-widened, cell)
    bed = -np.maximum(shelf, depth_of(pond, shore) * smoothstep(0, 1, -widened - cell))
    heights = np.where(widened < 0, bed, np.minimum(slope * widened, BANK))
    return heights, smoothstep(np.minimum(cell + 2, REACH), np.minimum(cell, REACH - 0.5), shore)


def dug_share(shore: Array) -> Array:
    """How far the pond, and not the land, decides the height."""
    return smoothstep(1.9, 0, shore)


def round_water(pond: RoundPond, stretch: Array, level: float, ground: Ground) -> Mesh:
    """The composed pond's water, about its centre. Its handle adds the 2×2 `stretch`."""
    bearing = np.linspace(0, TAU, 97)
    rings = [pond.edge(bearing, share) for share in np.linspace(1.12, 0, 28)]
    points = np.array(rings) - pond.centre
    depth = level - ground.heights_at(pond.centre + points.reshape(-1, 2) @ stretch.T)
    return replace(sheet(lifted(points, 0)), attributes={"depth": depth})


def water_sheet(shape: Shape) -> Mesh:
    """A grid at height zero that covers any outline, and ends just outside it."""
    low, high = shape.box
    cell = float(np.clip((high - low).max() / 80, 0.2, 3))
    xs, ys = (np.arange(a - RIM - cell, b + RIM + 2 * cell, cell) for a, b in shape.box.T)
    points = grid_points(xs, ys)
    outside = shape.distance(points)
    north, east = np.gradient(outside.reshape(len(ys), len(xs)))
    outward = unit(np.stack([east.ravel(), north.ravel()], axis=-1))
    points = points - outward * np.maximum(outside - RIM, 0)[:, None]
    quads = grid_quads(len(ys), len(xs))
    return Mesh(lifted(points, 0), [quads]).where(outside < RIM)
