"""Convex solids that are cut by planes, and bevelled."""

from itertools import combinations

import numpy as np

from .maths import Array, unit
from .mesh import FLAT, Mesh


def cut_solid(normals: Array, offsets: Array, bevel: float = 0.0) -> Mesh:
    """All that is behind every plane, with flat faces. Each edge is cut back by about `bevel`.

    The planes must enclose a solid, and no four may meet in a point.
    """
    normals = unit(normals)
    corners, planes = _corners(normals, offsets)
    rings = {int(p): _ring(corners, planes, normals[p], p) for p in np.unique(planes)}
    if not bevel:
        return _flat_mesh(corners, [ring.tolist() for ring in rings.values()])
    # Each face gets its own copy of its corners, drawn in toward its middle.
    points, number = [], {}
    for plane, ring in rings.items():
        inward = corners[ring].mean(axis=0) - corners[ring]
        share = np.minimum(bevel / np.linalg.norm(inward, axis=1, keepdims=True), 0.35)
        number |= {(plane, c): len(number) + at for at, c in enumerate(ring.tolist())}
        points.append(corners[ring] + inward * share)
    sides = {
        (start, end): plane
        for plane, ring in rings.items()
        for start, end in zip(ring.tolist(), np.roll(ring, -1).tolist(), strict=True)
    }
    faces = [[number[plane, c] for c in ring.tolist()] for plane, ring in rings.items()]
    for (start, end), left in sides.items():
        if start < end:
            right = sides[end, start]
            turn = (left, end), (left, start), (right, start), (right, end)
            faces.append([number[each] for each in turn])
    for corner, meeting in enumerate(planes):
        order = meeting if np.linalg.det(normals[meeting]) > 0 else meeting[::-1]
        faces.append([number[plane, corner] for plane in order.tolist()])
    return _flat_mesh(np.vstack(points), faces)


def _corners(normals: Array, offsets: Array) -> tuple[Array, Array]:
    """The solid's corners, and the three planes that meet in each."""
    triples = np.array([*combinations(range(len(normals)), 3)])
    triples = triples[np.abs(np.linalg.det(normals[triples])) > 1e-9]
    points = np.linalg.solve(normals[triples], offsets[triples][..., None])[..., 0]
    is_inside = (points @ normals.T < offsets + 1e-11).all(axis=1)
    return points[is_inside], triples[is_inside]


def _ring(corners: Array, planes: Array, normal: Array, plane: int) -> Array:
    """The corners of one face, anticlockwise from outside."""
    rows = np.flatnonzero((planes == plane).any(axis=1))
    spokes = corners[rows] - corners[rows].mean(axis=0)
    return rows[np.arctan2(np.cross(spokes[0], spokes) @ normal, spokes @ spokes[0]).argsort()]


def _flat_mesh(points: Array, faces: list[list[int]]) -> Mesh:
    sizes = sorted({*map(len, faces)})
    by_size = [np.array([face for face in faces if len(face) == n], np.int32) for n in sizes]
    return Mesh(points, by_size, {FLAT: np.ones(len(points), bool)})
