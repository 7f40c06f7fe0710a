"""How a pond changes the land, and the sheet of its water."""

from dataclasses import replace

import numpy as np

from ...geometry.maths import TAU, Array, lifted, smoothstep, unit
from ...geometry.mesh import Mesh, grid_quads
from ...geometry.modelling import sheet
from ...place.footprints import Footprint, Shape
from ...place.ground import Ground
from ...place.kinds import WATER, Laid, Patch, shapes_land
from ...place.landforms.round_pond import RoundPond
from ...place.relief import grid_points

# Metres by which the bank stands above the water.
BANK = 0.16
# Metres that a sheet of water reaches into its bank, where its rim is hidden.
RIM = 0.5


def natural_level(patch: Patch) -> float:
    """The water's height, which is a little below the low side of the shore."""
    shore = patch.distance
    if patch.is_solid:  # The artist's mesh is never cut, so the water stands on top of it.
        return float(patch.land(patch.points[shore <= max(shore.min(), 0.1)]).max()) + 0.03
    is_rim = np.abs(shore) <= np.abs(shore).min() + 1
    return float(np.percentile(patch.land(patch.points[is_rim]), 20)) - BANK


@shapes_land("pond", WATER, natural_level)
def dig(pond: Footprint, patch: Patch, laid: Laid) -> Array:
    """Dig a basin, with a bank all round it that holds the water on any slope."""
    shore, before, level = patch.distance, laid.heights, laid.level
    basin = -pond.settings.depth * np.tanh(-shore / 1.6)
    profile = level + np.where(shore < 0, basin, BANK * np.tanh(shore / 0.5))
    banked = before + np.maximum(level + BANK - before, 0) * smoothstep(5, 2, shore)
    heights = banked + (profile - banked) * dug_share(shore)
    if patch.is_solid:
        heights = np.where(shore < 0, heights, np.maximum(heights, before))
    # Its bank neither fills in another pond, nor cuts the bank that holds a higher one.
    heights = np.where(laid.shore < 0, np.minimum(heights, before), heights)
    is_holding = (laid.shore < np.minimum(shore, 2)) & (laid.levels > level)
    return np.where(is_holding, before, heights)


def dug_share(shore: Array) -> Array:
    """How far the pond, and not the land, decides the height."""
    return smoothstep(1.9, 0, shore)


def round_water(pond: RoundPond, stretch: Array, level: float, ground: Ground) -> Mesh:
    """The composed pond's water, about its centre. Its handle adds the 2×2 `stretch`."""
    bearing = np.linspace(0, TAU, 97)
    rings = [pond.edge(bearing, share) for share in np.linspace(1.12, 0, 28)]
    points = np.array(rings) - pond.centre
    depth = level - ground.sample(ground.heights, pond.centre + points.reshape(-1, 2) @ stretch.T)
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
    used, corners = np.unique(quads[(outside[quads] < RIM).any(axis=1)], return_inverse=True)
    return Mesh(lifted(points[used], 0), [corners.reshape(-1, 4)])
