"""How a path changes the land."""

import numpy as np

from ...geometry.distances import lengths_along, outside_ribbon
from ...geometry.maths import Array, smoothstep
from ...place.footprints import REACH, Course, Footprint
from ...place.kinds import PATH, Laid, Patch, shapes_land

# Metres beside a path in which the ground comes back to its own height.
VERGE = 1.8
# Metres between the heights that are taken along a path, and over how many it evens them out.
STEP, EASING = 0.5, 9


@shapes_land("path", PATH)
def level_across(path: Footprint, patch: Patch, laid: Laid) -> Array:
    """Give the ground under a path the height of the path's middle, with its bumps evened out."""
    assert isinstance(path.shape, Course)
    if patch.is_solid or not path.settings.levelling:
        return laid.heights
    near = np.flatnonzero(patch.distance < VERGE)
    sums, weights = np.zeros((2, len(near)))
    for line in path.shape.lines:
        outside, along = outside_ribbon(line, patch.points[near], REACH)
        weight = smoothstep(VERGE, 0, outside) + 1e-9
        sums += weight * np.interp(along, *_profile(line, patch))
        weights += weight
    share = path.settings.levelling * smoothstep(VERGE, 0.2, patch.distance[near])
    # It neither fills water in, nor cuts the bank that holds it.
    share *= smoothstep(0.5, 3, laid.shore[near])
    heights = laid.heights.copy()
    heights[near] += (sums / weights - heights[near]) * share
    return heights


def _profile(line: Array, patch: Patch) -> tuple[Array, Array]:
    """Distances along a line, and the path's height at each."""
    lengths = lengths_along(line)
    along = np.linspace(0, lengths[-1], int(lengths[-1] / STEP) + 2)
    heights = patch.relief(np.stack([np.interp(along, lengths, c) for c in line[:, :2].T], axis=-1))
    weights = np.hanning(EASING + 2)[1:-1]
    padded = np.pad(heights, EASING // 2, "reflect", reflect_type="odd")
    return along, np.convolve(padded, weights / weights.sum(), "valid")
