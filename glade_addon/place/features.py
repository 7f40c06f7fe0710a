"""Lays features on the ground, each within its own bounds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

import numpy as np

from ..geometry.digests import digest
from ..geometry.maths import Array, lifted, transformed
from .footprints import Footprint
from .ground import Ground
from .kinds import STRUCTURE, WATER, Laid, Patch, Turn, kind_of_footprint, mask_of
from .reach import Neighbourhood, Reach, reach_of

T = TypeVar("T")
# By a feature's key and a piece of work: a digest of that work's inputs, and its result.
Memory = dict[tuple[str, str], tuple[str, Any]]


def with_features(
    ground: Ground,
    footprints: Sequence[Footprint],
    matrix: Array | None = None,
    memory: Memory | None = None,
) -> Ground:
    """The ground with these features too, laid turn by turn.

    With a `matrix`, each is laid where it will be once the land has been moved by that matrix.
    Given the `memory` of an earlier call, only features near a change are worked out again.
    """
    laying = _Laying(np.eye(4) if matrix is None else matrix, {} if memory is None else memory)
    laying.keep_only(footprints)
    base = laying.relief = ground.heights
    ordered = sorted(footprints, key=lambda f: (kind_of_footprint(f).turn, f.kind, f.id))
    for turn, together in groupby(ordered, lambda each: kind_of_footprint(each).turn):
        ground = laying.lay(ground, [*together])
        if turn == Turn.RELIEF:
            laying.relief = ground.heights
    if footprints and ground.covered is not None:
        return replace(ground, covered=ground.covered & (ground.heights < base + 0.01))
    return ground


class _Laying:
    def __init__(self, matrix: Array, memory: Memory) -> None:
        self._matrix, self._back, self._memory = matrix, np.linalg.pinv(matrix), memory
        self.relief: Array = np.empty(0)

    def keep_only(self, footprints: Sequence[Footprint]) -> None:
        keys = {footprint.key for footprint in footprints}
        for gone in [slot for slot in self._memory if slot[0] not in keys]:
            del self._memory[gone]

    def lay(self, ground: Ground, footprints: list[Footprint]) -> Ground:
        """The ground with the features of one turn."""
        grid = digest(ground.axis, self._matrix)
        earlier = Neighbourhood((each, ground.reaches[each.key]) for each in ground.footprints)
        reaches, patches, settled = dict(ground.reaches), {}, []
        for _, alike in groupby(footprints, lambda each: each.kind):
            of_kind = []
            for footprint in map(self._extended, alike):
                reach = reaches[footprint.key] = self._reach(footprint, ground, grid)
                patch, inputs = patches[footprint.key] = self._patch(
                    footprint, reach, ground, earlier
                )
                of_kind.append(self._settled(footprint, patch, digest(grid, inputs)))
            join = kind_of_footprint(of_kind[0]).join
            settled += join(of_kind, ground.footprints) if join else of_kind

        heights = ground.heights.astype(float)
        names = {WATER, STRUCTURE, *map(mask_of, footprints)}
        masks = {**ground.masks, **{name: np.array(ground.mask(name), order="C") for name in names}}
        waters = np.zeros_like(heights) if ground.waters is None else ground.waters.copy()
        drawn = {footprint.key: footprint.shape for footprint in footprints}
        for footprint in settled:
            (patch, inputs), nodes = patches[footprint.key], reaches[footprint.key].nodes
            if footprint.shape is not drawn[footprint.key]:
                patch = replace(patch, distance=self._distance(footprint, patch, inputs + grid))
            mask = masks[mask_of(footprint)]
            maps = heights, masks[WATER], waters, masks[STRUCTURE], mask
            laid = Laid(*(each.take(nodes) for each in maps))
            shaped, levels = self._shaped(footprint, patch, laid, digest(grid, inputs))
            heights.put(nodes, shaped)
            waters.put(nodes, levels)
            mask.put(nodes, np.minimum(mask.take(nodes), patch.distance))
        every = (*ground.footprints, *settled)
        return replace(
            ground, heights=heights, footprints=every, reaches=reaches, masks=masks, waters=waters
        )

    def _extended(self, footprint: Footprint) -> Footprint:
        if not (extent := kind_of_footprint(footprint).extent):
            return footprint
        return self._once(
            footprint, "extent", "", lambda: replace(footprint, extent=extent(footprint))
        )

    def _reach(self, footprint: Footprint, ground: Ground, grid: str) -> Reach:
        def work() -> Reach:
            return reach_of(footprint, ground.axis, self._matrix)

        return self._once(footprint, "reach", grid, work)

    def _patch(
        self, footprint: Footprint, reach: Reach, ground: Ground, earlier: Neighbourhood
    ) -> tuple[Patch, str]:
        """A feature's patch, and a digest of all that can be learnt from it."""

        def heights_at(heights: Array, points: Array) -> Array:
            return ground.sample(heights, transformed(self._back, lifted(points, 0))[:, :2])

        neighbours, is_solid = earlier.around(footprint, reach), ground.covered is not None
        land, relief = (partial(heights_at, each) for each in (ground.heights, self.relief))
        patch = Patch(
            reach.points,
            reach.distance,
            land,
            relief,
            neighbours,
            reach.spacing,
            is_solid,
            ground.axis,
        )
        nearby = [each.digest for each in neighbours]
        return patch, digest(
            ground.heights.take(reach.nodes), self.relief.take(reach.nodes), nearby, is_solid
        )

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
