"""The active layer's rules: a box for each that is in use, and the menu that adds one."""

from typing import Any

import bpy
from bpy.types import Context, UILayout

from ..blender.typed import present, scene_of
from ..recipe import settings_of
from ..systems.layers.rule_keys import RULE_KEYS, STARTS, rules_in_use
from ..systems.layers.settings import Layer
from .active_entries import active_layer
from .fields import draw_field, label_of
from .roots import glade_properties
from .rule_choices import drawn_rules, names_for


class GLADE_MT_add_rule(bpy.types.Menu):
    bl_label = "Add Rule"
    bl_description = "Limit where the layer grows. A copy must meet all the rules"

    def draw(self, context: Any) -> None:
        layout, scene = present(self.layout), scene_of(context)
        if not (layer := active_layer(scene)):
            return
        for rule in (rule for rule in STARTS if rule not in _shown(layer)):
            row = layout.row()
            row.enabled = STARTS[rule] != "" or bool(names_for(scene, layer, rule))
            row.operator("glade.add_rule", text=settings_of(Layer)[rule].label).rule = rule


def draw_rules(layout: UILayout, context: Context, layer: Layer) -> None:
    group, column = glade_properties(scene_of(context)).active_layer, layout.column(align=True)
    for rule in _shown(layer):
        drawn_rules.add((layer.id, rule))
        _draw_rule(column.box().column(align=True), group, rule)
    column.menu("GLADE_MT_add_rule", icon="FILTER")


def _shown(layer: Layer) -> list[str]:
    used = rules_in_use(layer)
    return [rule for rule in STARTS if rule in used or (layer.id, rule) in drawn_rules]


def _draw_rule(layout: UILayout, group: Any, rule: str) -> None:
    settings = {key: settings_of(Layer)[key] for key in RULE_KEYS[rule]}
    edge, invert = f"{rule}_edge", f"{rule}_invert"
    header = layout.row(align=True)
    header.label(text=label_of(settings[rule]))
    header.prop(group, invert, text="", icon="ARROW_LEFTRIGHT")
    header.operator("glade.remove_rule", text="", icon="X", emboss=False).rule = rule
    if settings[rule].kind == "text":
        layout.prop(group, rule, text="")
    for key, declared in settings.items():
        if declared.kind == "range":
            row = layout.split(factor=0.64, align=True)
            row.row(align=True).prop(group, key, text="")
            row.prop(group, edge, text="±")
        elif key not in (rule, edge, invert):
            draw_field(layout, (group, key), declared)
