"""How a path changes the land."""

import numpy as np

from ...geometry.distances import lengths_along, outside_ribbon
from ...geometry.maths import Array, smoothstep
from ...place.footprints import REACH, Course, Footprint, distance_to
from ...place.kinds import PATH, WATER, Laid, Patch, Turn, kind_of_footprint, mask_of, shapes_land
from .grading import STEP, eased

# Metres beside a path in which the ground comes back to its own height, if that is not far.
VERGE = 1.8
# Metres by which a path stays above the water beside it.
FREEBOARD = 0.16


@shapes_land("path", PATH)
def level_across(path: Footprint, patch: Patch, laid: Laid) -> Array:
    """Give the ground under a path the height of the path's middle, with its climb eased."""
    course = path.shape
    assert isinstance(course, Course)
    if patch.is_solid or not path.settings.levelling:
        return laid.heights
    # On a coarse grid, the nodes that carry the path lie well outside it.
    flat = min(0.8 * patch.spacing, 2.6)
    near = np.flatnonzero(patch.distance < REACH - 0.5)
    points, outside = patch.points[near], patch.distance[near]
    before, shore = laid.heights[near], laid.shore[near]
    pads = [each for each in patch.neighbours if kind_of_footprint(each).turn == Turn.PADS]
    to_pad = distance_to(pads, points)
    wanted, banked = _along_middle(course, patch, points)
    # It rides over banks and pads uneased, so that those change no path outside their own reach.
    is_banked = smoothstep(REACH, REACH - 1, np.minimum(shore, to_pad))
    own = patch.land(points) - patch.relief(points)
    wanted += own + (banked - own) * smoothstep(flat + 1, flat, outside) * is_banked
    # It neither fills water in, nor cuts the bank that holds it.
    lowest = np.minimum(laid.levels[near] + FREEBOARD, before) - 2 * np.maximum(shore - 2.5, 0)
    change = np.where(shore < REACH, np.maximum(wanted, lowest), wanted) - before
    verge = np.minimum(flat + VERGE + 0.6 * np.abs(change), REACH - 0.5)
    share = smoothstep(verge, flat, outside) * smoothstep(0, 1.5, to_pad)
    share *= smoothstep(0, 1.4, shore - min(1.42 * patch.spacing, REACH - 1.4))
    # Where two paths meet, each has half the say.
    share *= 1 - 0.5 * smoothstep(flat + VERGE, flat, laid.alike[near])
    heights = laid.heights.copy()
    heights[near] += change * share * path.settings.levelling
    return heights


def _along_middle(course: Course, patch: Patch, points: Array) -> Array:
    """For the middle of the path beside each point: its eased relief, and what is banked on it."""
    waters = [each for each in patch.neighbours if mask_of(each) == WATER]
    sums, weights = np.zeros((2, len(points))), np.zeros(len(points))
    for index, line in enumerate(course.lines):
        # A loop is followed past its seam, so that its two ends agree.
        start = -20.0 * course.is_loop(index)
        end = lengths_along(line)[-1] - start
        along = np.linspace(start, end, int((end - start) / STEP) + 2)
        middles = course.place(index, along)[:, :2]
        relief, is_dry = patch.relief(middles), distance_to(waters, middles) > 0.5
        banked = patch.land(middles) - relief
        if is_dry.any():
            banked = np.interp(along, along[is_dry], banked[is_dry])
        outside, nearest = outside_ribbon(line, points, REACH)
        weight = (outside + line[:, 2].max() + 0.3) ** -4
        sums += weight * [np.interp(nearest, along, each) for each in (eased(relief), banked)]
        weights += weight
    return sums / weights
