"""A plant as it is seen from afar: a few dabs of its colours, as a painter would put it down."""

from typing import NamedTuple

import numpy as np

from .loose_parts import part_numbers
from .maths import GOLDEN_ANGLE, Array, lifted, polar, unit

# Of a dab's corners: one end, the other end, and the two sides.
DAB_TRIANGLES = np.array([(0, 2, 3), (1, 3, 2)])


class Dabs(NamedTuple):
    """Kites, with `corners` indexed [dab, corner].

    Each stands for one of the loose `parts`, and its `ends` are two of that part's vertices.
    `weights` is each vertex's share of the area of its part.
    """

    corners: Array
    normals: Array
    ends: Array
    parts: Array
    part_of_vertex: Array
    weights: Array

    def spread(self, values: Array) -> Array:
        """Rows by vertex, as rows by corner. A dab's sides have the mean of its part."""
        sums = [np.bincount(self.part_of_vertex, self.weights * column) for column in values.T]
        means = np.stack(sums, axis=-1)[self.parts, None].repeat(2, axis=1)
        return np.hstack([values[self.ends], means]).reshape(-1, values.shape[1])


def dabs(points: Array, triangles: Array, most: int) -> Dabs:
    """At `most` so many dabs, each for one loose part. Every vertex must be in a triangle.

    They widen to make up for the parts that are left out, so each colour covers as much as it did.
    """
    of_triangle, part = part_numbers(triangles), np.zeros(len(points), int)
    part[triangles] = of_triangle[:, None]
    a, b, c = points[triangles].swapaxes(0, 1)
    facets = np.cross(b - a, c - a) / 2
    weights = np.bincount(triangles.ravel(), np.linalg.norm(facets, axis=1).repeat(3) / 3) + 1e-12
    areas, facing = np.bincount(part, weights), _sums(of_triangle, facets)
    weights /= areas[part]
    centres = _sums(part, points * weights[:, None])

    away = points - centres[part]
    spreads = _sums(part, (away[:, :, None] * away[:, None]).reshape(-1, 9)).reshape(-1, 3, 3)
    axes = np.linalg.eigh(spreads)[1][..., -1]
    order, sizes = np.lexsort([(away * axes[part]).sum(axis=1), part]), np.bincount(part)
    ends = order[np.c_[np.cumsum(sizes) - sizes, np.cumsum(sizes) - 1]]

    # A round part shows half its area, and faces no way, so its dab may face any.
    flat = np.linalg.norm(facing, axis=1)
    any_way = lifted(polar(GOLDEN_ANGLE * np.arange(len(areas))), 0.3)
    sides = unit(np.cross(np.where((flat > 0.3 * areas)[:, None], facing, any_way), axes))
    shown = np.maximum(flat, areas / 2)
    kept, chances = _chosen(np.sqrt(shown), most)
    # A dab grows wider until it is square, and then larger.
    doubled, spans = 2 * shown / chances, points[ends] - centres[:, None]
    length = np.linalg.norm(spans[:, 1] - spans[:, 0], axis=1).clip(1e-9)
    stretch = np.maximum(np.sqrt(doubled) / length, 1)
    half = sides * (doubled / (2 * length * stretch))[:, None]
    offsets = np.hstack([spans * stretch[:, None, None], np.stack([half, -half], axis=1)])
    corners = (centres[:, None] + offsets)[kept]
    normals = unit(np.cross(corners[:, 2] - corners[:, 3], corners[:, 1] - corners[:, 0]))
    return Dabs(corners, normals, ends[kept], kept, part, weights)


def _sums(groups: Array, rows: Array) -> Array:
    return np.stack([np.bincount(groups, column) for column in rows.T], axis=-1)


def _chosen(sizes: Array, most: int) -> tuple[Array, Array]:
    """Rows taken evenly from all, and the chance that each had, which grows with its size."""
    chances = np.ones(len(sizes))
    if len(sizes) > most:
        chances = np.zeros(len(sizes))
        # What the largest cannot use goes to the others.
        while (spare := most - chances.sum()) > 0.01:
            is_open = chances < 1
            chances = np.minimum(chances + is_open * sizes * spare / sizes[is_open].sum(), 1)
    passed = np.floor(np.cumsum(np.r_[0.5, chances]))
    return np.flatnonzero(np.diff(passed)), chances
