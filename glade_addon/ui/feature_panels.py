"""The Draw and Features panels, drawn from the declarations of the kinds of feature."""

from typing import Any

import bpy
from bpy.types import Object

from ...node_groups.group import title
from ..blender.typed import present
from ..errors import InputError
from ..place.crossings import AUTO, chosen_styles
from ..rebuild import tags
from ..rebuild.handles import is_handle, read_handle, read_settings
from ..recipe import FEATURE_KINDS, SETTINGS
from ..systems.features.notes import noted_crossings
from ..systems.features.notices import notices
from .active_entries import active_handle, is_listed
from .fields import draw_entry, draw_picker, labelled
from .icons import plain_icon
from .messages import draw_paragraph
from .operators.features import is_plain_curve
from .panels import SubPanel
from .roots import cached_search, root_of
from .section_panels import draw_setting
from .tool_panels import draw_tool_button
from .tool_settings import DRAWN_KINDS
from .tools import DrawTool

_MOST_ROWS = 6


def _listed(scene: bpy.types.Scene) -> list[Object]:
    return [obj for obj in scene.objects if is_listed(obj)]


class GLADE_PT_draw(SubPanel):
    bl_label = "New Feature"
    bl_description = "Draw streams, paths, cliffs and fences on the land, and place buildings"
    bl_options = set()
    page = "place"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings, active = context.scene.glade, context.active_object
        column = draw_picker(layout, settings, "drawing")
        draw_tool_button(column, context, DrawTool, "Draw", "GREASEPENCIL")
        row = column.row(align=True)
        row.popover("GLADE_PT_next_feature")
        if settings.drawing in FEATURE_KINDS:
            row.operator("glade.add_feature", text="", icon="CURSOR").kind = settings.drawing
        if settings.drawing == "area":
            labelled(layout, "Its Biome").prop(settings, "next_biome", text="")
        if active and is_plain_curve(active):
            layout.operator_menu_enum("glade.make_feature", "kind", icon="CURVE_DATA")


class GLADE_PT_next_feature(bpy.types.Panel):
    bl_label = "Options"
    bl_description = "The settings of the next feature that you draw"
    bl_space_type, bl_region_type = "VIEW_3D", "HEADER"
    bl_ui_units_x = 12

    def draw(self, context: Any) -> None:
        layout, settings = present(self.layout), context.scene.glade
        kind = settings.drawing
        layout.label(text=f"The next {title(kind).lower()}")
        draw_entry(layout, getattr(settings.next_feature, kind), DRAWN_KINDS[kind].settings)


class GLADE_UL_features(bpy.types.UIList):
    def draw_item(
        self,
        context: Any,
        layout: Any,
        data: Any,
        item: Any,
        icon: Any,
        active_data: Any,
        active_property: Any,
        index: Any = 0,
        flt_flag: Any = 0,
    ) -> None:
        layout.prop(item, "name", text="", emboss=False, icon=plain_icon(item.get(tags.ROLE)))
        if not is_handle(item):
            aside = layout.row()
            aside.active, aside.alignment = False, "RIGHT"
            aside.label(text="From the seed")

    def filter_items(self, context: Any, data: Any, property: Any) -> Any:
        objects, wanted = getattr(data, property), self.filter_name.lower()
        shown = (is_listed(obj) and wanted in obj.name.lower() for obj in objects)
        order = bpy.types.UI_UL_list.sort_items_by_name(objects)
        return [self.bitflag_filter_item * is_shown for is_shown in shown], order


class GLADE_PT_features(SubPanel):
    bl_label = "Features"
    bl_description = "All that is drawn on the land, and the settings of the selected one"
    bl_options = set()
    page = "place"

    def draw(self, context: Any) -> None:
        layout, scene = present(self.layout), context.scene
        if not (count := len(cached_search(scene, _listed))):
            draw_paragraph(layout, context, "Press Draw, and drag over the ground.", "INFO")
            return
        listed = scene, "objects", scene.glade, "feature_index"
        layout.template_list("GLADE_UL_features", "", *listed, rows=min(count, _MOST_ROWS))
        if not (handle := active_handle(scene)):
            draw_paragraph(layout, context, "Click one to see its settings.", "INFO")
            return
        (_draw_feature if is_handle(handle) else _draw_composed)(layout, context, handle)
        _draw_crossings(layout, context, handle)
        if is_handle(handle):
            row = layout.row(align=True)
            if tags.LENT in handle:
                row.operator("glade.release_curve", icon="LOOP_BACK")
            else:
                row.operator("glade.remove_feature", icon="TRASH")


def _draw_feature(layout: Any, context: Any, handle: Object) -> None:
    kind = handle.get(tags.ROLE, "")
    try:
        if read_handle(present(root_of(context.scene)), handle).is_empty:
            draw_paragraph(layout, context, _why_empty(handle, kind), "ERROR")
    except InputError as error:
        draw_paragraph(layout, context, str(error), "ERROR")
    for number, notice in notices(context.scene):
        if number == handle.get(tags.FEATURE):
            draw_paragraph(layout, context, notice, "ERROR")
    if kind == "area":
        draw_picker(layout, context.scene.glade, "area_biome")
    elif kind in FEATURE_KINDS:
        group = getattr(context.scene.glade.active_feature, kind)
        draw_entry(layout, group, FEATURE_KINDS[kind].settings, "Feature")


def _why_empty(handle: Object, kind: str) -> str:
    if handle.type != "CURVE":
        return "It makes nothing, because it is no longer a curve."
    needed = "three points, not in a line" if FEATURE_KINDS[kind].closed else "two points"
    return f"It makes nothing until its curve has {needed}."


def _draw_composed(layout: Any, context: Any, handle: Object) -> None:
    kind = FEATURE_KINDS.get(handle.get(tags.ROLE, ""))
    keys = [key for key in kind.composed_by if key in SETTINGS] if kind else []
    panels = " and ".join(dict.fromkeys(title(key.partition(".")[0]) for key in keys))
    text = "The seed placed this one" + f", and it follows these settings of {panels}" * bool(keys)
    draw_paragraph(layout, context, f"{text}. A duplicate has settings of its own.", "INFO")
    column = layout.column()
    for key in keys:
        draw_setting(column, context.scene, key)


def _draw_crossings(layout: Any, context: Any, handle: Object) -> None:
    """A menu of styles for each crossing, or for the clicked one alone."""
    names = noted_crossings(present(root_of(context.scene)), handle)
    try:
        styles = chosen_styles(getattr(read_settings(handle)[1], "styles", ""))
    except InputError:
        return
    if not names:
        return
    others = {str(obj[tags.FEATURE]): obj.name for obj in cached_search(context.scene, _listed)}
    clicked, column = context.active_object.get(tags.CROSSING), layout.box().column()
    for name in [clicked] if clicked in names else names:
        rule, _, place = name.partition(" ")
        other, _, number = place.partition(".")
        text = title(rule) + f" {number}" * (number != "1")
        if other not in ("0", str(handle[tags.FEATURE])) and other in others:
            text += f" at {others[other]}"
        row = column.split(factor=0.58, align=True)
        row.label(text=text, translate=False)
        style = title(styles.get(name, AUTO))
        row.operator("glade.style_crossing", text=style, icon="DOWNARROW_HLT").name = name
