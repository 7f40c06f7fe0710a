"""Many stones, planks or poles at once. Each array has a row for each piece."""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from .maths import UP, Array, polar, turns, unit
from .mesh import Mesh, capped
from .modelling import painted

# The axes of a block whose two sides shade flat. Each costs eight more vertices.
Flat = tuple[int, ...]
ALL_SIDES = (0, 1, 2)
NOTHING = painted(Mesh(np.empty((0, 3)), [np.empty((0, 4), np.int32)]), np.empty((0, 3)))


def pieces(faces: Sequence[Array], positions: Array, colours: ArrayLike) -> Mesh:
    """Pieces that all have these faces. Both arrays broadcast to [piece, vertex, 3]."""
    count, size = positions.shape[:2]
    starts = np.arange(count, dtype=np.int32)[:, None, None] * size
    every = [(part.astype(np.int32) + starts).reshape(-1, part.shape[1]) for part in faces]
    shape = Mesh(positions.reshape(-1, 3).astype(np.float32), every)
    return painted(shape, np.broadcast_to(colours, positions.shape).reshape(-1, 3))


def faceted(faces: Sequence[Array]) -> tuple[Array, list[Array]]:
    """The vertex at each corner, and the same faces with those corners as their own vertices."""
    ends = np.cumsum([part.size for part in faces])
    runs = np.split(np.arange(ends[-1]), ends[:-1])
    corners = np.concatenate([part.ravel() for part in faces])
    return corners, [run.reshape(part.shape) for run, part in zip(runs, faces, strict=True)]


@cache
def block_form(flat: Flat) -> tuple[Array, Array, list[Array]]:
    """A bevelled cube: each vertex's corner, the normal of its side, and the faces."""
    signs = np.repeat([*product((-1, 1), repeat=3)], 3, axis=0)
    normals = signs * np.tile(np.eye(3, dtype=int), (8, 1))
    points = signs + normals

    def face(facing: Array) -> Array:
        rows = np.flatnonzero(points @ facing == (points @ facing).max())
        spokes = points[rows] - points[rows].mean(axis=0)
        return rows[np.arctan2(np.cross(spokes[0], spokes) @ facing, spokes @ spokes[0]).argsort()]

    ways = np.array([*product((-1, 0, 1), repeat=3)])
    sides, edges, tips = (
        np.array([face(way) for way in ways if np.abs(way).sum() == count]) for count in (1, 2, 3)
    )
    is_flat = normals[sides[:, 0]][:, list(flat)].any(axis=1)
    rows = np.r_[:24, sides[is_flat].ravel()]
    sides[is_flat] = np.arange(24, len(rows)).reshape(-1, 4)
    return signs[rows], normals[rows], [np.vstack([sides, edges]), tips]


def block_points(
    centres: Array, axes: Array, bevel: float, flat: Flat, warp: Array | None = None
) -> Array:
    """The vertices of bevelled blocks, whose three right-handed `axes` reach to their sides.

    `bevel` is a share of the shortest axis. `warp` moves each of the eight corners, by such shares.
    """
    signs, normals, _ = block_form(flat)
    sizes = np.maximum(np.linalg.norm(axes, axis=2), 1e-6)
    shares = (sizes.min(axis=1, keepdims=True) / sizes)[:, None]
    offsets = bevel * (normals - signs)
    if warp is not None:
        offsets = offsets + warp.reshape(-1, 8, 3)[:, (signs > 0) @ (4, 2, 1)]
    return centres[:, None] + (signs + shares * offsets) @ axes


def beams(starts: Array, ends: Array, across: ArrayLike, halves: ArrayLike, colours: Array) -> Mesh:
    """Squared timbers. `halves` are half the size toward `across`, and half the other size."""
    along = (ends - starts) / 2
    depth = unit(np.cross(along, np.asarray(across, float)))
    sizes = np.broadcast_to(halves, (len(starts), 2))
    axes = np.stack([along, unit(np.cross(depth, along)) * sizes[:, :1], depth * sizes[:, 1:]], 1)
    points = block_points(starts + along, axes, 0.3, ALL_SIDES)
    # The bevels are paler, as worn edges are.
    worn = np.repeat((1.18, 1.0), 24)[:, None]
    return pieces(block_form(ALL_SIDES)[2], points, np.asarray(colours)[..., None, :] * worn)


def poles(spines: Array, radii: Array, colours: ArrayLike, sides: int = 6) -> Mesh:
    """Rounded poles through a few points each. `radii` is [pole, point, wide and tall].

    `colours` broadcasts to [pole, point, 3]. The ends are sawn flat, and paler.
    """
    count, rings = spines.shape[:2]
    along = unit(spines[:, -1] - spines[:, 0])
    wide = unit(np.cross(np.where(np.abs(along[:, 2:]) > 0.95, (0, 1, 0), UP), along))
    axes = np.stack([wide, np.cross(along, wide)], axis=1)[:, None] * radii[..., None]
    points = spines[:, :, None] + polar(turns(sides) + 0.3) @ axes
    grain = 1 + 0.13 * np.sin(2.4 * np.arange(sides))[:, None]
    tones = np.broadcast_to(colours, spines.shape)
    around = (tones[:, :, None] * grain).reshape(count, rings * sides, 3)
    return pieces(
        capped(np.zeros((rings, sides, 3)), UP, UP).faces,
        np.hstack([points.reshape(count, rings * sides, 3), spines[:, [0, -1]]]),
        np.hstack([around, 1.6 * tones[:, [0, -1]]]),
    )
