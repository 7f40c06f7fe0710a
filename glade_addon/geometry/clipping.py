"""Cuts triangles along the line where a value is zero."""

import numpy as np

from .maths import Array


def clipped(rows: Array, triangles: Array, outside: Array) -> tuple[Array, list[Array]]:
    """The vertices, triangles and quads that are left where `outside` is negative.

    `rows` and `outside` have an entry for each vertex. A new vertex gets a mix of two rows.
    """
    is_in = outside[triangles] < 0
    inside = is_in.sum(axis=1)

    def led_by_odd_corner(count: int) -> Array:
        chosen = inside == count
        odd = np.argmax(is_in[chosen] == (count == 1), axis=1)
        return np.take_along_axis(triangles[chosen], (odd[:, None] + np.arange(3)) % 3, axis=1)

    tips, stumps = led_by_odd_corner(1), led_by_odd_corner(2)
    edges = np.sort(np.vstack([tips, stumps])[:, (0, 1, 0, 2)].reshape(-1, 2), axis=1)
    keys, cuts = np.unique(edges.astype(np.int64) @ (len(rows), 1), return_inverse=True)
    first, second = np.divmod(keys, max(len(rows), 1))
    share = (outside[first] / (outside[first] - outside[second])).clip(0.01, 0.99)[:, None]
    cuts = cuts.reshape(-1, 2) + len(rows)
    rows = np.vstack([rows, rows[first] + (rows[second] - rows[first]) * share])
    on_tips, on_stumps = cuts[: len(tips)], cuts[len(tips) :]
    faces = [
        np.vstack([triangles[inside == 3], np.c_[tips[:, 0], on_tips]]),
        np.c_[on_stumps[:, 0], stumps[:, 1:], on_stumps[:, 1]],
    ]
    is_used = np.zeros(len(rows), bool)
    for part in faces:
        is_used[part] = True
    return rows[is_used], [(np.cumsum(is_used) - 1)[part] for part in faces]
