"""How a cliff changes the land.

Its shape is the band of rock along its curve. Its extent also takes in the shelf behind.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from ...geometry.maths import Array, smoothstep
from ...place.fine_grid import across_triangles
from ...place.footprints import Footprint, distance_to
from ...place.kinds import STRUCTURE, WATER, Laid, Patch, Turn, mask_of, shapes_land
from .lips import Lips, lip_of, setback
from .shelf import Shelf, Terrace, shelf_of


def lay_lips(cliff: Footprint, patch: Patch) -> Footprint:
    def raised(terrace: Terrace, points: Array) -> Array:
        def at_nodes(rows: Array, columns: Array) -> Array:
            return _rise(terrace, patch, np.c_[patch.axis[columns], patch.axis[rows]])

        return across_triangles(patch.axis, at_nodes, points)

    lips = tuple(
        lip_of(each, brink, patch.axis, patch.land, partial(_kept, patch), partial(raised, each))
        for each in _terraces(cliff)
        for brink in each.brinks
    )
    near = np.flatnonzero(patch.distance < max(lip.depth.max() for lip in lips) + 0.5)
    is_hidden = np.any([~np.isnan(lip.place(patch.points[near])[1]) for lip in lips], axis=0)
    return replace(cliff, lid=Lips(lips, near[is_hidden]))


@shapes_land("cliff", STRUCTURE, Turn.RELIEF, settle=lay_lips, extent=shelf_of)
def step_up(cliff: Footprint, patch: Patch, laid: Laid) -> Array:
    return laid.heights + sum(_rise(each, patch, patch.points) for each in _terraces(cliff))


def _terraces(cliff: Footprint) -> tuple[Terrace, ...]:
    assert isinstance(cliff.extent, Shelf)
    return cliff.extent.terraces


def _rise(terrace: Terrace, patch: Patch, nodes: Array) -> Array:
    return terrace.rise(nodes, setback(patch.axis, nodes)) * _kept(patch, nodes)


def _kept(patch: Patch, points: Array) -> Array:
    """The share of its height that a cliff keeps. It sinks toward water that was there first."""
    waters = [each for each in patch.neighbours if mask_of(each) == WATER]
    return smoothstep(0.5, 5.5, distance_to(waters, points))
