"""The Layers panel: the pictures that add a layer, the list, and the active layer's settings."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import bpy
from bpy.types import Context, Scene, UILayout

from ...node_groups.group import title
from ..blender.typed import present, scene_of
from ..errors import InputError
from ..recipe import settings_of
from ..recipe.biomes import biome_key
from ..systems.layers.rule_keys import RULE_KEYS
from ..systems.layers.settings import Layer
from . import icons, rebuilds, values
from .active_entries import active_layer
from .asset_choices import assets_by_group
from .fields import advanced_part, draw_field, labelled
from .layer_objects import copy_counts
from .messages import draw_paragraph
from .panels import SubPanel
from .roots import glade_properties
from .rule_rows import draw_rules
from .tool_panels import is_holding
from .tools import BrushTool, PickTool

_IN_A_ROW = 5
# The settings that have a place of their own.
_APART = {"name", "asset", "hidden", "solo", "picked"}.union(*RULE_KEYS.values())


class GLADE_MT_mix_in(bpy.types.Menu):
    bl_label = "Mix In"
    bl_description = "Scatter one more asset in this layer"

    def draw(self, context: Any) -> None:
        row = present(self.layout).row()
        for group, names in assets_by_group().items():
            column = row.column()
            column.label(text=title(group))
            for name, label in names.items():
                icon = icons.asset_picture(name)
                button = column.operator(
                    "glade.mix_in", text=label, translate=False, icon_value=icon
                )
                button.asset = name


class GLADE_PT_layers(SubPanel):
    bl_label = "Layers"
    bl_description = "Scatter rocks, plants and your own species over the land, by rules"
    bl_options = set()
    page = "plants"

    def draw(self, context: Any) -> None:
        layout, scene = present(self.layout), scene_of(context)
        _draw_adding(layout, scene)
        try:
            layers, active = values.read_layers(scene), active_layer(scene)
        except InputError as error:
            draw_paragraph(layout, context, str(error), "ERROR")
            return
        if (refusal := rebuilds.refusal(scene)) not in ("", rebuilds.STOPPED):
            draw_paragraph(layout.box(), context, refusal, "ERROR")
        if active:
            _draw_list(layout, scene, layers, active)
            _draw_tools(layout, context, active)
            _draw_settings(layout, context, active)


def _draw_adding(layout: UILayout, scene: Scene) -> None:
    column = layout.column(align=True)
    column.label(text="Add Layer", icon="ADD")
    groups, adding = [*assets_by_group()], glade_properties(scene).new_layer
    in_a_row = len(groups) if len(groups) <= _IN_A_ROW else (len(groups) + 1) // 2
    for first in range(0, len(groups), in_a_row):
        pictures, captions = column.row(align=True), column.row(align=True)
        captions.scale_y = 0.8
        for group in groups[first : first + in_a_row]:
            pictures.template_icon_view(adding, group, show_labels=True, scale=2.3, scale_popup=5)
            caption = captions  # In a full row, each takes just the width that it needs.
            if in_a_row < _IN_A_ROW:
                caption = captions.split().row()
                caption.alignment = "CENTER"
            caption.label(text=title(group))
    layout.separator(factor=0.5)


def _draw_list(layout: UILayout, scene: Scene, layers: Sequence[Layer], active: Layer) -> None:
    """The artist's layers, and then each biome's, which are folded away."""
    counts, by_biome = copy_counts(scene), defaultdict[str, list[Layer]](list)
    for layer in layers:
        by_biome[biome_key(layer.biome)].append(layer)
    has_solo = any(layer.solo for layer in layers)
    for biome, members in sorted(by_biome.items()):
        body: Any = layout
        if biome:
            header, body = layout.panel(f"glade_biome_{biome}", default_closed=True)
            header.label(text=title(biome), translate=False)
            total = sum(counts[layer.id] for layer in members)
            _aside(header, f"{_short(total)} in {len(members)} layer" + "s" * (len(members) > 1))
            if not body and active in members:
                body, members = layout, [active]
        if body:
            column = body.column(align=True)
            for layer in members:
                _draw_row(column, layer, layer == active, counts, has_solo)


def _draw_row(
    layout: UILayout, layer: Layer, is_active: bool, counts: Counter[int], has_solo: bool
) -> None:
    row = layout.row(align=True)
    row.template_icon(icons.layer_picture(layer), scale=1.5)
    row = row.row(align=True)
    row.scale_y = 1.5
    texts = row.split(factor=0.7, align=True)
    texts.active = not layer.hidden and (layer.solo or not has_solo)
    for text in (layer.name, "–" if layer.hidden else _short(counts[layer.id])):
        texts.operator(
            "glade.choose_layer", text=text, translate=False, depress=is_active
        ).name = layer.name
    solo = "SOLO_ON" if layer.solo else "SOLO_OFF"
    row.operator("glade.solo_layer", text="", icon=solo, depress=layer.solo).name = layer.name
    eye = "HIDE_ON" if layer.hidden else "HIDE_OFF"
    row.operator("glade.hide_layer", text="", icon=eye).name = layer.name


def _draw_tools(layout: UILayout, context: Context, active: Layer) -> None:
    row = layout.row(align=True)
    row.prop(glade_properties(scene_of(context)).active_layer, "name", text="")
    row.operator("glade.move_layer", text="", icon="TRIA_UP").direction = "UP"
    row.operator("glade.move_layer", text="", icon="TRIA_DOWN").direction = "DOWN"
    row.operator("glade.duplicate_layer", text="", icon="DUPLICATE")
    row.operator("glade.remove_layer", text="", icon="TRASH")

    row = layout.row(align=True)
    row.scale_y, row.enabled = 1.3, context.mode == "OBJECT"
    is_painted = glade_properties(scene_of(context)).brush.layer_name == active.name
    is_painting = is_painted and is_holding(context, BrushTool)
    paint = "glade.hold_tool" if is_painting else "glade.paint_layer"
    row.operator(paint, text="Paint", icon="BRUSH_DATA", depress=is_painting)
    is_picking = is_holding(context, PickTool)
    button = row.operator("glade.hold_tool", text="Pick", icon="EYEDROPPER", depress=is_picking)
    button.picks = not is_picking
    row.prop(context.window_manager, "glade_heat_map", toggle=True)


def _draw_settings(layout: UILayout, context: Context, active: Layer) -> None:
    group, column = glade_properties(scene_of(context)).active_layer, layout.column()
    row = labelled(column, "Asset").row(align=True)
    row.prop(group, "asset", text="")
    row.menu("GLADE_MT_mix_in", text="", icon="ADD")
    settings = {key: each for key, each in settings_of(Layer).items() if key not in _APART}
    folded = [key for key, each in settings.items() if each.advanced or key == "biome"]
    for key in (key for key in settings if key not in folded):
        draw_field(column, (group, key), settings[key])
    draw_rules(layout, context, active)
    if body := advanced_part(layout, "Layer"):
        column = body.column()
        for key in folded:
            draw_field(column, (group, key), settings[key])
        if active.picked:
            count = len(active.picked.split())
            column.operator("glade.restore_picked", text=f"Bring Back {count:,} Picked")


def _aside(layout: UILayout, text: str) -> None:
    aside = layout.row()
    aside.active, aside.alignment = False, "RIGHT"
    aside.label(text=text)


def _short(count: int) -> str:
    """A count in at most five characters."""
    if count < 10_000:
        return f"{count:,}"
    return f"{count / 1000:.0f}k" if count < 999_500 else f"{count / 1e6:.1f}M"
