"""A scatter's rows, widened so that a shader can place each one without knowing its tile."""

import numpy as np

from .folder import Entry, Folder
from .maths import Array, lengths, runs

_STORED = np.dtype([("place", "<u2", 3), ("size", "<f2", 3), ("turn", "i1", 4), ("data", "u1", 8)])
# Two texels, as glsl/tables.glsl reads them.
ROW = np.dtype(
    [
        ("origin", "<f4", 3),
        ("turn", "i1", 4),
        ("size", "<f2", 3),
        ("rank", "<u2"),
        ("data", "u1", 8),
    ]
)
STEPS = 65535


def tile_counts(entry: Entry) -> Array:
    return np.array([tile["count"] for tile in entry["tiles"]], int)


def ranks(counts: Array) -> Array:
    """Each item's rank within its run, in STEPS, for runs of these lengths."""
    run, within = runs(counts)
    return (within + 0.5) * STEPS / counts[run]


def read_rows(folder: Folder, entry: Entry) -> Array:
    stored = np.frombuffer(folder.read(entry["file"]), _STORED)
    counts = tile_counts(entry)
    if counts.sum() != len(stored):
        raise ValueError("a scatter's tiles do not add up to its rows")
    lows, highs = (np.array([t[end] for t in entry["tiles"]], float) for end in ("low", "high"))
    tile, rows = runs(counts)[0], np.zeros(len(stored), ROW)
    rows["origin"] = lows[tile] + ((highs - lows) / STEPS)[tile] * stored["place"]
    for field in ("turn", "size", "data"):
        rows[field] = stored[field]
    return rows


def axes_of(rows: Array) -> Array:
    """The 3×3 matrix of each row."""
    quaternions = rows["turn"].astype(float)
    unit = quaternions / lengths(quaternions)[:, None]
    axis, w = unit[:, None, :3], unit[:, None, 3:]
    swung = 2 * np.cross(axis, np.eye(3))
    turned = np.eye(3) + w * swung + np.cross(axis, swung)
    return turned.transpose(0, 2, 1) * rows["size"][:, None]
