"""What the rules measure. Each is a dataclass of all that it needs besides the ground."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...geometry.maths import Array, polar, smoothstep, turns
from ...geometry.neighbours import pairs_within
from ...geometry.painted_masks import PaintedMask
from ...geometry.triangles import Triangles
from ...place.far_distances import far_distance
from ...place.fine_grid import across_triangles
from ...place.footprints import REACH, Footprint
from ...place.ground import Ground
from ...place.kinds import WATER
from .patterns import patches
from .sites import GroundSites, Sites, nearest_of_each

# Crown radii from a trunk at which its shade ends.
SHADE_REACH = 1.5
# Metres round a spot from which water gathers in it.
CATCHMENT = 5.0
_RING = polar(turns(8))
# Metres from a mesh within which a site takes its weights.
_ON_MESH = 0.25


@dataclass(frozen=True)
class Slope:
    def at(self, sites: Sites) -> Array:
        east, north = sites.rises.T
        return np.degrees(np.arctan(np.sqrt(east * east + north * north)))


@dataclass(frozen=True)
class Height:
    def at(self, sites: Sites) -> Array:
        return sites.heights


@dataclass(frozen=True)
class Hollow:
    """Metres by which the ground lies below the mean of a ring round it."""

    radius: float

    def at(self, sites: Sites) -> Array:
        if isinstance(sites, GroundSites) and len(sites):
            return _hollows(sites.ground, sites.points, self.radius)
        return np.mean([sites.heights_at(at) for at in self.radius * _RING], axis=0) - sites.heights


@dataclass(frozen=True)
class Wetness:
    """1 at the water's edge, and none REACH from it or above it. Hollows reach 0.8."""

    def at(self, sites: Sites) -> Array:
        ground, points = sites.ground, sites.points
        away = np.maximum(ground.distance(WATER, points), 0)
        if ground.waters is not None:
            near = np.flatnonzero(away < REACH)
            away[near] += np.fmax(sites[near].heights - ground.waters_at(points[near]), 0)
        damp = 0.8 * smoothstep(0, 0.5, Hollow(CATCHMENT).at(sites))
        return np.maximum(1 - away / REACH, damp)


@dataclass(frozen=True)
class Shade:
    """The deepest shade of any crown. `crowns` has rows of x, y and radius."""

    crowns: Array

    def at(self, sites: Sites) -> Array:
        radii, least = self.crowns[:, 2], np.full(len(sites), SHADE_REACH)
        for site, crown, away in pairs_within(
            sites.points, self.crowns[:, :2], SHADE_REACH * radii
        ):
            np.minimum.at(least, site, away / radii[crown])
        return smoothstep(SHADE_REACH, 2 - SHADE_REACH, least)


@dataclass(frozen=True)
class Noise:
    key: int
    size: float

    def at(self, sites: Sites) -> Array:
        return patches(self.key, sites.points, self.size)


@dataclass(frozen=True)
class Painted:
    mask: PaintedMask

    def at(self, sites: Sites) -> Array:
        return np.minimum(self.mask.at(sites.points), 1)


@dataclass(frozen=True)
class Weights:
    """A vertex group: the triangles that have any weight, and the weights at their corners."""

    triangles: Triangles
    weights: Array

    def at(self, sites: Sites) -> Array:
        rows, spots = self.triangles.crossings(sites.points)
        gaps = np.abs(spots.of(self.triangles.corners[..., 2]) - sites[rows].heights)
        nearest = nearest_of_each(rows, gaps)
        nearest, found = nearest[gaps[nearest] < _ON_MESH], np.zeros(len(sites))
        found[rows[nearest]] = spots[nearest].of(self.weights)
        return found


@dataclass(frozen=True)
class Picture:
    """Shades indexed [y, x], whose longer side spans the land, as a height map's does."""

    shades: Array
    # It stands for the shades, which are slow to digest.
    digest: str

    @cached_property
    def _padded(self) -> Array:
        return np.pad(self.shades, 1, mode="edge")

    def at(self, sites: Sites) -> Array:
        sides = np.array(self.shades.shape[::-1])
        pixels = sites.points * (sides.max() / (2 * sites.ground.half_size)) + sides / 2
        is_inside = ((pixels >= 0) & (pixels <= sides)).all(axis=1)
        low, within = np.divmod(pixels.clip(0, sides) + 0.5, 1)
        (x, y), (u, v), shades = low.astype(np.intp).T, within.T, self._padded
        below, above = (shades[row, x] * (1 - u) + shades[row, x + 1] * u for row in (y, y + 1))
        return is_inside * (below + (above - below) * v)


@dataclass(frozen=True)
class ToFeatures:
    """The distance outside the nearest of some features, which is below zero inside one."""

    footprints: tuple[Footprint, ...]
    # Whether all that is inside one counts as being at its edge.
    is_solid: bool = False

    def at(self, points: Array, reach: float) -> Array:
        away = far_distance(self.footprints, points, reach)
        return np.maximum(away, 0) if self.is_solid else away


@dataclass(frozen=True)
class IntoFeatures:
    footprints: tuple[Footprint, ...]

    def at(self, points: Array, reach: float) -> Array:
        return -far_distance(self.footprints, points, reach)


def _hollows(ground: Ground, points: Array, radius: float) -> Array:
    """`Hollow` at 2D points, from a map of it. A map takes far fewer measures than the points."""
    axis, heights = ground.axis, ground.heights
    first, last = (np.searchsorted(axis, ends) for ends in (points.min(axis=0), points.max(axis=0)))
    columns, rows = (slice(max(a - 2, 0), b + 2) for a, b in zip(first, last, strict=True))

    def steps(span: slice, offset: float) -> tuple[Array, Array]:
        at = np.interp(axis[span] + offset, axis, np.arange(len(axis)))
        low = np.minimum(at.astype(np.intp), len(axis) - 2)
        return low, at - low

    ring = np.zeros(heights[rows, columns].shape)
    for east, north in radius * _RING:
        (x, u), (y, v) = steps(columns, east), steps(rows, north)
        band = heights[y[0] : y[-1] + 2]
        band = band[:, x] * (1 - u) + band[:, x + 1] * u
        ring += band[y - y[0]] * (1 - v[:, None]) + band[y - y[0] + 1] * v[:, None]
    depths = ring / len(_RING) - heights[rows, columns]
    return across_triangles(axis, lambda j, i: depths[j - rows.start, i - columns.start], points)
