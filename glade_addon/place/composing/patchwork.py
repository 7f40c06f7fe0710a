"""The pattern of the fields: winding strips, each cut across at uneven steps. It has no end.

A spot's *plot* coordinates are the metres along the strips and across them.
The lane is at 0 across.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry.maths import TAU, Array, polar, stream

# Strips to each side of the lane, and fields to each side in a strip. Further out they repeat.
_COUNT = 48


@dataclass(frozen=True)
class Patchwork:
    """`centre` is a spot on the lane, and `side` about how wide a field is."""

    key: int
    centre: tuple[float, float]
    bearing: float
    side: float

    @cached_property
    def strips(self) -> Array:
        """How far across each edge of a strip lies."""
        widths = self.side * stream(self.key, "strips").uniform(0.62, 1.2, 2 * _COUNT)
        edges = np.r_[0, np.cumsum(widths)]
        return edges - edges[_COUNT]

    @cached_property
    def cuts(self) -> Array:
        """How far along each edge of a field lies, indexed [strip, edge]."""
        rng = stream(self.key, "cuts")
        lengths = self.side * rng.uniform(0.8, 1.75, (2 * _COUNT, 2 * _COUNT + 1))
        edges = np.cumsum(lengths, axis=1)
        return edges - edges[:, _COUNT, None] + self.side * rng.uniform(-1, 1, (2 * _COUNT, 1))

    @cached_property
    def slants(self) -> Array:
        """For each strip, the metres that its cuts run along for each metre across."""
        return stream(self.key, "slants").uniform(-0.3, 0.3, 2 * _COUNT)

    def placed(self, plots: Array) -> Array:
        """The 2D points at some plot coordinates."""
        along, across = np.moveaxis(plots, -1, 0)
        across = across + self._swing(along, across)
        along = along + self._sway(across)
        return np.stack([along, across], axis=-1) @ self._axes + self.centre

    def plots(self, points: Array) -> Array:
        """The plot coordinates of 2D points."""
        along, swung = ((points - self.centre) @ self._axes.T).T
        along, across = along - self._sway(swung), swung
        for _ in range(5):
            across = swung - self._swing(along, across)
        return np.c_[along, across]

    def corners(self, strip: int, field: int) -> Array:
        """A field's corners in plot coordinates, anticlockwise from its lowest."""
        across = self.strips[strip + np.array([0, 0, 1, 1])]
        along = self.cuts[strip, field + np.array([0, 1, 1, 0])]
        return np.c_[along + self.slants[strip] * (across - self.strips[strip]), across]

    def fields_at(self, points: Array) -> tuple[Array, Array, Array]:
        """The strip and the field at each 2D point, and the metres to that field's edge."""
        along, across = self.plots(points).T
        across = _wrapped(across, self.strips[0], self.strips[-1])
        strips = (np.searchsorted(self.strips, across) - 1).clip(0)
        along = along - self.slants[strips] * (across - self.strips[strips])
        along = _wrapped(along, self.cuts[:, 0].max(), self.cuts[:, -1].min())
        # With the strips laid end to end, one search serves them all.
        apart = 2 * np.ptp(self.cuts)
        ends = (self.cuts + apart * np.arange(2 * _COUNT)[:, None]).ravel()
        fields = (np.searchsorted(ends, along + apart * strips, "right") - 1) % (2 * _COUNT + 1)
        gaps = [across - self.strips[strips], self.strips[strips + 1] - across]
        gaps += [along - self.cuts[strips, fields], self.cuts[strips, fields + 1] - along]
        return strips, fields, np.min(gaps, axis=0)

    @cached_property
    def _axes(self) -> Array:
        return polar(self.bearing + np.array([0, TAU / 4]))

    @cached_property
    def _phases(self) -> Array:
        return stream(self.key, "bends").uniform(0, TAU, 4)

    def _swing(self, along: Array, across: Array) -> Array:
        """How far the strips wind aside. Each winds a little later than the last."""
        x, y, phases = along / self.side, across / self.side, self._phases
        waves = 0.36 * np.sin(1.1 * x + 0.55 * y + phases[0])
        return self.side * (waves + 0.11 * np.sin(2.9 * x - 0.8 * y + phases[1]))

    def _sway(self, across: Array) -> Array:
        y, phases = across / self.side, self._phases
        return self.side * (0.3 * np.sin(0.9 * y + phases[2]) + 0.06 * np.sin(3 * y + phases[3]))


@dataclass(frozen=True)
class FarFields:
    """A patchwork that goes on beyond the square. `crops` has each biome's share of its fields."""

    patchwork: Patchwork
    crops: Mapping[str, float]
    # The strip and the number of each field that is an area, and so none of these.
    near: tuple[tuple[int, int], ...] = ()

    def at(self, points: Array) -> tuple[Array, Array]:
        """The number of the crop at each 2D point, and the metres to the edge of its field.

        In a near field the number is -1.
        """
        strips, fields, gaps = self.patchwork.fields_at(points)
        shares, rng = np.array([*self.crops.values()]), stream(self.patchwork.key, "far crops")
        sown = rng.choice(len(shares), self.patchwork.cuts.shape, p=shares / shares.sum())
        sown[tuple(np.reshape(self.near, (-1, 2)).astype(int).T)] = -1
        return sown[strips, fields], gaps


def _wrapped(values: Array, low: float, high: float) -> Array:
    return low + (values - low) % (high - low)
