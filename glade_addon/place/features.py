"""Lays features on the ground, each within its own bounds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

import numpy as np

from ..geometry.digests import digest
from ..geometry.maths import Array, lifted, transformed
from .detail import HEIGHTS, WATERS, Detail
from .fine_grid import FineMap, Nodes, across_triangles
from .footprints import Footprint
from .ground import Ground
from .kinds import STRUCTURE, WATER, Laid, Patch, Turn, kind_of_footprint, mask_of
from .reach import Neighbourhood, Reach, cells_round, edge_cells, finer_reach, reach_of

T = TypeVar("T")
# By a feature's key and a piece of work: a digest of that work's inputs, and its result.
Memory = dict[tuple[str, str], tuple[str, Any]]


def with_features(
    ground: Ground,
    footprints: Sequence[Footprint],
    matrix: Array | None = None,
    memory: Memory | None = None,
    cells: Array | None = None,
) -> Ground:
    """The ground with these features too, laid turn by turn.

    With a `matrix`, each is laid where it will be once the land has been moved by that matrix.
    Given the `memory` of an earlier call, only features near a change are worked out again.
    A large land splits the cells that the features need, or else just the given `cells`.
    """
    laying = _Laying(
        ground, np.eye(4) if matrix is None else matrix, {} if memory is None else memory
    )
    laying.keep_only(footprints)
    if not footprints and (cells is None or ground.grid.split == 1):
        return ground
    ordered = sorted(footprints, key=lambda f: (kind_of_footprint(f).turn, f.kind, f.id))
    for turn, together in groupby(
        laying.prepared(ordered, cells), lambda f: kind_of_footprint(f).turn
    ):
        laying.lay([*together])
        if turn == Turn.RELIEF:
            laying.relief = laying.maps[HEIGHTS]
    laid = laying.result(cells)
    if ground.covered is not None:
        return replace(laid, covered=ground.covered & (laid.heights < ground.heights + 0.01))
    return laid


class _Laying:
    def __init__(self, ground: Ground, matrix: Array, memory: Memory) -> None:
        self._matrix, self._back, self._memory = matrix, np.linalg.pinv(matrix), memory
        self._ground, self._grid = ground, ground.grid
        self._grid_digest = digest(ground.axis, ground.grid.split, matrix)
        self._footprints, self._reaches = [*ground.footprints], dict(ground.reaches)
        self._nodes: dict[str, Nodes] = {}
        self.maps: dict[str, FineMap] = {}
        self.relief: FineMap

    def keep_only(self, footprints: Sequence[Footprint]) -> None:
        keys = {footprint.key for footprint in footprints}
        for gone in [slot for slot in self._memory if slot[0] not in keys]:
            del self._memory[gone]

    def prepared(self, footprints: Sequence[Footprint], cells: Array | None) -> list[Footprint]:
        """Work out the features' extents and reaches, and the maps on which they will be laid."""
        ground, footprints = self._ground, [*map(self._extended, footprints)]
        self._reaches |= {each.key: self._reach(each) for each in footprints}
        names = {WATER, STRUCTURE, *ground.masks, *map(mask_of, footprints)}
        waters = np.zeros(ground.heights.shape) if ground.waters is None else ground.waters
        maps = {HEIGHTS: ground.heights, WATERS: waters} | {n: ground.mask(n) for n in names}
        if self._grid.split > 1:
            self._split_cells(footprints, cells)
        self.maps = {k: ground.detail.fine_map(k, each, self._grid) for k, each in maps.items()}
        self._nodes = {f.key: Nodes(self._grid, self._reaches[f.key].nodes) for f in footprints}
        self.relief = self.maps[HEIGHTS]
        return footprints

    def lay(self, footprints: list[Footprint]) -> None:
        """Lay the features of one turn."""
        grid, laid_before = self._grid_digest, tuple(self._footprints)
        earlier = Neighbourhood((each, self._reaches[each.key]) for each in laid_before)
        patches, settled = {}, []
        for _, alike in groupby(footprints, lambda each: each.kind):
            of_kind = []
            for footprint in alike:
                patch, inputs = patches[footprint.key] = self._patch(footprint, earlier)
                of_kind.append(self._settled(footprint, patch, digest(grid, inputs)))
            join = kind_of_footprint(of_kind[0]).join
            settled += join(of_kind, laid_before) if join else of_kind

        maps = self.maps
        maps |= {key: maps[key].copy() for key in {HEIGHTS, WATERS, *map(mask_of, footprints)}}
        drawn = {footprint.key: footprint.shape for footprint in footprints}
        for footprint in settled:
            (patch, inputs), nodes = patches[footprint.key], self._nodes[footprint.key]
            if footprint.shape is not drawn[footprint.key]:
                patch = replace(patch, distance=self._distance(footprint, patch, inputs + grid))
            keys = HEIGHTS, WATER, WATERS, STRUCTURE, mask_of(footprint)
            laid = Laid(*(maps[key].take(nodes) for key in keys))
            shaped, levels = self._shaped(footprint, patch, laid, digest(grid, inputs))
            maps[HEIGHTS].put(nodes, shaped)
            maps[WATERS].put(nodes, levels)
            maps[keys[-1]].put(nodes, np.minimum(laid.alike, patch.distance))
        self._footprints += settled

    def result(self, cells: Array | None) -> Ground:
        maps = {key: each.coarse for key, each in self.maps.items()}
        cells = self._grid.cells if cells is None else cells
        return replace(
            self._ground,
            heights=maps.pop(HEIGHTS),
            waters=maps.pop(WATERS),
            masks=maps,
            refined=Detail.of(self.maps, cells) if self._grid.split > 1 else None,
            footprints=tuple(self._footprints),
            reaches=self._reaches,
        )

    def _extended(self, footprint: Footprint) -> Footprint:
        if not (extent := kind_of_footprint(footprint).extent):
            return footprint
        return self._once(
            footprint, "extent", "", lambda: replace(footprint, extent=extent(footprint))
        )

    def _reach(self, footprint: Footprint) -> Reach:
        work = partial(reach_of, footprint, self._ground.axis, self._matrix)
        return self._once(footprint, "reach", self._grid_digest, work)

    def _split_cells(self, footprints: Sequence[Footprint], allowed: Array | None) -> None:
        """Split the cells along each feature that shapes the land, and give it their nodes.

        A feature that is not wholly within the `allowed` cells is shaped for the coarse grid.
        """
        shaping = [each for each in footprints if kind_of_footprint(each).shaping]
        needed = {each.key: edge_cells(self._reaches[each.key]) for each in shaping}
        every = [self._grid.cells, *(needed.values() if allowed is None else [allowed])]
        self._grid = grid = replace(self._grid, cells=np.unique(np.concatenate(every)))
        for footprint in footprints:
            reach, own = self._reaches[footprint.key], needed.get(footprint.key)
            cells = np.empty(0, int) if own is None else cells_round(reach.nodes, grid.coarse)
            cells = cells[grid.slots.take(cells) >= 0]
            work = partial(finer_reach, footprint, reach, grid, cells, self._matrix)
            reach = self._once(footprint, "fine reach", digest(self._grid_digest, cells), work)
            if own is not None and len(own) and (allowed is None or np.isin(own, allowed).all()):
                reach = replace(reach, spacing=reach.spacing / grid.split, axis=grid.axis)
            self._reaches[footprint.key] = reach

    def _patch(self, footprint: Footprint, earlier: Neighbourhood) -> tuple[Patch, str]:
        """A feature's patch, and a digest of all that can be learnt from it."""

        def heights_at(heights: FineMap, points: Array) -> Array:
            flat = transformed(self._back, lifted(points, 0))[:, :2]
            return across_triangles(self._grid.axis, lambda *at: heights[at[0], at[1]], flat)

        reach, maps = self._reaches[footprint.key], (self.maps[HEIGHTS], self.relief)
        neighbours, is_solid = earlier.around(footprint, reach), self._ground.covered is not None
        land, relief = (partial(heights_at, each) for each in maps)
        patch = Patch(
            reach.points,
            reach.distance,
            land,
            relief,
            neighbours,
            reach.spacing,
            is_solid,
            reach.axis,
            self._ground.half_size,
        )
        nearby = [each.digest for each in neighbours]
        heights = (each.take(self._nodes[footprint.key]) for each in maps)
        return patch, digest(*heights, nearby, is_solid, reach.spacing)

    def _settled(self, footprint: Footprint, patch: Patch, inputs: str) -> Footprint:
        if not (settle := kind_of_footprint(footprint).settle):
            return footprint
        return self._once(footprint, "settle", inputs, lambda: settle(footprint, patch))

    def _distance(self, footprint: Footprint, patch: Patch, inputs: str) -> Array:
        """A patch's distances, measured again for a feature that changed shape as it settled."""
        return self._once(footprint, "edge", inputs, lambda: footprint.shape.distance(patch.points))

    def _shaped(
        self, footprint: Footprint, patch: Patch, laid: Laid, inputs: str
    ) -> tuple[Array, Array]:
        """The new heights of a feature's patch, and the new levels of the nearest water."""

        def work() -> tuple[Array, Array]:
            kind, levels = kind_of_footprint(footprint), laid.levels
            if kind.mask == WATER and footprint.profile:
                levels = np.where(
                    patch.distance < laid.shore, footprint.profile.at(patch.points), levels
                )
            return kind.shaping(footprint, patch, laid) if kind.shaping else laid.heights, levels

        inputs = digest(inputs, laid.heights, laid.shore, laid.levels, laid.built, laid.alike)
        return self._once(footprint, "shape", inputs, work)

    def _once(self, footprint: Footprint, name: str, inputs: str, work: Callable[[], T]) -> T:
        slot, inputs = (footprint.key, name), footprint.digest + inputs
        if slot not in self._memory or self._memory[slot][0] != inputs:
            self._memory[slot] = inputs, work()
        return self._memory[slot][1]
