"""The panels of the artist's tools. All but the last work with no glade in the scene."""

from typing import Any

import bpy
from bpy.types import Context, Object, UILayout

from ..blender.typed import present, scene_of, view_layer_of
from ..rebuild.user_presets import preset_folder
from ..recipe import settings_of
from . import tool_settings
from .fields import labelled
from .panels import SubPanel, ToolPanel
from .roots import glade_properties
from .section_panels import draw_panel_settings
from .tools import BrushTool, DrawTool, PlantTool, draw_size


def draw_tool_button(
    layout: UILayout,
    context: Context,
    tool: type[DrawTool | BrushTool | PlantTool],
    text: str,
    icon: Any,
) -> None:
    active = context.workspace.tools.from_space_view3d_mode("OBJECT")
    row = layout.row()
    row.scale_y, row.enabled = 1.4, context.mode == "OBJECT"
    is_held = active is not None and active.idname == tool.bl_idname
    button = row.operator("wm.tool_set_by_id", text=text, icon=icon, depress=is_held)
    button.name = "builtin.select_box" if is_held else tool.bl_idname


class GLADE_PT_paint(ToolPanel):
    bl_label = "Paint"
    bl_description = "Paint grass and flowers on any mesh, and sculpt the ground"
    page = "plants"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        brush = glade_properties(scene_of(context)).brush
        draw_tool_button(layout, context, BrushTool, "Brush", "BRUSH_DATA")
        layout.row().prop(brush, "layer", expand=True)
        sculpts = brush.layer == "terrain"
        modes = layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
        modes.prop(brush, "sculpt" if sculpts else "mode", expand=True)
        column = layout.column()
        draw_size(column, brush)
        if not sculpts and brush.mode == "colour":
            labelled(column, "Brush Colour").prop(brush, "colour", text="")
        if not sculpts:
            column.prop(brush, "density" if brush.layer == "grass" else "flower_density")
            column.prop(brush, "slope", text="Slope Limit (°)")
        column.prop(brush, "falloff", slider=True)
        column.prop(brush, "spacing")
        if not sculpts:
            _draw_fill(layout, view_layer_of(context).objects.active)


def _draw_fill(layout: UILayout, active: Object | None) -> None:
    groups = active.vertex_groups if active and active.type == "MESH" else None
    for group in ("", *([groups.active.name] if groups and groups.active else ())):
        if group:
            layout.label(text=group, icon="GROUP_VERTEX", translate=False)
        row = layout.row(align=True)
        row.operator("glade.fill", text="Fill Group" if group else "Fill").vertex_group = group
        row.operator("glade.clear", text="Clear Group" if group else "Clear").vertex_group = group


class GLADE_PT_plant(ToolPanel):
    bl_label = "Plant"
    bl_description = "Design a tree or a flower, and plant it with a click"
    page = "plants"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        settings = glade_properties(scene_of(context))
        draw_tool_button(layout, context, PlantTool, "Plant by Click", "RESTRICT_SELECT_OFF")
        row = labelled(layout, "Design").row(align=True)
        row.prop(settings, "planting", text="")
        if (kind := settings.planting) in tool_settings.TOOLS:
            row.popover(f"GLADE_PT_{kind}_presets", text="", icon="PRESET")
            column = layout.column()
            for name, declared in settings_of(tool_settings.TOOLS[kind]).items():
                is_wide = declared.kind in ("choice", "swatch")
                field = labelled(column, declared.label) if is_wide else column
                field.prop(getattr(settings, kind), name, text="" if is_wide else declared.label)
            layout.operator("glade.apply_design").kind = kind
        layout.operator("glade.make_unique", icon="DUPLICATE")


class GLADE_PT_viewport(SubPanel):
    bl_label = "Viewport"
    bl_description = "Keep a heavy scene light. Renders and exports always use all of it"
    page = "output"

    def draw(self, context: Any) -> None:
        draw_panel_settings(present(self.layout), scene_of(context), "viewport")


class _PresetsPanel(bpy.types.Panel):
    bl_label = "My Presets"
    bl_space_type, bl_region_type = "VIEW_3D", "HEADER"
    bl_ui_units_x = 12
    kind: str

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        column = layout.column(align=True)
        for name in preset_folder(self.kind).names():
            row = column.row(align=True)
            load = row.operator("glade.load_preset", text=name, translate=False)
            rename = row.operator("glade.rename_preset", text="", icon="GREASEPENCIL")
            delete = row.operator("glade.delete_preset", text="", icon="TRASH")
            rename.new_name = name
            for button in (load, rename, delete):
                button.kind, button.name = self.kind, name
        if self.kind == "biome":
            layout.operator("glade.save_biome", icon="ADD")
        else:
            layout.operator("glade.save_preset", text="Save As…", icon="ADD").kind = self.kind


PRESET_PANELS = tuple(
    type(f"GLADE_PT_{kind}_presets", (_PresetsPanel,), {"kind": kind})
    for kind in ("scene", "tree", "flower", "biome")
)
