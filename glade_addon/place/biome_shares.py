"""How much of each spot belongs to each biome.

The smallest area has the first claim, so that one inside another shows. Each takes what it asks
for out of what is left, so two that touch add up to the whole. Paint lies over them all.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from ..geometry.distances import area_within
from ..geometry.maths import TAU, Array, rows_inside, smoothstep
from ..geometry.painted_masks import PaintedMask, painted_over
from .footprints import Outline

# Of the band in which a biome fades, the share by which its edge wanders to each side.
_WANDER = 0.2
# Of the distance between two rows, the share that is planted.
_ROW_WIDTH = 0.4


@dataclass(frozen=True)
class Claim:
    """An area, and the biome that it gives. With no name it keeps every biome out."""

    biome: str
    outline: Outline
    blend: float

    @cached_property
    def box(self) -> Array:
        reach = (0.5 + _WANDER) * self.blend
        return self.outline.box + np.array([[-reach], [reach]])

    @cached_property
    def size(self) -> float:
        return max(abs(area_within(ring)) for ring in self.outline.rings)

    @cached_property
    def across(self) -> Array:
        """The direction in which the outline is narrowest."""
        bearings = np.linspace(0, TAU / 2, 180, endpoint=False)
        directions = np.c_[np.cos(bearings), np.sin(bearings)]
        return directions[np.ptp(np.vstack(self.outline.rings) @ directions.T, axis=0).argmin()]

    def asks(self, points: Array) -> Array:
        """From 0 to 1, how much of each 2D point it would take."""
        if not self.blend:
            return (self.outline.distance(points) < 0).astype(float)
        shifts = np.c_[_waves(*points.T), _waves(*points.T[::-1])] * (_WANDER / 2**0.5 * self.blend)
        return smoothstep(self.blend / 2, -self.blend / 2, self.outline.distance(points + shifts))


@dataclass(frozen=True)
class Share:
    """All that decides where one biome grows: the `claims` on it, and every biome's paint."""

    biome: str
    claims: tuple[Claim, ...]
    is_everywhere: bool
    paint: Mapping[str, PaintedMask]

    @property
    def boxes(self) -> list[Array]:
        """The two corners of each rectangle that holds one of its areas, or its paint."""
        painted = [np.array(self.paint[self.biome].bounds)] if self.biome in self.paint else []
        return [claim.box for claim in self.claims if claim.biome == self.biome] + painted

    def at(self, points: Array, rows: float = 0.0) -> Array:
        """From 0 to 1, its share of each 2D point. With `rows` so far apart, it has only those."""
        return self._weighed(points, partial(_in_rows, spacing=rows))

    def striped(self, points: Array, spacing: float) -> Array:
        """Its share, times a wave from 0 to 1 whose crests lie along the rows."""
        return self._weighed(points, lambda across: 0.5 + 0.5 * np.sin(TAU * across / spacing))

    def _weighed(self, points: Array, weight: Callable[[Array], Array]) -> Array:
        """Its share, times a `weight` of how far across its area each point lies."""
        share, left = np.zeros(len(points)), np.ones(len(points))
        for claim in self.claims:
            near = rows_inside(points, claim.box)
            near = near[left[near] > 0]
            given = np.minimum(claim.asks(points[near]), left[near])
            left[near] -= given
            if claim.biome == self.biome:
                share[near] += given * weight(points[near] @ claim.across)
        if self.is_everywhere:
            share += left * weight(points[:, 1])
        return np.minimum(painted_over(self.paint, {self.biome: share}, points)[self.biome], 1)


def claims_on(biome: str, claims: Iterable[Claim], is_everywhere: bool) -> tuple[Claim, ...]:
    """In order, the claims that can change a biome's share, so that no other disturbs it."""
    ordered = sorted(claims, key=lambda claim: (claim.size, claim.biome, *claim.box.ravel()))
    if is_everywhere:
        return tuple(ordered)
    kept: list[Claim] = []
    for claim in reversed(ordered):
        if claim.biome == biome or _overlaps(claim, [c for c in kept if c.biome == biome]):
            kept.append(claim)
    return tuple(reversed(kept))


def _overlaps(claim: Claim, others: Sequence[Claim]) -> bool:
    low, high = claim.box
    return any((other.box[0] < high).all() and (other.box[1] > low).all() for other in others)


def _in_rows(across: Array, spacing: float) -> Array:
    return across / spacing % 1 < _ROW_WIDTH if spacing else np.ones(len(across))


def _waves(x: Array, y: Array) -> Array:
    """A smooth pattern from -1 to 1 that all edges share, so that neighbours wander together."""
    return 0.6 * np.sin(0.37 * x + 2 * np.sin(0.23 * y)) + 0.4 * np.sin(0.9 * y + np.sin(0.71 * x))
