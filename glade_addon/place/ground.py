"""The ground as a grid, and the one surface query that all placement uses."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from ..geometry.digests import digest
from ..geometry.maths import Array, lifted, unit
from ..geometry.triangles import Triangles
from .cells import SIDE
from .detail import HEIGHTS, WATERS, Detail
from .fine_grid import FineGrid, Nodes, across_triangles
from .footprints import LID_GAP, REACH, Footprint, Level, distance_to, near
from .kinds import PATH, WATER, is_clear_of, mask_of
from .reach import Neighbourhood, Reach

# Metres over which a slope is measured.
_STEP = 1e-3


@dataclass(frozen=True)
class Ground:
    """The land as a grid of heights, with the features that lie on it.

    Its maps are indexed [y, x] and share `axis` for both directions.

    The axis is even across the detailed square, and widens over `margin` steps to the horizon.

    On a large land, the cells along features are split. The maps know nothing of that `detail`, so
    read heights, normals and masks at points by the methods that end in `_at`.
    """

    axis: Array
    margin: int
    heights: Array
    woods: Array
    # Where the artist's own mesh is the surface, if they have one.
    covered: Array | None = None
    # The land as it is drawn, where the artist has taken it off the grid.
    drawn: Triangles | None = None
    footprints: tuple[Footprint, ...] = ()
    # By name, a map of the distance outside the edges of some features.
    masks: Mapping[str, Array] = field(default_factory=dict)
    # A map of the level of the nearest water.
    waters: Array | None = None
    # By a footprint's key, the nodes and the cells that it reaches.
    reaches: Mapping[str, Reach] = field(default_factory=dict)
    # The artist's own mesh, which may have more detail than the grid.
    own: Triangles | None = None
    # None is the same as a detail whose cells are never split.
    refined: Detail | None = None

    @property
    def square(self) -> slice:
        return slice(self.margin, len(self.axis) - self.margin)

    @property
    def half_size(self) -> float:
        return -float(self.axis[self.margin])

    @cached_property
    def detail(self) -> Detail:
        return self.refined or Detail.none(self.axis, 1)

    @property
    def grid(self) -> FineGrid:
        """The grid by whose nodes features and meshes go. Unsplit, it is the maps' own."""
        return self.detail.grid

    @cached_property
    def normals(self) -> Array:
        north, east = np.gradient(self.heights, self.axis, self.axis)
        if self.grid.split == 1:
            north.flat[self._under_lids] = east.flat[self._under_lids] = 0
        return unit(np.stack([-east, -north, np.ones_like(east)], axis=-1))

    def heights_at(self, points: Array) -> Array:
        """The land's heights at 2D points, under any surface that a feature has."""
        return self.sample(self.heights, points) + self.detail.at(HEIGHTS, points)

    def normals_at(self, points: Array) -> Array:
        normals = self.sample(self.normals, points)
        if len(self.grid.cells):
            normals = normals + self.grid.sample(self._added_normals, points)
        return unit(normals)

    def mask_at(self, name: str, points: Array) -> Array:
        return self.sample(self.mask(name), points) + self.detail.at(name, points)

    def waters_at(self, points: Array) -> Array:
        """The level of the water that is nearest to each 2D point. There must be some water."""
        assert self.waters is not None
        return self.sample(self.waters, points) + self.detail.at(WATERS, points)

    def node_heights(self, nodes: Nodes) -> Array:
        return nodes.between(self.heights) + self.detail.at_nodes(HEIGHTS, nodes)

    def node_mask(self, name: str, nodes: Nodes) -> Array:
        if name not in self.masks:
            return np.full(len(nodes.numbers), REACH)
        return nodes.between(self.masks[name]) + self.detail.at_nodes(name, nodes)

    def mask(self, name: str) -> Array:
        """A map of the distance outside the nearest feature with this mask, up to REACH."""
        return self.masks.get(name, np.broadcast_to(REACH, self.heights.shape))

    def distance(self, name: str, points: Array, most: float = REACH) -> Array:
        """How far each 2D point is outside the nearest feature with this mask, up to `most`.

        Unlike the map that `mask` gives, it is exact however coarse the grid is.
        """
        found = np.full(len(points), most)
        if name in self.masks:
            # Exact distances are slow, and the map shows most points to be far enough.
            column, row = (np.searchsorted(self.axis[1:-1], each) for each in points.T)
            steps = np.diff(self.axis)
            doubt = most + 2 * (steps[column] + steps[row])
            is_off_map = np.maximum(*np.abs(points.T)) > self.axis[-1]
            near = np.flatnonzero((self.masks[name][row + 1, column + 1] < doubt) | is_off_map)
            alike = [each for each in self.footprints if mask_of(each) == name]
            found[near] = np.minimum(distance_to(alike, points[near]), most)
        return found

    def distance_to_running_water(self, points: Array) -> Array:
        waters = (each for each in self.footprints if mask_of(each) == WATER)
        return distance_to([each for each in waters if not isinstance(each.profile, Level)], points)

    def is_free(self, points: Array, margin: float | Array = 0.0) -> Array:
        """Whether each 2D point is more than `margin` from all that is bare."""
        return is_clear_of(self.footprints, points, margin)

    def sample(self, values: Array, points: Array) -> Array:
        """A map's values at 2D `points`, across the very triangles that are drawn."""
        if not values.flags.c_contiguous:
            return across_triangles(self.axis, lambda rows, columns: values[rows, columns], points)
        # `take` is several times as quick, but would copy a map that is not in one piece.
        flat, count = values.reshape(-1, *values.shape[2:]), values.shape[1]
        return across_triangles(self.axis, lambda j, i: flat.take(j * count + i, axis=0), points)

    def seat(self, points: Array) -> Array:
        """The 3D points on the surface at these 2D points."""
        heights = self.heights_at(points)
        if self.drawn and len(points):
            top = self.drawn.near(points).span(points)[1]
            heights = np.where(np.isnan(top), heights, top)
        for footprint in near(self._with_surfaces, points):
            assert footprint.surface
            rows = footprint.rows_within(points)
            heights[rows] = np.fmax(heights[rows], footprint.surface.at(points[rows]))
        for footprint in near(self._with_lids, points):
            assert footprint.lid
            if not len(rows := footprint.rows_within(points)):
                continue
            tops = footprint.lid.over(points[rows], self.heights_at)
            rows, tops = (each[tops > heights[rows]] for each in (rows, tops))
            is_whole = is_clear_of(self.neighbours(footprint), points[rows], LID_GAP, (PATH, WATER))
            heights[rows[is_whole]] = tops[is_whole]
        return lifted(points, heights)

    def floor(self, points: Array) -> Array:
        """The heights that `seat` gives, but on the very faces of the artist's own mesh."""
        heights = self.seat(points)[:, 2]
        if self.own and self.covered is not None and len(points):
            top = self.own.near(points).span(points)[1]
            is_bare = self.sample(self.covered.view(np.int8), points) > 0.999
            heights = np.where(is_bare & ~np.isnan(top), top, np.fmax(heights, top))
        return heights

    def faces(self, points: Array) -> tuple[Array, Array]:
        """The heights that `floor` gives, and the metres that it rises for each east and north."""
        if self.drawn or self.own:
            return self._measured_faces(points)
        # The square's grid is even, so a point's triangle needs no search.
        half, count = self.half_size, len(self.axis)
        per_metre = (count - 2 * self.margin - 1) / (2 * half)
        x, y = ((each.clip(-half, half) + half) * per_metre for each in points.T)
        column, row = x.astype(np.intp), y.astype(np.intp)
        u, v, at = x - column, y - row, (row + self.margin) * count + column + self.margin
        first, last = self.heights.take(at), self.heights.take(at + count + 1)
        corner = self.heights.take(at + np.where(is_upper := v > u, count, 1))
        there, onward = corner - first, last - corner
        east, north = np.where(is_upper, onward, there), np.where(is_upper, there, onward)
        heights, rises = first + east * u + north * v, np.stack([east, north], axis=-1) * per_metre
        is_other = np.maximum(*np.abs(points.T)) >= half
        if len(self.grid.cells):
            is_other |= self.grid.slots.take(at) >= 0
        for footprint in near([*self._with_surfaces, *self._with_lids], points):
            is_other[footprint.rows_within(points)] = True
        if len(rows := np.flatnonzero(is_other)):
            heights[rows], rises[rows] = self._measured_faces(points[rows])
        return heights, rises

    def _measured_faces(self, points: Array) -> tuple[Array, Array]:
        beside = np.concatenate([points + to for to in (0, (_STEP, 0), (0, _STEP))])
        heights, *others = self.floor(beside).reshape(3, -1)
        return heights, np.stack([other - heights for other in others], axis=-1) / _STEP

    def above(self, points: Array) -> Array:
        """Glade-space points, from points whose last coordinate is height above ground or water."""
        flat = points.reshape(-1, 3)
        floor = np.fmax(self.seat(flat[:, :2])[:, 2], self.water_at(flat[:, :2]))
        return lifted(flat[:, :2], floor + flat[:, 2]).reshape(points.shape)

    def water_at(self, points: Array) -> Array:
        """The height of the water at each 2D point, or NaN on dry land."""
        levels = np.full(len(points), np.nan)
        for water in near([each for each in self.footprints if mask_of(each) == WATER], points):
            assert water.profile
            rows = water.rows_within(points)
            rows = rows[water.shape.distance(points[rows]) < 0]
            levels[rows] = np.fmax(levels[rows], water.profile.at(points[rows]))
        return levels

    @cached_property
    def levels(self) -> dict[int, float]:
        """By id, the height of each feature's still water."""
        return {f.id: f.profile.height for f in self.footprints if isinstance(f.profile, Level)}

    def of_kind(self, kind: str) -> list[Footprint]:
        return [footprint for footprint in self.footprints if footprint.kind == kind]

    def neighbours(self, footprint: Footprint) -> tuple[Footprint, ...]:
        """The other features that come near this one."""
        return self._neighbourhood.around(footprint, self.reaches[footprint.key])

    def digest_within(self, low: Array, high: Array) -> str:
        """A digest of the heights and the features in and just round a rectangle."""
        west, south, east, north = box = (*(low // SIDE).tolist(), *np.ceil(high / SIDE).tolist())
        if box not in self._digests:
            first, last = np.searchsorted(self.axis, SIDE * np.reshape(box, (2, 2)))
            columns, rows = (slice(max(a - 2, 0), b + 2) for a, b in zip(first, last, strict=True))
            cells = product(
                range(int(west) - 1, int(east) + 1), range(int(south) - 1, int(north) + 1)
            )
            nearby = [each.digest for each in self._neighbourhood.within(cells)]
            axes = self.axis[columns], self.axis[rows]
            slots = self.grid.slots[rows, columns] if len(self.grid.cells) else np.empty(0, int)
            fine = [self.detail.added[HEIGHTS][slots[slots >= 0]]] if (slots >= 0).any() else []
            self._digests[box] = digest(*axes, self.heights[rows, columns], nearby, *fine)
        return self._digests[box]

    @cached_property
    def _digests(self) -> dict[tuple[float, ...], str]:
        return {}

    @cached_property
    def notes(self) -> dict[str, Any]:
        """Where a kind keeps, by a footprint's key, what it has worked out about this ground."""
        return {}

    @cached_property
    def _under_lids(self) -> Array:
        """The nodes that lids hide. Those are level, so the land counts as level there."""
        hidden = (self.reaches[f.key].nodes[f.lid.hidden] for f in self.footprints if f.lid)
        nodes = Nodes(self.grid, np.concatenate([np.empty(0, int), *hidden]))
        return nodes.numbers[np.minimum(*(self.node_mask(n, nodes) for n in (PATH, WATER))) > 0]

    @cached_property
    def _added_normals(self) -> Array:
        grid, count = self.grid, len(self.grid.axis)
        # Each block with a rim of one node.
        rows, columns = (
            (grid.split * lines[:, None] + np.arange(-1, grid.split + 1)).clip(0)
            for lines in np.divmod(grid.cells.astype(np.int64), len(grid.coarse))
        )
        nodes = rows[:, :, None] * count + columns[:, None]
        heights = self.node_heights(Nodes(grid, nodes.ravel())).reshape(nodes.shape)
        ys, xs = grid.axis[rows][:, :, None], grid.axis[columns][:, None]
        normals = np.ones((len(grid.cells), grid.split, grid.split, 3))
        normals[..., 0] = (heights[:, 1:-1, :-2] - heights[:, 1:-1, 2:]) / (
            xs[..., 2:] - xs[..., :-2]
        )
        normals[..., 1] = (heights[:, :-2, 1:-1] - heights[:, 2:, 1:-1]) / (ys[:, 2:] - ys[:, :-2])
        normals.reshape(-1, 3)[Nodes(grid, self._under_lids).in_blocks[1], :2] = 0
        added = unit(normals) - grid.straight(self.normals, grid.cells)
        return added * grid.inwardness[..., None]

    @cached_property
    def _neighbourhood(self) -> Neighbourhood:
        return Neighbourhood((each, self.reaches[each.key]) for each in self.footprints)

    @cached_property
    def _with_surfaces(self) -> list[Footprint]:
        return [footprint for footprint in self.footprints if footprint.surface]

    @cached_property
    def _with_lids(self) -> list[Footprint]:
        return [footprint for footprint in self.footprints if footprint.lid]
