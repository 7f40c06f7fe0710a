"""Prisms for trunks and stones, in their model's own space."""

import numpy as np

from ..loose_parts import part_numbers
from ..maths import Array, polar
from .prisms import NONE, prisms

# Metres: the height at which a trunk is measured, and the radius of the thinnest that counts.
WAIST, THINNEST = 0.7, 0.035
# A part that fills less of its box is a twig or a leaf.
STOUT = 0.15
# A stone's outline is widest at one height only, so its prism is a little smaller.
_SNUG = 0.88


def trunk_prisms(positions: Array, triangles: Array) -> Array:
    """A round prism for each stem that rises from the ground. Faces must share their vertices."""
    heights, parts = positions[triangles, 2], part_numbers(triangles)
    top = float(heights.max())
    waist = min(WAIST, top / 4)
    feet = np.full(parts.max() + 1, np.inf)
    np.minimum.at(feet, parts, heights.min(axis=1))
    is_above = heights > waist
    is_cut = is_above.any(axis=1) & ~is_above.all(axis=1) & (feet[parts] < waist / 3)
    if not is_cut.any():
        return NONE
    starts = positions[triangles[is_cut]]
    ends, is_above = np.roll(starts, 1, axis=1), is_above[is_cut]
    is_crossing = is_above != np.roll(is_above, 1, axis=1)
    starts, ends = starts[is_crossing], ends[is_crossing]
    shares = (waist - starts[:, 2:]) / (ends - starts)[:, 2:]
    points, stems = (
        (starts + (ends - starts) * shares)[:, :2],
        part_numbers(triangles[is_cut]).repeat(2),
    )
    rings = [points[stems == stem] for stem in range(stems.max() + 1)]
    middles = np.array([(ring.min(axis=0) + ring.max(axis=0)) / 2 for ring in rings])
    radii = np.array([np.ptp(ring, axis=0).mean() / 2 for ring in rings])
    tops = np.full(len(rings), max(top / 2, min(top, 2.5)))
    rows = prisms(middles, tops, np.c_[radii, radii], 0.0, 0.0, tops + 0.5, True)
    return rows[radii >= min(THINNEST, radii.max())]


def stone_prisms(positions: Array, triangles: Array, least_fill: float = 0.0) -> Array:
    """A prism for each loose part that fills enough of its box. A long one is square."""
    parts = part_numbers(triangles)
    order = parts.argsort(kind="stable")
    corners, parts = positions[triangles[order]].astype(float), parts[order]
    starts, counts = np.flatnonzero(np.diff(parts, prepend=-1)), np.bincount(parts)

    def total(values: Array) -> Array:
        return np.add.reduceat(values, starts)

    centres = total(corners.mean(axis=1)) / counts[:, None]
    corners -= centres[parts, None]
    x, y, z = corners.transpose(2, 0, 1)
    turns = np.arctan2(2 * total((x * y).sum(axis=1)), total((x * x - y * y).sum(axis=1))) / 2
    cos, sin = np.cos(turns)[parts, None], np.sin(turns)[parts, None]
    turned = np.stack([x * cos + y * sin, y * cos - x * sin, z], axis=-1)
    low = np.minimum.reduceat(turned.min(axis=1), starts)
    high = np.maximum.reduceat(turned.max(axis=1), starts)
    sizes, middles = high - low, (high + low) / 2
    places = centres[:, :2] + polar(turns, middles[:, 0]) + polar(turns + np.pi / 2, middles[:, 1])
    is_round = sizes[:, 0] < 2.5 * sizes[:, 1]
    tops, halves = centres[:, 2] + high[:, 2] - 0.04 * sizes[:, 2], _SNUG * sizes[:, :2] / 2
    rows = prisms(places, tops, halves, turns, 0.0, sizes[:, 2], is_round)
    volumes = np.abs(total(np.linalg.det(corners))) / 6
    return rows[(volumes >= least_fill * sizes.prod(axis=1)) & (sizes.min(axis=1) > 1e-4)]
