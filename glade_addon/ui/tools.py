"""The toolbar's tools: Draw, the brush, planting by a click, and Pick."""

from collections.abc import Sequence
from typing import Any

import bpy
from bpy.types import Context, PropertyGroup, Scene, UILayout, Window, WorkSpaceTool

from ..blender.typed import scene_of
from ..recipe import settings_of
from ..recipe.brush import Brush
from . import sketches, tool_settings
from .fields import draw_entry
from .land_edge import draw_land_edge
from .operators.brush import GLADE_OT_adjust_brush
from .pointing import draw_ring, visible_ground
from .roots import glade_properties, root_of
from .tool_settings import DRAWN_KINDS

_CLICK = {"type": "LEFTMOUSE", "value": "PRESS"}
_F_KEY = {"type": "F", "value": "PRESS"}


def _world_scale(scene: Scene) -> float:
    root = root_of(scene)
    return root.matrix_world.median_scale if root else 1.0


class DrawTool(bpy.types.WorkSpaceTool):
    bl_idname = "glade.draw"
    bl_label = "Glade Draw"
    bl_description = "Drag, or click point by point, to draw a path, a stream, a route or the like"
    bl_icon = "ops.curve.draw"
    bl_space_type, bl_context_mode, bl_cursor = "VIEW_3D", "OBJECT", "DOT"
    bl_keymap = (("glade.draw_feature", _CLICK, None),)

    @staticmethod
    def draw_settings(context: Context, layout: UILayout, _tool: WorkSpaceTool) -> None:
        settings = glade_properties(scene_of(context))
        kind, is_header = settings.drawing, context.region.type == "TOOL_HEADER"
        row = layout.row(align=True)
        row.template_icon_view(settings, "drawing", show_labels=True, scale=1 if is_header else 4)
        (row if is_header else layout).prop(settings, "drawing", text="")
        if not is_header:
            draw_entry(layout, getattr(settings.next_feature, kind), DRAWN_KINDS[kind].settings)
            return
        if "width" in settings_of(DRAWN_KINDS[kind].settings):
            layout.prop(getattr(settings.next_feature, kind), "width")
        layout.popover("GLADE_PT_next_feature")

    @staticmethod
    def draw_cursor(context: Context, _tool: WorkSpaceTool, pixel: Sequence[int]) -> None:
        scene = scene_of(context)
        kind = tool_settings.drawn_kind(scene)
        ring = Brush(radius=sketches.half_width(kind, tool_settings.chosen(scene, kind)), falloff=1)
        draw_ring(context, pixel, ring, _world_scale(scene), visible_ground(context))
        draw_land_edge(context)


class BrushTool(bpy.types.WorkSpaceTool):
    bl_idname = "glade.brush"
    bl_label = "Glade Brush"
    bl_description = "Paint grass, flowers, layers, biomes and the ground, or sculpt the land"
    bl_icon = "ops.curves.sculpt_add"
    bl_space_type, bl_context_mode, bl_cursor = "VIEW_3D", "OBJECT", "DOT"
    bl_keymap = (
        ("glade.paint_grass", _CLICK, None),
        ("glade.paint_grass", _CLICK | {"ctrl": True}, {"properties": [("invert", True)]}),
        ("glade.adjust_brush", _F_KEY, {"properties": [("what", "radius")]}),
        ("glade.adjust_brush", _F_KEY | {"shift": True}, {"properties": [("what", "strength")]}),
    )

    @staticmethod
    def draw_settings(context: Context, layout: UILayout, _tool: WorkSpaceTool) -> None:
        brush = glade_properties(scene_of(context)).brush
        layout.prop(brush, "target", text="")
        if brush.layer_name:
            layout.prop(brush, "subject", text="")
        layout.prop(brush, "sculpt" if brush.target == "terrain" else "mode", text="")
        draw_size(layout, brush)

    @staticmethod
    def draw_cursor(context: Context, _tool: WorkSpaceTool, pixel: Sequence[int]) -> None:
        brush = tool_settings.chosen(scene_of(context), "brush")
        draw_ring(
            context, GLADE_OT_adjust_brush.held or pixel, brush, _world_scale(scene_of(context))
        )


class PlantTool(bpy.types.WorkSpaceTool):
    bl_idname = "glade.plant"
    bl_label = "Glade Plant"
    bl_description = "Click to plant a tree, a bush or a flower of the chosen design"
    bl_icon = "ops.mesh.primitive_cone_add_gizmo"
    bl_space_type, bl_context_mode, bl_cursor = "VIEW_3D", "OBJECT", "DOT"
    bl_keymap = (("glade.plant", _CLICK, None),)

    @staticmethod
    def draw_settings(context: Context, layout: UILayout, _tool: WorkSpaceTool) -> None:
        layout.prop(glade_properties(scene_of(context)), "planting", text="")

    @staticmethod
    def draw_cursor(context: Context, _tool: WorkSpaceTool, pixel: Sequence[int]) -> None:
        ring = Brush(radius=0.4, falloff=1.0)
        draw_ring(context, pixel, ring, _world_scale(scene_of(context)))


class PickTool(bpy.types.WorkSpaceTool):
    bl_idname = "glade.pick"
    bl_label = "Glade Pick"
    bl_description = "Click a layer's copy to make it an object of your own. Ctrl deletes it"
    bl_icon = "ops.paint.eyedropper_add"
    bl_space_type, bl_context_mode, bl_cursor = "VIEW_3D", "OBJECT", "EYEDROPPER"
    bl_keymap = (
        ("glade.pick", _CLICK, None),
        ("glade.pick", _CLICK | {"ctrl": True}, {"properties": [("delete", True)]}),
    )


def draw_size(layout: UILayout, brush: PropertyGroup) -> None:
    for name in ("radius", "strength"):
        row = layout.row(align=True)
        row.prop(brush, name, slider=name == "strength")
        row.prop(brush, f"pressure_{name}", text="", icon="STYLUS_PRESSURE")


def attach() -> None:
    if not bpy.app.background:
        sketches.attach()
        bpy.utils.register_tool(DrawTool, separator=True)
        bpy.utils.register_tool(BrushTool, after={DrawTool.bl_idname})
        bpy.utils.register_tool(PlantTool, after={BrushTool.bl_idname})
        bpy.utils.register_tool(PickTool, after={PlantTool.bl_idname})


def detach() -> None:
    if bpy.app.background:
        return
    manager = bpy.context.window_manager
    for window in manager.windows:
        _put_down(window)
    sketches.detach()
    for tool in (PickTool, PlantTool, BrushTool, DrawTool):
        bpy.utils.unregister_tool(tool)


def _put_down(window: Window) -> None:
    """Put down Glade's tool in a window, or Blender would go on drawing its ring afterwards."""
    tool = window.workspace.tools.from_space_view3d_mode("OBJECT")
    view = next((area for area in window.screen.areas if area.type == "VIEW_3D"), None)
    if view and tool and tool.idname.startswith("glade.") and bpy.context.mode == "OBJECT":
        context: Any = bpy.context
        with context.temp_override(window=window, area=view):
            bpy.ops.wm.tool_set_by_id(name="builtin.select_box")
