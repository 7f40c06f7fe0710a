"""The edge of the land that can be drawn on, which looks no different from the hills beyond."""

from itertools import groupby
from typing import Any, cast

import numpy as np
from bpy.types import Context, Depsgraph, Object
from bpy_extras.view3d_utils import location_3d_to_region_2d

from ..authoring.painting import targets
from ..blender.typed import present, scene_of, view_layer_of
from ..geometry.maths import Array, transformed
from ..rebuild.root import read_value
from .pointing import draw_line, visible_ground
from .roots import root_if_editable

_ALONG_A_SIDE = 12
# In metres: above any ground, and far enough inside the edge for a ray to meet the land.
_HEADROOM, _INSIDE = 3000, 0.1
_COLOUR = (1.0, 1.0, 1.0, 0.7)


def land_edge(root: Object, depsgraph: Depsgraph, ground: list[Object]) -> Array:
    """A closed line on the ground, in the world."""
    half = cast(float, read_value(root, "terrain.size")) / 2 - _INSIDE
    corners = half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    sides = np.linspace(corners, np.roll(corners, -1, 0), _ALONG_A_SIDE, endpoint=False, axis=1)
    flat, matrix = np.vstack([*sides, corners[:1]]), np.array(root.matrix_world)
    above = transformed(matrix, np.c_[flat, np.full(len(flat), _HEADROOM)])
    hits = (targets.cast(depsgraph, ground, start, -matrix[:3, 2]) for start in above)
    return np.array([hit.point for hit in hits if hit]).reshape(-1, 3)


def draw_land_edge(context: Context) -> None:
    """Draw it from a tool's cursor, whose pixels are the window's."""
    if not (root := root_if_editable(scene_of(context))):
        return
    region, depsgraph = context.region, present(view_layer_of(context).depsgraph)
    edge = land_edge(root, depsgraph, visible_ground(context))
    seen: Any = (location_3d_to_region_2d(region, context.region_data, at) for at in edge)
    for is_ahead, run in groupby(seen, key=lambda pixel: pixel is not None):
        if is_ahead:
            draw_line(np.array([*run]) + (region.x, region.y), _COLOUR, 1.5)
