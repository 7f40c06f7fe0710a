"""The Layers panel, drawn from the declaration of a layer."""

from typing import Any

import bpy

from ..blender.typed import present, scene_of
from ..errors import InputError
from ..recipe.entries import layer_class
from . import values
from .active_entries import active_layer, asset_labels
from .fields import draw_entry
from .messages import draw_paragraph
from .panels import SubPanel
from .roots import glade_properties


class GLADE_MT_add_layer(bpy.types.Menu):
    bl_label = "Add Layer"
    bl_description = "Scatter copies of an asset over the land, by rules"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        for name, text in asset_labels().items():
            layout.operator("glade.add_layer", text=text, translate=False).asset = name


class GLADE_PT_layers(SubPanel):
    bl_label = "Layers"
    bl_description = "Scatter rocks, plants and your own species over the land, by rules"
    page = "plants"

    def draw(self, context: Any) -> None:
        layout, scene = self.layout, scene_of(context)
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
        draw_entry(layout, glade_properties(scene).active_layer, layer_class(), "Layer")
