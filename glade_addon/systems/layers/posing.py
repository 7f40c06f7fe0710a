"""How each copy is turned, sized and bedded in the ground."""

import numpy as np

from ...geometry.maths import TAU, UP, Array, lifted, polar, turns, unit
from ...geometry.mesh import Mesh
from ...place.cells import draws
from ...recipe import Range
from .mix import Mix
from .picked import COPY_ID
from .sites import LevelSites, Sites

# The attributes of a layer's points: the number of each copy's asset in its layer's mix, and
# whether it stands on the artist's level.
ASSET, ON_LEVEL = "asset", "on_level"
# A copy sinks by no more than so many radii of its foot, or a cliff's edge would swallow it.
_DEEPEST_UPRIGHT, _DEEPEST_LYING = 1.2, 0.5
# Metres. A foot with a smaller radius needs no bedding.
_SMALLEST_FOOT = 0.15


def posed(
    sites: Sites, ids: Array, sizes: Array, mix: Mix, tilt: float = -1.0, sink: float = 0.0
) -> Mesh:
    """A point for each copy, with its `up`, `yaw`, `size`, `variant`, asset and id."""
    (_, turn, pick), chosen = draws(ids, 3).T, mix.chosen(ids)
    up = up_at(sites, mix, chosen, tilt)
    faces_south = mix.each(lambda asset: asset.faces_south, chosen)
    attributes = {
        "up": up,
        "yaw": np.where(faces_south, 0.7 * (turn - 0.5) - TAU / 4, TAU * turn),
        "size": sizes,
        "variant": (pick * mix.each(lambda asset: asset.variants, chosen)).astype(np.int32),
        ASSET: chosen,
        COPY_ID: ids.view(np.int32),
        ON_LEVEL: np.full(len(ids), isinstance(sites, LevelSites)),
    }
    feet, buried = sizes * mix.each(lambda asset: asset.rim, chosen).T
    heights = sites.heights - _bedding(sites, up, feet, buried) - sink * sizes
    return Mesh(lifted(sites.points, heights), attributes=attributes)


def up_at(sites: Sites, mix: Mix, chosen: Array, tilt: float) -> Array:
    """Each copy's own up. With a `tilt` below zero, each asset stands as suits it."""
    tilts = mix.each(lambda asset: tilt if tilt >= 0 else float(asset.tilts), chosen)
    if not tilts.any():
        return np.tile(UP, (len(sites), 1))
    return unit(UP + (sites.normals - UP) * tilts[:, None])


def sizes_of(size: Range, ids: Array) -> Array:
    """A size for each id. Each doubling is as common as the next, so large copies are few."""
    return size[0] * (size[1] / size[0]) ** draws(ids, 1)[:, 0]


def _bedding(sites: Sites, up: Array, feet: Array, buried: Array) -> Array:
    """How far each copy must sink, so that no gap shows under the rim of its foot."""
    depths, rows = np.zeros(len(sites)), np.flatnonzero(feet > _SMALLEST_FOOT)
    if not len(rows):
        return depths
    sites, radii, rises = sites[rows], feet[rows], -up[rows, :2] / up[rows, 2:]
    # From the fall of the ground against the foot, since the widest gap mostly lies that way.
    first = np.arctan2(*(rises - sites.rises).T[::-1])
    rims = (polar(first + turn, radii) for turn in turns(3))
    gaps = [sites.heights + (rises * rim).sum(axis=1) - sites.heights_at(rim) for rim in rims]
    deepest = np.where(rises.any(axis=1), _DEEPEST_LYING, _DEEPEST_UPRIGHT)
    depths[rows] = np.clip(np.max(gaps, axis=0) - buried[rows], 0, deepest * radii)
    return depths
