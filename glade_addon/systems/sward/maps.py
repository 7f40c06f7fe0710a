"""The maps of one cell of the sward: the ground, and how thickly each crop grows on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from ...geometry.digests import deep_digest, digest
from ...geometry.maths import Array, distance, smoothstep
from ...geometry.sparse_maps import CELL as PAINT_CELL
from ...geometry.sparse_maps import CellMap
from ...geometry.triangles import Triangles
from ...place.ground import Ground
from ...place.keep_out import kept_out
from ...place.kinds import BARE, WATER
from ...place.relief import grid_points
from ...place.tiles import Square
from ..grass.land import MOST_ROOM, Land
from ..grass.points import soil, trodden
from ..paint.brush import COLOUR, DENSITY, HEIGHT, WIDTH
from ..terrain.shapes import clear_of_water
from .crops import LAYERS
from .extent import CELL

# What each channel is rounded to, by layer. A float16 then holds it.
STEPS = np.array(
    [
        (2.0**-7, 2.0**-7, 2.0**-7, 2.0**-5),  # The normal's x and y, the height, and the openness
        (2.0**-5, 2.0**-5, 2.0**-5, 1),  # Of grass: the density, the height and the width
        (2.0**-9, 2.0**-9, 2.0**-9, 1),  # Its colour
        (2.0**-5, 2.0**-5, 1, 1),  # Of flowers: the density and the size
        (2.0**-7, 2.0**-7, 2.0**-7, 2.0**-7),  # Their paint, premultiplied
    ],
    np.float32,
)
# Metres between texels: where there is paint or a zone, beside a feature, and at most.
FINEST, FINE, COARSEST = 0.25, 0.5, 2.0
# Metres beyond the land's square, and from a camera out there, at which the sward has faded out.
VERGE, CAMERA_VERGE = 24.0, 64.0
# Metres that roots keep from a feature, and that they reach below the ground.
_CLEARANCE, _SUNK = 0.12, 0.02
# Metres that the maps may miss the ground by.
_ASTRAY = 0.05
# The density in what is bare. It is below zero, so that an edge can fall between two texels.
_BARREN = -2.0
# Texels round a cell that its own depend on.
_RIM = 2


@dataclass(frozen=True)
class Maps:
    """`layers` is indexed [layer, y, x, channel]. The outer texels lie on the cell's edges."""

    cell: tuple[int, int]
    # The height that the maps' heights count from.
    base: float
    layers: Array

    @property
    def corner(self) -> Array:
        return np.multiply(self.cell, CELL)

    def at(self, layer: int, points: Array) -> Array:
        """A layer's channels at 2D points, as a graphics card would interpolate them."""
        side = self.layers.shape[1]
        place = ((points - self.corner) * ((side - 1) / CELL)).astype(np.float32)
        low = place.astype(np.intp).clip(0, side - 2)
        (u, v), first = (place - low).T[..., None].astype(np.float32), low @ (1, side)
        texels = self.layers[layer].reshape(-1, 4)
        a, b, c, d = (texels.take(first + step, axis=0) for step in (0, 1, side, side + 1))
        return (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v

    def highest(self, values: Array, side: float) -> Array:
        """The highest of a map's values in each tile of this side, row by row."""
        texels = round((len(values) - 1) * side / CELL)
        for _ in "yx":
            starts = np.arange(0, len(values) - 1, texels)
            values = np.maximum(np.maximum.reduceat(values, starts), values[starts + texels]).T
        return values.ravel()


@dataclass(frozen=True)
class Soil:
    """All that decides what grows where. Its arrays are maps on the ground's grid."""

    land: Land
    greens: Array
    openness: Array
    bare: Array | None
    keep_out: Sequence[Triangles]
    # By role: the paint, and the ground of counted tiles that the artist has edited or deleted.
    paint: Mapping[str, CellMap]
    taken: Mapping[str, Sequence[Square]]
    # The 2D places of the cameras that are near the square's edge, or beyond it.
    outposts: Array

    def cells(self) -> list[tuple[int, int]]:
        """Those in which anything may grow."""
        reach, horizon = self.land.ground.half_size + VERGE, self.land.ground.axis[-1]
        boxes = {(-reach, -reach, reach, reach)} | {
            (*(at - CAMERA_VERGE).clip(-horizon), *(at + CAMERA_VERGE).clip(max=horizon))
            for at in self.outposts
        }
        spans = {tuple(np.floor(np.divide(box, CELL)).astype(int).tolist()) for box in boxes}
        found = (product(range(w, e + 1), range(s, n + 1)) for w, s, e, n in spans)
        return sorted({cell for some in found for cell in some})

    def digest_of(self, cell: tuple[int, int]) -> str:
        """A digest of all that a cell's maps are made from."""
        ground, low = self.land.ground, np.multiply(cell, CELL) - _RIM * COARSEST
        high = low + CELL + 2 * _RIM * COARSEST
        ends = np.searchsorted(ground.axis, np.c_[low, high][::-1])
        near = tuple(slice(max(first - 2, 0), last + 2) for first, last in ends)
        whole = self.greens, self.openness, self.bare, self.land.grass_heights
        maps = (each[near] for each in whole if each is not None)
        return digest(cell, self._common_digest, ground.digest_within(low, high), *maps)

    @cached_property
    def _common_digest(self) -> str:
        land, work = self.land, (self.keep_out, self.paint, self.taken, self.outposts)
        return deep_digest(land.composition, land.ground.axis, land.ground.drawn, *work)

    def maps(self, cell: tuple[int, int]) -> Maps:
        corner, ground = np.multiply(cell, CELL), self.land.ground
        step = self._step(corner)
        steps = np.arange(-_RIM, round(CELL / step) + 1 + _RIM) * step
        points = grid_points(corner[0] + steps, corner[1] + steps)
        side = len(steps)
        heights = ground.seat(points)[:, 2] - _SUNK
        base = float(np.round((heights.min() + heights.max()) / 2))
        normals = ground.normals_at(points)
        fertility = soil(normals) * self._within_reach(points)
        if self.bare is not None:
            fertility *= 1 - ground.sample(self.bare, points)
        edge = (self.land.room(points) - _CLEARANCE) / (MOST_ROOM - _CLEARANCE)
        is_barren = _is_broken(heights.reshape(side, side), step)
        is_barren |= kept_out(points, [*self.keep_out]).reshape(side, side)
        edge[_widened(is_barren).ravel()] = _BARREN

        layers = np.zeros((len(STEPS), len(points), 4), np.float32)
        shore = clear_of_water(ground, ground.mask_at(WATER, points))
        openness = np.minimum(ground.sample(self.openness, points), shore)
        layers[0] = np.c_[normals[:, :2], heights - base, openness]
        for role, at in LAYERS.items():
            paint = self.paint[role].nearest(points)
            density = fertility * (1 + paint[:, DENSITY])
            layers[at, :, 0] = _edged(density, np.minimum(edge, self._untaken(role, points)))
            if role == "grass":
                layers[at, :, 1] = 2 ** paint[:, HEIGHT] * trodden(self.land, points)
                layers[at, :, 2] = 2 ** paint[:, WIDTH]
                greens, colour = ground.sample(self.greens, points), paint[:, COLOUR]
                layers[at + 1, :, :3] = greens * (1 - colour[:, 3:]) + colour[:, :3]
            else:
                layers[at, :, 1] = 2 ** (paint[:, HEIGHT] + paint[:, WIDTH])
                layers[at + 1] = paint[:, COLOUR]
        inner = layers.reshape(-1, side, side, 4)[:, _RIM:-_RIM, _RIM:-_RIM]
        rounded = np.rint(inner / STEPS[:, None, None]) * STEPS[:, None, None]
        return Maps(cell, base, rounded.astype(np.float16).astype(np.float32))

    def _step(self, corner: Array) -> float:
        low, high, ground = corner - 1, corner + CELL + 1, self.land.ground
        boxes = [(s[:2], np.add(s[:2], s.side)) for some in self.taken.values() for s in some]
        zones = (zone.corners.reshape(-1, 3)[:, :2] for zone in self.keep_out if len(zone.corners))
        boxes += [(points.min(axis=0), points.max(axis=0)) for points in zones]
        painted = (paint.cells * PAINT_CELL for paint in self.paint.values())
        if any(((first < high) & (last > low)).all() for first, last in boxes) or any(
            ((places > low) & (places < high)).all(axis=1).any() for places in painted
        ):
            return FINEST
        lines = np.arange(0, CELL + 1, COARSEST)
        points = grid_points(corner[0] + lines, corner[1] + lines)
        gaps = [ground.distance(name, points, COARSEST) for name in BARE]
        gaps += [disc.clearance(points) for disc in self.land.composition.landmarks]
        if np.min(gaps) < COARSEST:
            return FINE
        # The ground's colours and materials are as fine as its grid.
        grid_step = ground.axis[ground.margin + 1] - ground.axis[ground.margin]
        steps = (step for step in (COARSEST, COARSEST / 2) if step < 1.5 * grid_step)
        return next((step for step in steps if _follows(ground, corner, step)), FINE)

    def _within_reach(self, points: Array) -> Array:
        ground, out = self.land.ground, np.maximum(*np.abs(points).T)
        share = smoothstep(ground.half_size + VERGE, ground.half_size, out)
        if share.min() < 1:
            middle = points.mean(axis=0)
            for at in self.outposts[distance(self.outposts, middle) < CELL + CAMERA_VERGE]:
                near = smoothstep(CAMERA_VERGE, CAMERA_VERGE - VERGE, distance(points, at))
                share = np.maximum(share, near)
        return share * (out < ground.axis[-1])

    def _untaken(self, role: str, points: Array) -> Array | float:
        share = 1.0
        for x, y, side in self.taken[role]:
            outside = np.abs(points - (x + side / 2, y + side / 2)).max(axis=1) - side / 2
            share = np.minimum(share, (outside - FINEST / 2) / FINEST)
        return share


def _follows(ground: Ground, corner: Array, step: float) -> bool:
    """Whether heights this far apart keep nearly all of a cell's roots on the ground."""
    lines = np.arange(0, CELL + step / 4, step / 2)
    heights = ground.seat(grid_points(corner[0] + lines, corner[1] + lines))[:, 2]
    heights = heights.reshape(len(lines), -1)
    between = heights[::2, ::2]
    for _ in "yx":
        between = (between[1:] + between[:-1]).T / 2
    return bool(np.quantile(np.abs(between - heights[1::2, 1::2]), 0.99) < _ASTRAY)


def _edged(density: Array, edge: Array) -> Array:
    """The density, which falls through zero where `edge` does."""
    edged = np.where(edge < 0, np.maximum(density, 1), density) * edge
    return np.where(density < STEPS[1, 0], np.minimum(edged, -0.5), edged).clip(_BARREN)


def _is_broken(heights: Array, step: float) -> Array:
    """Where the ground has a step, as at a cliff's lip, across which a root would hang in air."""
    found = np.zeros(heights.shape, bool)
    found[1:-1] |= np.abs(np.diff(heights, 2, axis=0)) > 0.6 * step
    found[:, 1:-1] |= np.abs(np.diff(heights, 2, axis=1)) > 0.6 * step
    return found


def _widened(is_set: Array) -> Array:
    for _ in "yx":
        padded = np.pad(is_set, ((1, 1), (0, 0)))
        is_set = (padded[:-2] | is_set | padded[2:]).T
    return is_set
