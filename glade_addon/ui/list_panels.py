"""The Features and Layers panels, drawn from the declarations of their entries."""

from typing import Any

import bpy

from ...node_groups.group import title
from ..blender.typed import present
from ..errors import InputError
from ..rebuild import tags
from ..rebuild.handles import is_handle, read_handle
from ..recipe import FEATURE_KINDS, SETTINGS, Setting, settings_of
from ..recipe.entries import layer_class
from ..systems.features.notices import notices
from . import values
from .active_entries import active_handle, active_layer, asset_labels, is_listed
from .messages import draw_paragraph
from .panels import SubPanel
from .roots import remembered, root_of
from .section_panels import draw_field, draw_setting

_MOST_ROWS = 6


def _listed(scene: bpy.types.Scene) -> list[bpy.types.Object]:
    return [obj for obj in scene.objects if is_listed(obj)]


def _icon(kind: str) -> str:
    form = FEATURE_KINDS[kind].form if kind in FEATURE_KINDS else "course"
    return {"course": "CURVE_BEZCURVE", "outline": "CURVE_BEZCIRCLE", "spot": "HOME"}[form]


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
        layout.prop(item, "name", text="", emboss=False, icon=_icon(item.get(tags.ROLE)))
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
    bl_description = "Paths, ponds and whatever else you draw on the land"

    def draw(self, context: Any) -> None:
        layout, scene = self.layout, context.scene
        assert layout
        buttons = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        for kind in FEATURE_KINDS:
            buttons.operator("glade.add_feature", text=title(kind), icon="ADD").kind = kind
        if not (count := len(remembered(scene, _listed))):
            draw_paragraph(layout, context, "Each is added at the 3D cursor.", "INFO")
            return
        listed = scene, "objects", scene.glade, "feature_index"
        layout.template_list("GLADE_UL_features", "", *listed, rows=min(count, _MOST_ROWS))
        if not (handle := active_handle(scene)):
            draw_paragraph(layout, context, "Select one to see its settings.", "INFO")
        elif is_handle(handle):
            _draw_feature(layout, context, handle)
        else:
            _draw_composed(layout, context, handle)


def _draw_feature(layout: Any, context: Any, handle: bpy.types.Object) -> None:
    kind = handle.get(tags.ROLE, "")
    try:
        if read_handle(present(root_of(context.scene)), handle).is_empty:
            draw_paragraph(layout, context, _why_empty(handle, kind), "ERROR")
    except InputError as error:
        draw_paragraph(layout, context, str(error), "ERROR")
    for number, notice in remembered(context.scene, notices):
        if number == handle.get(tags.FEATURE):
            draw_paragraph(layout, context, notice, "ERROR")
    if kind in FEATURE_KINDS:
        group = getattr(context.scene.glade.active_feature, kind)
        _draw_entry(layout, group, FEATURE_KINDS[kind].settings)
    layout.operator("glade.remove_feature", text="Remove", icon="TRASH")


def _why_empty(handle: bpy.types.Object, kind: str) -> str:
    if handle.type != "CURVE":
        return "It makes nothing, because it is no longer a curve."
    needed = "three points, not in a line" if FEATURE_KINDS[kind].closed else "two points"
    return f"It makes nothing until its curve has {needed}."


def _draw_composed(layout: Any, context: Any, handle: bpy.types.Object) -> None:
    kind = FEATURE_KINDS.get(handle.get(tags.ROLE, ""))
    keys = [key for key in kind.composed_by if key in SETTINGS] if kind else []
    panels = " and ".join(dict.fromkeys(title(key.partition(".")[0]) for key in keys))
    text = "The seed placed this one" + f", and it follows these settings of {panels}" * bool(keys)
    draw_paragraph(layout, context, f"{text}. A duplicate has settings of its own.", "INFO")
    column = layout.column()
    for key in keys:
        draw_setting(column, context.scene, key)


class GLADE_MT_add_layer(bpy.types.Menu):
    bl_label = "Add Layer"
    bl_description = "Scatter copies of an asset over the land, by rules"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for name, text in asset_labels().items():
            layout.operator("glade.add_layer", text=text, translate=False).asset = name


class GLADE_PT_layers(SubPanel):
    bl_label = "Layers"
    bl_description = "Scatter rocks, plants and your own species over the land, by rules"

    def draw(self, context: Any) -> None:
        layout, scene = self.layout, context.scene
        assert layout
        layout.menu("GLADE_MT_add_layer", icon="ADD")
        try:
            layers, active = values.read_layers(scene), active_layer(scene)
        except InputError as error:
            draw_paragraph(layout, context, str(error), "ERROR")
            return
        if not layers:
            return
        column = layout.column(align=True)
        for layer in layers:
            row, name = column.row(align=True), layer.name
            is_active = layer == active
            button = row.operator(
                "glade.choose_layer", text=name, translate=False, depress=is_active
            )
            button.name = row.operator("glade.remove_layer", text="", icon="X").name = name
        _draw_entry(layout, scene.glade.active_layer, layer_class())


def _draw_entry(layout: Any, group: Any, declared: type) -> None:
    settings = settings_of(declared)
    _draw_rows(layout, group, {key: each for key, each in settings.items() if not each.advanced})
    if advanced := {key: each for key, each in settings.items() if each.advanced}:
        header, body = layout.panel(f"glade_{declared.__name__}_advanced", default_closed=True)
        header.label(text="Advanced")
        if body:
            _draw_rows(body, group, advanced)


def _draw_rows(layout: Any, group: Any, settings: dict[str, Setting]) -> None:
    column = layout.column()
    for key, declared in settings.items():
        draw_field(column, (group, key), declared)
