"""The feature that is being drawn, and its outline in the viewport."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import bpy
import numpy as np
from bpy.types import Depsgraph, Object
from bpy_extras.view3d_utils import location_3d_to_region_2d

from ..authoring.painting.targets import cast
from ..geometry.curves import Spline, flattened, rounded
from ..geometry.distances import lengths_along
from ..geometry.maths import Array, transformed, turns, unit
from ..geometry.strokes import evenly, fitted
from ..geometry.tracks import left_of
from ..place.footprints import Footprint
from ..place.kinds import kind_of_footprint
from ..place.spots import Spot, spot_of
from .pointing import draw_line
from .tool_settings import DRAWN_KINDS

_MOST_SHOWN = 120
# Metres above the drawn points from which the outline is dropped onto the ground.
_HEADROOM = 30
_THINNEST = 0.15
_EDGE, _MIDDLE, _SHADOW = (1.0, 0.85, 0.35, 1.0), (1.0, 1.0, 1.0, 0.6), (0.0, 0.0, 0.0, 0.35)


@dataclass
class Sketch:
    kind: str
    settings: Any
    # From glade space to the world.
    matrix: Array
    # In glade space.
    points: list[Array] = field(default_factory=list)
    is_freehand: bool = False
    # In the world: the edges of what will be made, and the middle line of a course.
    edges: list[Array] = field(default_factory=list)
    middle: list[Array] = field(default_factory=list)

    def spline(self, is_loop: bool, tolerance: float) -> Spline:
        flat, closed = np.array(self.points)[:, :2], is_loop or DRAWN_KINDS[self.kind].closed
        return (
            fitted(flat, tolerance, closed) if self.is_freehand else Spline(rounded(flat), closed)
        )

    def outline(
        self, depsgraph: Depsgraph, ground: list[Object], further: Array | None, is_loop: bool
    ) -> None:
        """Work out the lines to show, as if the curve had one `further` point."""
        points = np.array([*self.points, *([] if further is None else [further])])
        is_area = DRAWN_KINDS[self.kind].closed
        closed, curve = is_loop or is_area, "poly" if self.is_freehand else "bezier"
        spline = Spline(rounded(points[:, :2]), closed and len(points) > 2, curve).tidied()
        self.edges, self.middle = [], []
        if not spline.has_length():
            return
        line = flattened(spline)[:, :2]
        line = evenly(line, int(np.clip(2 * lengths_along(line)[-1], 12, _MOST_SHOWN)))

        def draped(flat: Array) -> Array:
            heights = points[np.linalg.norm(flat[:, None] - points[:, :2], axis=2).argmin(1), 2]
            near, up = transformed(self.matrix, np.c_[flat, heights]), self.matrix[:3, 2]
            hits = (cast(depsgraph, ground, each + _HEADROOM * up, -up) for each in near)
            return np.array([hit.point if hit else at for hit, at in zip(hits, near, strict=True)])

        if is_area:
            self.edges = [draped(line)]
            return
        across = unit(left_of(np.gradient(line, axis=0)))
        left, right = (
            draped(line + side * half_width(self.kind, self.settings) * across) for side in (1, -1)
        )
        self.edges = [left, right] if closed else [np.vstack([left, right[::-1], left[:1]])]
        self.middle = [(left + right) / 2]


# The one that the Draw tool holds, if any.
in_hand: list[Sketch] = []
_handlers: list[Any] = []


@lru_cache(1)  # It is asked for whenever the pointer moves.
def half_width(kind: str, settings: Any) -> float:
    """How far a feature reaches from the pointer."""
    if DRAWN_KINDS[kind].form != "spot":
        return max(getattr(settings, "width", 0) / 2, _THINNEST)
    spot: Any = Spot((0.0, 0.0))
    footprint = Footprint(1, kind, settings, spot)
    aim = kind_of_footprint(footprint).aim
    return float(np.abs(spot_of(aim(footprint, ()) if aim else footprint).plan).max())


def attach() -> None:
    _handlers.append(bpy.types.SpaceView3D.draw_handler_add(_draw, (), "WINDOW", "POST_PIXEL"))


def detach() -> None:
    in_hand.clear()
    bpy.types.SpaceView3D.draw_handler_remove(_handlers.pop(), "WINDOW")


def on_screen(context: Any, places: Array) -> Array:
    """The pixels of those places in the world that are in front of the eye."""
    seen = (location_3d_to_region_2d(context.region, context.region_data, at) for at in places)
    return np.array([pixel for pixel in seen if pixel is not None]).reshape(-1, 2)


def _draw() -> None:
    context = bpy.context
    scale = context.preferences.system.ui_scale
    ring = 4 * scale * np.c_[np.cos(turns(12)), np.sin(turns(12))][[*range(12), 0]]
    for sketch in in_hand:
        marked = np.array(sketch.points[:1] if sketch.is_freehand else sketch.points)
        marks = [pixel + ring for pixel in on_screen(context, transformed(sketch.matrix, marked))]
        for line in sketch.middle:
            draw_line(on_screen(context, line), _MIDDLE, scale)
        for line in (*(on_screen(context, edge) for edge in sketch.edges), *marks):
            draw_line(line, _SHADOW, 4 * scale)
            draw_line(line, _EDGE, 2 * scale)
