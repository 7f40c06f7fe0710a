"""The terrain as square maps, seen from above."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from ...blender.typed import present
from ...geometry.maths import Array
from ...geometry.triangles import Triangles
from ...place.relief import grid_points
from .grids import Grid
from .inventory import Placed
from .lattice import LandPart, Lattice, mixed
from .surfaces import joined

# Terrain tools want one more than a power of two.
SIDES = (33, 65, 129, 257, 513, 1025, 2049)
# Samples stay this share of the width inside the rim, which rounding would make them miss.
_INSET = 1e-6
# Vertices that were moved aside by less than this share of the width count as unmoved.
_ASIDE = 2e-4

# Turns a row for each vertex into a map.
Mapper = Callable[[Array], Array]


@dataclass(frozen=True)
class Land:
    """The terrain's bounds and heights. Maps are indexed [y, x, channel].

    `masks` have a row for each vertex, and `mapped` makes a map of one.
    """

    low: Array
    high: Array
    heights: Array
    masks: Mapping[str, Array]
    mapped: Mapper


def read_land(placed: Placed, grid: Grid | None, part: LandPart | None) -> Land:
    """Sample the terrain's maps.

    `grid` has more detail than the model, and is used if its lines run along the axes. So is a
    `part` whose cells are split.
    """
    if part and part.corners:
        points = placed.in_glade(part.vertices.positions)
        if mapper := _on_lattice(points, part):
            return _land(points, part.vertices.attributes, mapper)
    if grid:
        points = placed.in_glade(grid.mesh.positions)
        if mapper := _between_lines(points, grid):
            return _land(points, grid.mesh.attributes, mapper)
    surface = joined(placed.model.surfaces)
    points, side = placed.in_glade(surface.positions), _side(len(placed.model.mesh.vertices))
    triangles = Triangles(points[surface.triangles], surface.normals[surface.triangles])
    return _land(points, surface.attributes, _on_triangles(triangles, surface.triangles, side))


def _side(vertices: int) -> int:
    return next((side for side in SIDES if side**2 >= vertices), SIDES[-1])


def _land(points: Array, attributes: Mapping[str, Array], mapped: Mapper) -> Land:
    low, high = points.min(axis=0), points.max(axis=0)
    masks = {n: v for n, v in attributes.items() if n[0] != "." and v.shape[1] in (1, 4)}
    return Land(low, high, mapped(points[:, 2:] - low[2]) + low[2], masks, mapped)


def _between_lines(points: Array, grid: Grid) -> Mapper | None:
    rows, columns = shape = grid.shape
    if rows * columns != len(points):
        return None
    xs, ys = points[:columns, 0], points[::columns, 1]
    x, y = (points[:, axis].reshape(shape) for axis in (0, 1))
    is_straight = max(np.abs(x - xs).max(), np.abs(y - ys[:, None]).max()) < 1e-4
    if not (is_straight and (np.diff(xs) > 0).all() and (np.diff(ys) > 0).all()):
        return None

    def mapped(values: Array) -> Array:
        pixels = values.reshape(*shape, -1).astype(np.float32, copy=False)
        for line in (ys, xs):
            samples = np.linspace(line[0], line[-1], _side(len(points)))
            at = np.interp(samples, line, np.arange(len(line)))
            before = at.astype(int).clip(0, len(line) - 2)
            share = (at - before).astype(np.float32)[:, None, None]
            pixels = (pixels[before] * (1 - share) + pixels[before + 1] * share).swapaxes(0, 1)
        return pixels

    return mapped


def _on_lattice(points: Array, part: LandPart) -> Mapper | None:
    """A mapper with up to four samples across a whole cell, unless vertices were moved aside."""
    lattice = Lattice([part])
    if np.ptp(points[:, :2] - lattice.places, axis=0).max() > _ASIDE * np.ptp(lattice.ends):
        return None
    steps = np.linspace(
        lattice.ends[0],
        lattice.ends[1],
        _side(present(part.corners) * min(part.grid.split, 4) ** 2 // 2),
    )
    found = [lattice.triangles_at(grid_points(steps, rows)) for rows in np.array_split(steps, 16)]
    return lambda values: np.vstack([mixed(values, *each) for each in found]).reshape(
        len(steps), len(steps), -1
    )


def _on_triangles(triangles: Triangles, vertices: Array, side: int) -> Mapper:
    """A mapper that samples the highest triangle over each spot, or zero where there is none."""
    flat = triangles.corners[..., :2].reshape(-1, 2)
    low, size = flat.min(axis=0), np.ptp(flat, axis=0)
    steps = np.linspace(0, 1, side).clip(_INSET, 1 - _INSET)
    samples = low + size * np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    hits, spots = triangles.crossings(samples)
    rising = np.argsort(spots.of(triangles.corners[..., 2]))
    hits, spots = hits[rising], spots[rising]
    corners, shares = np.zeros((side**2, 3), int), np.zeros((side**2, 3), np.float32)
    corners[hits], shares[hits] = vertices[spots.triangles], spots.shares
    return lambda values: np.einsum("sc,scv->sv", shares, values[corners]).reshape(side, side, -1)
