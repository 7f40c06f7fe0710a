"""The Draw tool's stroke: freehand, point by point, or one click for a building."""

from dataclasses import asdict
from typing import Any

import numpy as np
from bpy.types import Context, Event, Operator

from ...blender.typed import scene_of
from ...errors import InputError
from ...geometry.maths import Array, transformed
from ...rebuild.root import required_root
from ...recipe.lists import checked_feature
from ...scene import routes
from ...systems.creatures.routes.settings import ROUTE_KINDS
from .. import progress, rebuilds, sketches, tool_settings
from ..pointing import under_pointer, visible_ground
from ..sketches import Sketch, on_screen
from ..tool_settings import DRAWN_KINDS
from .base import Status, carry_out, prepare_change, reporting
from .features import add_and_select
from .routes import selecting

# In pixels: how near counts as on a point, how far a press must move to be a drag, and how far
# the curve may stray from a freehand stroke.
_NEAR, _DRAG, _TOLERANCE = 10, 10, 4
# In metres, the least and the most that it may stray, however near or far the view is.
_TOLERANCES = (0.05, 1.0)
_NAVIGATION = ("MIDDLEMOUSE", "WHEEL", "NUMPAD", "TRACKPAD", "NDOF", "MOUSEROTATE", "MOUSESMART")
_FREEHAND_HINT = "Release: finish      End at the start: close it      Esc: cancel"
_CLICKED_HINT = (
    "Click: add a point      Enter or double click: finish      Click the first point: close it"
    "      Backspace: take a point back      Esc: cancel"
)


class GLADE_OT_draw_feature(Operator):
    bl_idname = "glade.draw_feature"
    bl_label = "Draw Feature"
    bl_description = "Drag, or click point by point, to draw a feature of the chosen kind"
    bl_options = {"UNDO", "INTERNAL"}

    @reporting
    def invoke(self, context: Any, event: Any) -> Status:
        scene = scene_of(context)
        root, kind = required_root(scene), tool_settings.drawn_kind(scene)
        prepare_change(context)
        if not context.region_data:
            raise InputError("Draw in a 3D view.")
        self._sketch = Sketch(kind, tool_settings.chosen(scene, kind), np.array(root.matrix_world))
        if (point := self._pointed(context, event)) is None:
            return {"CANCELLED"}
        if DRAWN_KINDS[kind].form == "spot":
            return self._add(context, {"at": point[:2].round(3).tolist()})
        self._sketch.points.append(point)
        # While the first press lasts, the pixels that the pointer has passed.
        self._trail: list[Array] = [_pixel(event)]
        sketches.in_hand[:] = [self._sketch]
        context.workspace.status_text_set(_CLICKED_HINT)
        context.area.tag_redraw()
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Status:
        if not context.region_data:  # A script has closed the view.
            self.cancel(context)
            return {"CANCELLED"}
        try:
            status = self._follow(context, event)
        except InputError as error:
            self.report({"ERROR"}, str(error))
            status = {"CANCELLED"}
        if status & {"FINISHED", "CANCELLED"}:
            self.cancel(context)
        return status

    def cancel(self, context: Any) -> None:
        sketches.in_hand.clear()
        if context.workspace:
            context.workspace.status_text_set(None)
            progress.show()
        if context.area:
            context.area.tag_redraw()

    def _follow(self, context: Any, event: Event) -> Status:
        sketch, pressed = self._sketch, event.type if event.value == "PRESS" else ""
        if pressed in ("RET", "NUMPAD_ENTER", "SPACE"):
            return self._finish(context, is_loop=False)
        # Some keymaps turn the view with Alt and any button.
        if event.type.startswith(_NAVIGATION) or (event.alt and pressed.endswith("MOUSE")):
            return {"PASS_THROUGH"}
        if pressed in ("ESC", "RIGHTMOUSE"):
            return {"CANCELLED"}
        if pressed in ("BACK_SPACE", "DEL") or (pressed == "Z" and (event.ctrl or event.oskey)):
            if sketch.is_freehand or len(sketch.points) == 1:
                return {"CANCELLED"}
            sketch.points.pop()
        elif self._trail and event.type == "INBETWEEN_MOUSEMOVE":
            self._drag(context, event)
            return {"RUNNING_MODAL"}
        elif self._trail and event.type == "MOUSEMOVE":
            self._drag(context, event)
        elif self._trail and event.type in ("LEFTMOUSE", "WINDOW_DEACTIVATE"):
            if sketch.is_freehand:
                return self._finish(context, self._closes(context, event))
            self._trail = []
        elif event.type == "LEFTMOUSE" and event.value in ("PRESS", "DOUBLE_CLICK"):
            if (is_loop := self._closes(context, event)) or self._ends(context, event):
                return self._finish(context, is_loop)
            if (point := self._next_point(context, event)) is not None:
                sketch.points.append(point)
        elif event.type != "MOUSEMOVE":
            return {"RUNNING_MODAL"}
        is_loop = self._closes(context, event)
        further = None if is_loop or self._trail else self._next_point(context, event)
        sketch.outline(context.evaluated_depsgraph_get(), visible_ground(context), further, is_loop)
        context.area.tag_redraw()
        return {"RUNNING_MODAL"}

    def _drag(self, context: Any, event: Event) -> None:
        sketch, pixel = self._sketch, _pixel(event)
        if not sketch.is_freehand and _apart(context, pixel, self._trail[0]) > _DRAG:
            sketch.is_freehand = True
            context.workspace.status_text_set(_FREEHAND_HINT)
        if sketch.is_freehand and (point := self._pointed(context, event)) is not None:
            sketch.points.append(point)
            self._trail.append(pixel)

    def _pointed(self, context: Context, event: Event) -> Array | None:
        """The ground under the pointer, in glade space."""
        depsgraph = context.evaluated_depsgraph_get()
        hit = under_pointer(context, depsgraph, visible_ground(context), _pixel(event))
        return transformed(np.linalg.pinv(self._sketch.matrix), hit.point) if hit else None

    def _next_point(self, context: Context, event: Event) -> Array | None:
        return None if self._is_on(context, event, -1) else self._pointed(context, event)

    def _is_on(self, context: Context, event: Event, index: int) -> bool:
        place = transformed(self._sketch.matrix, self._sketch.points[index])
        return any(
            _apart(context, at, _pixel(event)) < _NEAR for at in on_screen(context, place[None])
        )

    def _closes(self, context: Context, event: Event) -> bool:
        has_left = any(_apart(context, at, self._trail[0]) > 3 * _NEAR for at in self._trail)
        is_ring = len(self._sketch.points) > 2 and (has_left or not self._trail)
        return is_ring and self._is_on(context, event, 0)

    def _ends(self, context: Context, event: Event) -> bool:
        """The second press of a double click is on the point that the first one added."""
        fewest = 3 if DRAWN_KINDS[self._sketch.kind].closed else 2
        return len(self._sketch.points) >= fewest and self._is_on(context, event, -1)

    def _finish(self, context: Context, is_loop: bool) -> Status:
        sketch = self._sketch
        if len(sketch.points) < 2:
            name = sketch.kind.replace("_", " ")
            raise InputError(f"A {name} needs more points. Drag, or click several times.")
        spline = sketch.spline(is_loop, self._tolerance(context))
        if sketch.kind in ROUTE_KINDS:
            rebuilds.catch_up(scene := scene_of(context))
            route = routes.free_route(scene, sketch.kind.removesuffix("_route"))
            work = routes.add_route.in_steps(
                scene, routes.route_over(scene, route, spline, sketch.settings)
            )
            return carry_out(self, context, selecting(context, work))
        return self._add(context, {"points": [*map(list, spline.points)], "closed": spline.closed})

    def _tolerance(self, context: Context) -> float:
        if not self._sketch.is_freehand:
            return 0.0
        metres = np.linalg.norm(np.diff(self._sketch.points, axis=0), axis=1).sum()
        pixels = sum(map(_apart, [context] * len(self._trail), self._trail, self._trail[1:]))
        return float(np.clip(_TOLERANCE * metres / pixels, *_TOLERANCES))

    def _add(self, context: Context, shape: dict[str, object]) -> Status:
        kind, settings = self._sketch.kind, asdict(self._sketch.settings)
        feature = checked_feature(f"The new {kind}", {"kind": kind, **settings, **shape})
        return carry_out(self, context, add_and_select(context, feature))


def _pixel(event: Event) -> Array:
    return np.array([event.mouse_region_x, event.mouse_region_y])


def _apart(context: Context, first: Array, second: Array) -> float:
    """The distance between two pixels, at an interface scale of one."""
    return float(np.hypot(*(first - second))) / context.preferences.system.ui_scale
