"""A species' picture, for the panel and the Asset Browser.

Blender's own preview is rendered on another thread, which crashes if a rebuild comes meanwhile.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from bpy.types import Collection

from ..geometry.maths import Array, unit
from ..geometry.triangles import Triangles
from ..place.relief import grid_points
from ..rebuild.surfaces import Surface

_SIDE = 128
# The picture's right, its up, and the way to the eye.
_AXES = unit(np.array([(1, 0.5, 0), (-0.15, 0.3, 1.25), (0.5, -1, 0.3)]))
_LIGHT = unit(np.array([-0.3, -0.6, 0.8]))
# In linear colour.
_BACKDROP, _LEAVES = (0.16, 0.26, 0.33), (0.16, 0.4, 0.08)


def give_picture(species: Collection, solids: Sequence[Surface], crowns: Sequence[Surface]) -> None:
    """Draw the solids in their base colours, and the envelopes of the crowns in green."""
    if not (surfaces := [*solids, *crowns]):
        return
    seen = np.vstack([each.triangles.corners.reshape(-1, 3) for each in surfaces]) @ _AXES.T
    low, high = seen.min(axis=0), seen.max(axis=0)
    steps = np.linspace(-0.55, 0.55, _SIDE) * (high - low)[:2].max()
    pixels = grid_points(steps, steps) + (low + high)[:2] / 2
    colours, depths = np.tile(_BACKDROP, (len(pixels), 1)), np.full(len(pixels), -np.inf)
    for number, surface in enumerate(surfaces):
        turned = Triangles(surface.triangles.corners @ _AXES.T, surface.triangles.normals)
        rows, spots = turned.crossings(pixels)
        nearness = spots.of(turned.corners[..., 2])
        np.maximum.at(depths, rows, nearness)
        rows, spots = rows[is_front := nearness == depths[rows]], spots[is_front]
        light = 0.35 + 0.8 * np.maximum(surface.normals(spots, _AXES[2]) @ _LIGHT, 0)
        colours[rows] = light[:, None] * (surface.soil(spots) if number < len(solids) else _LEAVES)
    _store(species, colours.clip(0, 1) ** (1 / 2.2))


def _store(species: Collection, colours: Array) -> None:
    rgba = np.c_[colours, np.ones(len(colours))].astype(np.float32)
    preview: Any = species.preview_ensure()
    preview.image_size, preview.icon_size = (_SIDE, _SIDE), (_SIDE // 4, _SIDE // 4)
    preview.image_pixels_float.foreach_set(rgba.ravel())
    preview.icon_pixels_float.foreach_set(rgba.reshape(_SIDE, _SIDE, 4)[2::4, 2::4].ravel())
