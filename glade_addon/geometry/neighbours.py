"""Which of many 2D points lie in which of many discs."""

from collections.abc import Iterator

import numpy as np

from .maths import Array, batches, runs

# Pairs that are measured at once, which bounds the memory.
_BATCH = 1_000_000


def pairs_within(
    points: Array, centres: Array, radii: float | Array
) -> Iterator[tuple[Array, Array, Array]]:
    """Yield batches of a point's row, the row of a disc that holds it, and their distance."""
    if not (len(points) and len(centres)):
        return
    radii = np.broadcast_to(radii, len(centres))
    low, (width, height) = points.min(axis=0), np.ptp(points, axis=0).tolist()
    (x, y), (cx, cy) = ((each.astype(float) - low).T for each in (points, centres))
    # The points are sorted into strips, and along each. A disc then meets one run in each strip.
    strip, stride = max(float(radii.mean()), 1e-3), width + 2
    keys = np.floor(y / strip) * stride + x
    order = np.argsort(keys)
    keys = keys[order]
    first = np.floor(np.maximum(cy - radii, 0) / strip).astype(np.int64)
    last = np.floor(np.minimum(cy + radii, height) / strip).astype(np.int64)
    disc, strips = runs(first, np.maximum(last - first + 1, 0))
    starts, ends = (
        np.searchsorted(keys, strips * stride + np.clip(side, -0.5, width + 0.5)[disc])
        for side in (cx - radii, cx + radii)
    )
    counts = ends - starts
    for batch in batches(counts, _BATCH):
        run, places = runs(starts[batch], counts[batch])
        point, centre = order[places], disc[batch][run]
        away = np.sqrt((x[point] - cx[centre]) ** 2 + (y[point] - cy[centre]) ** 2)
        inside = np.flatnonzero(away < radii[centre])
        yield point[inside], centre[inside], away[inside]


def in_any_disc(points: Array, discs: Array, margin: float | Array = 0.0) -> Array:
    """Whether each point is within its margin of a disc. `discs` has rows of x, y and radius."""
    inside, margins = np.zeros(len(points), bool), np.broadcast_to(margin, len(points))
    centres, reaches = discs[:, :2], discs[:, 2:] + margins.max(initial=0)
    low, high = points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)
    near = ((centres + reaches > low) & (centres - reaches < high)).all(axis=1)
    radii = discs[near, 2]
    for point, disc, away in pairs_within(points, centres[near], reaches[near, 0]):
        inside[point[away < radii[disc] + margins[point]]] = True
    return inside
