"""A scatter's rows, widened so that a shader can place each one without knowing its tile."""

import numpy as np

from .folder import Entry, Folder
from .maths import Array, lengths, run_starts, runs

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
    """The rows of a scatter, or of a piece of one."""
    columns, counts = folder.columns(entry["table"], "f4"), tile_counts(entry)
    if counts.sum() != columns.shape[1]:
        raise ValueError("a scatter's tiles do not add up to its rows")
    rows = np.zeros(columns.shape[1], ROW)
    fields = rows["origin"], rows["size"].view("<u2"), rows["turn"], rows["data"][:, :-1]
    for target, column in zip((each for field in fields for each in field.T), columns, strict=True):
        target[:] = column
    tile, within = runs(counts)
    strides = np.array([each["stride"] for each in entry["tiles"]], int)
    shuffled = run_starts(counts)[tile] + (within + 1) * strides[tile] % counts[tile]
    # As plain bytes, rows move several times faster.
    return rows.view(f"V{ROW.itemsize}").take(shuffled).view(ROW)


def axes_of(rows: Array) -> Array:
    """The 3×3 matrix of each row."""
    quaternions = rows["turn"].astype(float)
    unit = quaternions / lengths(quaternions)[:, None]
    axis, w = unit[:, None, :3], unit[:, None, 3:]
    swung = 2 * np.cross(axis, np.eye(3))
    turned = np.eye(3) + w * swung + np.cross(axis, swung)
    return turned.transpose(0, 2, 1) * rows["size"][:, None]
