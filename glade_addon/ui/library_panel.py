"""The Asset Browser panel."""

from typing import Any

from ..asset_library import folder
from ..blender.typed import present, scene_of
from . import library_upkeep
from .arrivals import from_library
from .messages import draw_paragraph
from .panels import ToolPanel


class GLADE_PT_asset_library(ToolPanel):
    bl_label = "Asset Browser"
    bl_description = "Drag Glade's plants, rocks and biomes into any scene"
    page = "plants"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        if library_upkeep.failure:
            draw_paragraph(layout, context, library_upkeep.failure, "ERROR")
        if library_upkeep.is_making():
            draw_paragraph(layout, context, "Making the library. You can work on.", "TIME")
        elif folder.is_registered():
            text = "Open an Asset Browser, choose the library Glade, and drag from it."
            draw_paragraph(layout, context, text, "ASSET_MANAGER")
            layout.operator("glade.remove_asset_library", icon="X")
        else:
            draw_paragraph(layout, context, "This adds one asset library to your preferences.")
            layout.operator("glade.add_asset_library", icon="ASSET_MANAGER")
        if from_library(scene_of(context)):
            layout.operator("glade.join_assets", icon="LINKED")
