"""Draws, paints, saves and resets the chosen biome."""
# pyright: reportInvalidTypeForm=false

from pathlib import Path
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Operator

from ...blender.typed import scene_of
from ...errors import InputError
from ...rebuild.root import editable_root
from ...rebuild.stored_masks import BIOME
from ...rebuild.user_presets import preset_folder
from ...recipe.biome_files import biome_text
from ...recipe.lists import checked_biome
from ...scene.biomes import portable_biome, reset_biome
from ...systems.biomes.library import saved_biomes
from .. import tool_settings
from ..biome_list import chosen_biome
from .base import Status, end_with_rebuild, prepare_change, reporting


class GLADE_OT_use_biome(Operator):
    bl_idname = "glade.use_biome"
    bl_label = "Use Biome"
    bl_description = "Draw an area of this biome on the ground, or paint it with the brush"

    tool: props.StringProperty(options={"HIDDEN"})

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        tool_settings.choose_kind(scene, "area")
        if name := chosen_biome(scene):
            tool_settings.write(scene, "brush", "layer_name", f"{BIOME}/{name}")
            tool_settings.write(scene, "brush", "mode", "add")
        bpy.ops.wm.tool_set_by_id(name=self.tool)
        return {"FINISHED"}


class GLADE_OT_save_biome(Operator):
    bl_idname = "glade.save_biome"
    bl_label = "Save Biome"
    bl_description = "Keep a biome or your own layers under a name, for use in any file"

    name: props.StringProperty(name="Name", options={"SKIP_SAVE"})
    source: props.EnumProperty(
        name="From",
        items=(
            ("biome", "The Chosen Biome", "Its ground and its layers, as you have changed them"),
            ("layers", "My Layers", "The layers that have no biome, and the greens of the Look"),
        ),
        options={"SKIP_SAVE"},
    )
    replace: props.BoolProperty(
        name="Replace", description="Overwrite a biome of this name", options={"SKIP_SAVE"}
    )

    def invoke(self, context: Any, event: Any) -> Status:
        self.source = "biome" if chosen_biome(context.scene) else "layers"
        return context.window_manager.invoke_props_dialog(self)

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        chosen = chosen_biome(scene) if self.source == "biome" else ""
        self.report({"INFO"}, f"Saved {save_biome(scene, self.name, chosen, self.replace)}")
        return {"FINISHED"}


def save_biome(scene: bpy.types.Scene, name: str, source: str, replace: bool) -> Path:
    """Save the biome `source`, or if that is empty the glade's other layers, and choose it."""
    key, folder = checked_biome("The biome", {"name": name}, {}).name, preset_folder("biome")
    text = biome_text(*portable_biome(editable_root(scene), source))
    folder.save(name := saved_biomes().get(key, name), text, replace)
    tool_settings.write(scene, "area", "biome", key)
    return folder.find(name)


class GLADE_OT_reset_biome(Operator):
    bl_idname = "glade.reset_biome"
    bl_label = "Reset Biome"
    bl_description = "Give up your changes to this biome's settings. Your own layers and paint stay"
    bl_options = {"UNDO"}

    def invoke(self, context: Any, event: Any) -> Status:
        return context.window_manager.invoke_confirm(self, event, confirm_text="Reset")

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        if not (name := chosen_biome(scene := scene_of(context))):
            raise InputError("Choose a biome first.")
        reset_biome(editable_root(scene), name)
        return end_with_rebuild(self, context)
