"""The artist's meshes as loose triangles: where plants can stand on them, and what lies above."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .maths import Array, batches, runs, unit

# Pairs of a point and a triangle that are tested at once, which bounds the memory.
_BATCH = 1_000_000


@dataclass(frozen=True)
class Spots:
    """Places on triangles: the index of each one's triangle, and the shares of its corners."""

    triangles: Array
    shares: Array

    def __getitem__(self, chosen: Array) -> "Spots":
        return Spots(self.triangles[chosen], self.shares[chosen])

    def __len__(self) -> int:
        return len(self.triangles)

    def of(self, values: Array) -> Array:
        """Values at the spots, from values indexed [triangle, corner, …]."""
        return np.einsum("sc,sc...->s...", self.shares, values[self.triangles])


@dataclass(frozen=True)
class Triangles:
    """Loose triangles. Both arrays are indexed [triangle, corner, axis]."""

    corners: Array
    normals: Array

    @classmethod
    def joined(cls, parts: Sequence["Triangles"]) -> "Triangles":
        none = np.empty((0, 3, 3))
        corners = np.concatenate([none, *(part.corners for part in parts)])
        return cls(corners, np.concatenate([none, *(part.normals for part in parts)]))

    @cached_property
    def areas(self) -> Array:
        a, b, c = self.corners.transpose(1, 0, 2)
        return np.linalg.norm(np.cross(b - a, c - a), axis=1) / 2

    @property
    def faces_down(self) -> bool:
        """Whether the triangles form a sheet that faces down. A solid faces up as much as down."""
        rises = self.areas * unit(self.normals.sum(axis=1))[:, 2]
        return bool(rises.sum() < -0.5 * np.abs(rises).sum() - 1e-4 * self.areas.sum())

    @cached_property
    def _bounds(self) -> Array:
        return np.vstack([self.corners[..., :2].min(axis=1).T, self.corners[..., :2].max(axis=1).T])

    def near(self, points: Array) -> "Triangles":
        """The triangles whose bounds, seen from above, touch the bounds of these 2D points."""
        (left, bottom), (right, top) = points.min(axis=0), points.max(axis=0)
        west, south, east, north = self._bounds
        chosen = (west <= right) & (east >= left) & (south <= top) & (north >= bottom)
        return Triangles(self.corners[chosen], self.normals[chosen])

    def gentler_than(self, degrees: float) -> Array:
        return is_gentle(unit(self.normals.sum(axis=1)), degrees)

    def scatter(self, rng: np.random.Generator, count: int, weights: Array) -> Spots:
        """Spots spread evenly, each triangle getting its share by `weights`."""
        total = np.cumsum(weights)
        evenly = (np.arange(count) + rng.random(count)) / max(count, 1) * total[-1:].sum()
        return Spots(np.searchsorted(total, evenly), rng.dirichlet((1, 1, 1), count))

    def spots_at(self, triangles: Array, points: Array) -> Spots:
        """The spots of points that lie in the planes of these triangles."""
        a, b, c = (self.corners[triangles] - points[:, None]).transpose(1, 0, 2)
        parts = np.stack([np.cross(b, c), np.cross(c, a), np.cross(a, b)], axis=1)
        shares = np.einsum("sca,sa->sc", parts, parts.sum(axis=1)) + 1e-30
        return Spots(triangles, shares / shares.sum(axis=1, keepdims=True))

    def crossings(self, points: Array) -> tuple[Array, Spots]:
        """Where upright lines through 2D points meet triangles: the point's index and the spot."""
        found = [(np.empty(0, np.intp), np.empty(0, np.intp), np.empty((0, 3)))]
        for point, triangle in self._near_pairs(points):
            x, y = (self.corners[triangle, :, :2] - points[point, None]).transpose(2, 0, 1)
            parts = np.roll(x * np.roll(y, -1, 1) - y * np.roll(x, -1, 1), -1, 1)
            whole = parts.sum(axis=1, keepdims=True)
            shares = parts / np.where(np.abs(whole) > 1e-12, whole, np.nan)
            inside = (shares >= -1e-6).all(axis=1)
            found.append((point[inside], triangle[inside], shares[inside]))
        point, triangle, shares = map(np.concatenate, zip(*found, strict=True))
        return point, Spots(triangle, shares)

    def span(self, points: Array) -> tuple[Array, Array]:
        """The lowest and highest surface at each 2D point, or NaN where there is none."""
        point, spots = self.crossings(points)
        (low, high), heights = np.full((2, len(points)), np.nan), spots.of(self.corners[..., 2])
        np.fmin.at(low, point, heights)
        np.fmax.at(high, point, heights)
        return low, high

    def headroom(self, points: Array) -> Array:
        """The distance from each point up to the next surface."""
        point, spots = self.crossings(points[:, :2])
        gaps, room = spots.of(self.corners[..., 2]) - points[point, 2], np.full(len(points), np.inf)
        np.minimum.at(room, point[gaps > 0.01], gaps[gaps > 0.01])
        return room

    def _near_pairs(self, points: Array) -> Iterator[tuple[Array, Array]]:
        """Yield batches of points and triangles, paired where they share a grid cell."""
        if not len(points):
            return
        side = int(len(points) ** 0.5) + 1
        edges = np.quantile(points, np.linspace(0, 1, side + 1)[1:-1], axis=0).T

        def cells(of: Array) -> list[Array]:
            return [np.searchsorted(edges[axis], of[:, axis]) for axis in (0, 1)]

        column, row = cells(points)
        order = np.argsort(row * side + column)
        codes = (row * side + column)[order]
        (left, bottom), (right, top) = cells(self.corners.min(1)), cells(self.corners.max(1))
        triangle, rows = runs(bottom, top - bottom + 1)
        starts = np.searchsorted(codes, rows * side + left[triangle])
        counts = np.searchsorted(codes, rows * side + right[triangle], "right") - starts
        for batch in batches(counts, _BATCH):
            run, places = runs(starts[batch], counts[batch])
            yield order[places], triangle[batch][run]


def is_gentle(normals: Array, degrees: float) -> Array:
    return normals[..., 2] >= np.cos(np.radians(degrees)) - 1e-5
