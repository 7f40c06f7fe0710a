"""Draws an export's land as docs/reference/export-format.md describes it, with none of its code."""

import numpy as np
from mathutils.bvhtree import BVHTree


def quarters(played, eye):
    """Each quarter that is drawn, as its patch and its place in that."""
    patches = {(p["level"], p["column"], p["row"]): p for p in played.pieces("land")}

    def visit(level, column, row):
        patch = patches[level, column, row]
        for number, box in enumerate(patch["boxes"]):
            north, east = divmod(number, 2)
            finer = level - 1, 2 * column + east, 2 * row + north
            if box:
                away = np.linalg.norm(eye - np.clip(eye, box[:3], box[3:]))
                is_replaced = finer in patches and away < patches[finer]["range"]
                yield from visit(*finer) if is_replaced else [(patch, east, north)]

    return list(visit(played.index["land"]["top"], 0, 0))


def land_triangles(played, eye):
    """The rows of the three vertices of each triangle that has not shrunk to a line."""
    side, eye, found = played.index["land"]["side"], np.array(eye, float), []
    for patch, east, north in quarters(played, eye):
        rows, even = (
            played.table(patch["table"]).reshape(side + 1, side + 1, -1),
            np.arange(side + 1) & ~1,
        )
        away = np.linalg.norm(rows[..., :3] - eye, axis=-1, keepdims=True)
        slide = np.clip(5 * away / np.maximum(rows[..., 3:4], 1e-9) - 4, 0, 1)
        rows = rows + (rows[even][:, even] - rows) * slide
        rows = rows[north * side // 2 :, east * side // 2 :][: side // 2 + 1, : side // 2 + 1]
        for corners in ((rows[:-1, 1:], rows[1:, 1:]), (rows[1:, 1:], rows[1:, :-1])):
            found.append(
                np.stack([rows[:-1, :-1], *corners], axis=2).reshape(-1, 3, rows.shape[-1])
            )
    triangles = np.vstack(found)
    sides = triangles[..., :2] - np.roll(triangles[..., :2], 1, axis=1)
    return triangles[sides.any(axis=2).all(axis=1)]


def open_sides(triangles):
    """The middle of each side that only one triangle has."""
    points, corners = np.unique(triangles[..., :3].reshape(-1, 3), axis=0, return_inverse=True)
    corners = corners.reshape(-1, 3)
    sides = np.sort(np.stack([corners, np.roll(corners, 1, axis=1)], axis=-1).reshape(-1, 2))
    codes, counts = np.unique(sides @ (len(points), 1), return_counts=True)
    return points[np.array(np.divmod(codes[counts == 1], len(points)))].mean(axis=0)


def heights_under(triangles, spots):
    low, high = np.min(spots, axis=0), np.max(spots, axis=0)
    is_near = (
        (triangles[..., :2].max(axis=1) >= low) & (triangles[..., :2].min(axis=1) <= high)
    ).all(axis=1)
    points = triangles[is_near, :, :3].reshape(-1, 3)
    tree = BVHTree.FromPolygons(points.tolist(), np.arange(len(points)).reshape(-1, 3).tolist())
    return np.array([tree.ray_cast((x, y, 300), (0, 0, -1))[0].z for x, y in spots])
