"""The brush: strokes by hand or from a script, and its size keys."""
# pyright: reportInvalidTypeForm=false

from contextlib import suppress
from typing import Any, ClassVar

import bpy
import numpy as np
from bpy import props
from bpy.types import Context, Event, Object, Operator, Scene

from ... import scene as glade
from ...authoring.painting import Painter
from ...authoring.painting.targets import closest, is_paintable, targets
from ...blender.typed import present, scene_of, view_layer_of
from ...errors import InputError
from ...recipe import settings_of
from ...recipe.brush import Brush
from ...systems.build import Build
from .. import rebuilds, tool_settings
from ..brush_subjects import chosen_subject
from ..pointing import under_pointer, visible_targets
from ..roots import root_of
from .base import Status, glade_on_trial, prepare_change, reporting

# Pixels between the points of a stroke at which the surface is looked up.
_STEP = 3


class GLADE_PG_stroke_point(bpy.types.PropertyGroup):
    location: props.FloatVectorProperty(description="In the world, on or near the surface")
    pressure: props.FloatProperty(default=1, min=0, max=1)


class GLADE_OT_paint_grass(Operator):
    bl_idname = "glade.paint_grass"
    bl_label = "Glade Brush Stroke"
    bl_description = "Draw one stroke with the settings of the Glade brush"
    bl_options = {"UNDO", "BLOCKING"}

    stroke: props.CollectionProperty(type=GLADE_PG_stroke_point, options={"SKIP_SAVE"})
    surface: props.StringProperty(
        description="The mesh to paint on. Without one, the nearest", options={"SKIP_SAVE"}
    )
    invert: props.BoolProperty(description="As with Ctrl held", options={"SKIP_SAVE"})

    # The stroke that is being drawn, and the scene to which it has added a glade, if any.
    painter: ClassVar[Painter | None] = None
    _furnished: ClassVar[Scene | None] = None

    @reporting
    def execute(self, context: Context) -> Status:
        if not self.stroke:
            raise InputError("The stroke has no points. Give each a name and a location.")
        prepare_change(context)
        named = view_layer_of(context).objects.get(self.surface)
        if self.surface and not (named and is_paintable(named)):
            raise InputError(f"There is no mesh {self.surface!r} to paint on.")
        meshes: list[Object] = [named] if named else targets(view_layer_of(context))
        if not closest(context.evaluated_depsgraph_get(), meshes, self.stroke[0].location):
            raise InputError("There is no visible mesh with faces to paint on.")
        given = np.array([(*point.location, point.pressure) for point in self.stroke])
        with glade_on_trial(context) as build:
            painter = _painter(build, self.invert)
            places = painter.between(given)
        for *place, pressure in places:
            if hit := closest(context.evaluated_depsgraph_get(), meshes, place):
                painter.move_to(hit, pressure, context.evaluated_depsgraph_get())
        return self._finish(context, painter)

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        if not context.region_data:
            raise InputError("Paint in a 3D view.")
        self._pixel = np.array([event.mouse_region_x, event.mouse_region_y])
        self._targets = visible_targets(context)
        depsgraph = context.evaluated_depsgraph_get()
        if not under_pointer(context, depsgraph, self._targets, self._pixel):
            return {"CANCELLED"}
        type(self)._furnished = None if root_of(scene_of(context)) else scene_of(context)
        with glade_on_trial(context) as build:
            type(self).painter = _painter(build, self.invert)
        self._draw_to(context, event)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Status:
        if not self.painter:
            return {"CANCELLED"}
        try:
            return self._follow(context, event, self.painter)
        except ReferenceError:  # A script has deleted something under the brush.
            self.drop()
            return {"FINISHED"}

    def cancel(self, context: Any) -> None:
        self.drop()

    @classmethod
    def drop(cls) -> None:
        cls.painter = cls._furnished = None

    @classmethod
    def take_back(cls) -> None:
        """Undo the stroke in hand, leaving no new data.

        Blender's undo would free such data, and keep the pointers to it.
        """
        painter, furnished = cls.painter, cls._furnished
        cls.drop()
        if painter:
            with suppress(ReferenceError):
                painter.stroke.cancel()
                if furnished:
                    glade.remove(furnished)

    def _follow(self, context: Context, event: Event, painter: Painter) -> Status:
        if event.type in ("ESC", "RIGHTMOUSE"):
            self.take_back()
            return {"CANCELLED"}
        is_released = event.type == "LEFTMOUSE" and event.value == "RELEASE"
        if event.type == "MOUSEMOVE":
            self._draw_to(context, event)
        elif is_released or event.type == "WINDOW_DEACTIVATE":
            self.drop()
            return self._finish(context, painter)
        return {"RUNNING_MODAL"}

    def _finish(self, context: Context, painter: Painter) -> Status:
        painter.stroke.finish()
        if context.area:
            context.area.tag_redraw()
        rebuilds.after_tool(scene_of(context))
        if painter.warning:
            self.report({"WARNING"}, painter.warning)
        return {"FINISHED"}

    def _draw_to(self, context: Context, event: Event) -> None:
        start, self._pixel = self._pixel, np.array([event.mouse_region_x, event.mouse_region_y])
        steps = int(np.hypot(*(self._pixel - start)) / _STEP) + 1
        # Fetched once for all of this move's dabs.
        depsgraph = context.evaluated_depsgraph_get()
        pixels = np.linspace(start, self._pixel, steps + 1)[1:]
        for hit in [under_pointer(context, depsgraph, self._targets, pixel) for pixel in pixels]:
            if hit and self.painter:
                self.painter.move_to(hit, event.pressure if event.is_tablet else 1, depsgraph)
        present(context.area).tag_redraw()


def _painter(build: Build, inverted: bool) -> Painter:
    brush, flower = (tool_settings.chosen(build.scene, tool) for tool in ("brush", "flower"))
    return Painter(build, brush, flower, chosen_subject(build.scene), inverted)


class GLADE_OT_adjust_brush(Operator):
    bl_idname = "glade.adjust_brush"
    bl_label = "Adjust Glade Brush"
    bl_description = "Move the pointer to change the brush's radius or strength"
    bl_options = {"INTERNAL", "BLOCKING"}

    what: props.EnumProperty(items=[(name, name.title(), "") for name in ("radius", "strength")])

    # Where the ring stays while the pointer moves to adjust it.
    held: ClassVar[tuple[int, int] | None] = None

    def invoke(self, context: Any, event: Any) -> Status:
        type(self).held = event.mouse_x, event.mouse_y
        self._start = event.mouse_x
        self._before = getattr(tool_settings.chosen(scene_of(context), "brush"), self.what)
        context.window_manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Status:
        moved = (event.mouse_x - self._start) / (200 * context.preferences.system.ui_scale)
        value = self._before * 3**moved if self.what == "radius" else self._before + moved / 2
        is_cancelled = event.type in ("ESC", "RIGHTMOUSE")
        limits = settings_of(Brush)[self.what].limits
        value = np.clip(self._before if is_cancelled else value, *limits)
        tool_settings.write(scene_of(context), "brush", self.what, round(float(value), 3))
        context.area.header_text_set(f"{self.what.title()}: {value:.2f}")
        context.area.tag_redraw()
        if is_cancelled or (event.type in ("LEFTMOUSE", "RET", "SPACE") and event.value == "PRESS"):
            self.cancel(context)
            return {"CANCELLED" if is_cancelled else "FINISHED"}
        return {"RUNNING_MODAL"}

    def cancel(self, context: Any) -> None:
        type(self).held = None
        if context.area:
            context.area.header_text_set(None)
