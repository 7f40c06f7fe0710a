"""The rules that thin a layer. Each keeps one measure within a range, and they multiply."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...place import biome_shares
from ...place.cells import SIDE, centres_of
from ...place.relief import grid_points
from ...recipe import Range
from .settings import FAR, Layer
from .sites import Sites

# How much faster than a point moves its distance may change, where a course widens.
_STEEPEST = 1.5
# A distance is first measured on a grid that has a node for so many sites.
_SITES_TO_A_NODE = 24


class Share(Protocol):
    """Something that a layer's density is multiplied by. It is a dataclass of all that it needs."""

    def at(self, sites: Sites) -> Array:
        """From 0 to 1 at each site."""
        ...

    def reaches(self, cells: Array) -> Array:
        """Whether it may be above zero anywhere in each cell."""
        ...


class Measure(Protocol):
    def at(self, sites: Sites) -> Array: ...


class Distance(Protocol):
    def at(self, points: Array, reach: float) -> Array:
        """Metres at each 2D point. Those past `reach`, either way, need only be no nearer."""
        ...


@dataclass(frozen=True)
class Limits:
    """A rule is fully met within `ends`, and not at all `edge` outside them, or the reverse."""

    ends: Range
    edge: float
    is_inverted: bool = False

    @classmethod
    def of(cls, layer: Layer, rule: str, ends: str = "") -> "Limits":
        keys = f"{rule}_{ends}" if ends else rule, f"{rule}_edge", f"{rule}_invert"
        return cls(*(getattr(layer, key) for key in keys))

    @property
    def reach(self) -> float:
        """The size of the largest value that differs from all those beyond it."""
        return max((abs(end) for end in self.ends if abs(end) < FAR), default=0) + self.edge

    def outside(self, values: Array) -> Array:
        """How far each value is outside the range, or if negative, inside it."""
        return np.maximum(self.ends[0] - values, values - self.ends[1])

    def share(self, outside: Array, is_linear: bool = False) -> Array:
        if not self.edge:
            met = (outside <= 1e-6).astype(float)
        elif is_linear:
            met = np.clip(1 - outside / self.edge, 0, 1)
        else:
            met = smoothstep(self.edge, 0, outside)
        return 1 - met if self.is_inverted else met


@dataclass(frozen=True)
class Rule:
    measure: Measure
    limits: Limits

    def at(self, sites: Sites) -> Array:
        return self.limits.share(self.limits.outside(self.measure.at(sites)))

    def reaches(self, cells: Array) -> Array:
        return np.ones(len(cells), bool)


@dataclass(frozen=True)
class WeightRule(Rule):
    """A rule on a map of weights. It fades evenly, so that half the weight is half the density."""

    # The two corners of a box outside which every weight is zero.
    box: Array

    def at(self, sites: Sites) -> Array:
        return self._share(self.measure.at(sites))

    def reaches(self, cells: Array) -> Array:
        return overlap(cells, self.box) | (self._share(np.zeros(1)) > 0)

    def _share(self, weights: Array) -> Array:
        return self.limits.share(self.limits.outside(weights), is_linear=True)


@dataclass(frozen=True)
class AspectRule:
    """A rule on the way that the ground faces, whose range runs clockwise and may pass north."""

    limits: Limits

    def at(self, sites: Sites) -> Array:
        (first, last), (east, north) = self.limits.ends, -sites.rises.T
        span = 360 if last - first >= 360 else (last - first) % 360
        past = (np.degrees(np.arctan2(east, north)) - first) % 360
        outside = np.minimum(past - span, 360 - past)
        # Level ground faces no way.
        return self.limits.share(np.where(east**2 + north**2 > 1e-6, outside, 360))

    def reaches(self, cells: Array) -> Array:
        return np.ones(len(cells), bool)


@dataclass(frozen=True)
class DistanceRule:
    """A rule on a distance. That is slow to measure, but a measure nearby settles most sites."""

    distance: Distance
    limits: Limits

    def at(self, sites: Sites) -> Array:
        points = sites.points
        if len(points) < 50 * _SITES_TO_A_NODE:
            return self.limits.share(self._outside(points))
        low, sides = points.min(axis=0), np.ptp(points, axis=0) + 1
        step = float(np.sqrt(sides.prod() * _SITES_TO_A_NODE / len(points)))
        column, row = ((points - low) / step).astype(np.intp).T
        axes = [
            low[n] + step * (np.arange(at.max() + 1) + 0.5) for n, at in enumerate((column, row))
        ]
        least, most = self._shares_round(grid_points(*axes), step)
        nodes = row * len(axes[0]) + column
        shares, doubtful = least[nodes], np.flatnonzero((least != most)[nodes])
        shares[doubtful] = self.limits.share(self._outside(points[doubtful]))
        return shares

    def reaches(self, cells: Array) -> Array:
        return self._shares_round(centres_of(cells), SIDE)[1] > 0

    def _shares_round(self, centres: Array, side: float) -> tuple[Array, Array]:
        """The least and the most share in each of some squares."""
        doubt = _STEEPEST * side / 2**0.5
        outside = self._outside(centres, doubt)
        ends = self.limits.share(outside - doubt), self.limits.share(outside + doubt)
        return np.minimum(*ends), np.maximum(*ends)

    def _outside(self, points: Array, doubt: float = 0.0) -> Array:
        return self.limits.outside(self.distance.at(points, self.limits.reach + doubt + 0.01))


@dataclass(frozen=True)
class InBiome:
    """A layer's biome, which may plant in `rows` so many metres apart."""

    share: biome_shares.Share
    rows: float

    def at(self, sites: Sites) -> Array:
        return self.share.at(sites.points, self.rows)

    def reaches(self, cells: Array) -> Array:
        everywhere = np.full(len(cells), self.share.is_everywhere)
        return np.any([everywhere, *(overlap(cells, box) for box in self.share.boxes)], axis=0)


def overlap(cells: Array, box: Array) -> Array:
    """Whether each cell overlaps a box, which is its two corners."""
    return ((cells * SIDE < box[1]) & ((cells + 1) * SIDE > box[0])).all(axis=1)
