"""The panels of the artist's tools. All but the last work with no glade in the scene."""

from typing import Any

import bpy
from bpy.types import Context, Object, UILayout

from ..authoring.painting.masking import modes_for
from ..blender.typed import present, scene_of, view_layer_of
from ..rebuild.user_presets import preset_folder
from ..recipe import settings_of
from . import tool_settings
from .fields import labelled
from .panels import SubPanel, ToolPanel
from .roots import glade_properties
from .section_panels import draw_panel_settings
from .tools import BrushTool, DrawTool, PickTool, PlantTool, draw_size


def is_holding(context: Context, tool: type[DrawTool | BrushTool | PlantTool | PickTool]) -> bool:
    active = context.workspace.tools.from_space_view3d_mode("OBJECT")
    return active is not None and active.idname == tool.bl_idname


def draw_tool_button(
    layout: UILayout,
    context: Context,
    tool: type[DrawTool | BrushTool | PlantTool],
    text: str,
    icon: Any,
) -> None:
    row = layout.row()
    row.scale_y, row.enabled = 1.4, context.mode == "OBJECT"
    is_held = is_holding(context, tool)
    button = row.operator("wm.tool_set_by_id", text=text, icon=icon, depress=is_held)
    button.name = "builtin.select_box" if is_held else tool.bl_idname


class GLADE_PT_paint(ToolPanel):
    bl_label = "Paint"
    bl_description = "Paint grass, flowers, layers, biomes and the ground, and sculpt the land"
    page = "plants"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        brush = glade_properties(scene_of(context)).brush
        draw_tool_button(layout, context, BrushTool, "Brush", "BRUSH_DATA")
        _buttons(layout).prop(brush, "target", expand=True)
        sculpts, is_named = brush.target == "terrain", bool(brush.layer_name)
        if is_named:
            layout.prop(brush, "subject", text="")
            modes = _buttons(layout)
            for mode in modes_for(brush.target):
                if mode != "width":
                    modes.prop_enum(
                        brush, "mode", mode, text=mode.replace("height", "size").title()
                    )
        else:
            _buttons(layout).prop(brush, "sculpt" if sculpts else "mode", expand=True)
        column = layout.column()
        draw_size(column, brush)
        if not (sculpts or is_named):
            if brush.mode == "colour":
                labelled(column, "Brush Colour").prop(brush, "colour", text="")
            column.prop(brush, "density" if brush.layer == "grass" else "flower_density")
            column.prop(brush, "slope", text="Slope Limit (°)")
        column.prop(brush, "falloff", slider=True)
        column.prop(brush, "spacing")
        if not sculpts:
            _draw_fill(layout, view_layer_of(context).objects.active)
        if is_named:
            layout.operator("glade.remove_paint", icon="TRASH")


def _buttons(layout: UILayout) -> UILayout:
    return layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True)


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
    bl_description = "Show less in the viewport, to keep it fast. Renders and exports show all"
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
