"""The Biomes panel."""

from typing import Any

from ..blender.typed import present
from ..recipe import settings_of
from ..recipe.biome_files import LIST_KEYS
from ..recipe.biomes import Biome
from .biome_list import chosen_biome, held_biomes
from .fields import advanced_part, draw_field, draw_picker
from .panels import SubPanel
from .tools import BrushTool, DrawTool


class GLADE_PT_biomes(SubPanel):
    bl_label = "Biomes"
    bl_description = "Cover the land with a wood, a meadow or a field, ready made"
    bl_options = set()
    page = "plants"

    def draw(self, context: Any) -> None:
        layout, settings = present(self.layout), context.scene.glade
        name, column = chosen_biome(context.scene), draw_picker(layout, settings, "next_biome")
        tools = column.row(align=True)
        tools.scale_y, tools.enabled = 1.4, context.mode == "OBJECT"
        tools.operator("glade.use_biome", text="Draw Area").tool = DrawTool.bl_idname
        brush, rest = tools.row(align=True), column.row(align=True)
        brush.operator("glade.use_biome", text="Paint It").tool = BrushTool.bl_idname
        switch = rest.row(align=True)
        switch.prop(settings.chosen_biome, "everywhere", toggle=True)
        brush.enabled = switch.enabled = bool(name)
        rest.popover("GLADE_PT_biome_presets", text="", icon="PRESET")
        if name and (body := advanced_part(layout, "Biome")):
            fields = body.column()
            for key, declared in settings_of(Biome).items():
                if key not in LIST_KEYS:
                    draw_field(fields, (settings.chosen_biome, key), declared)
            row = body.row()
            row.enabled = name in held_biomes(context.scene)
            row.operator("glade.reset_biome", icon="LOOP_BACK")
