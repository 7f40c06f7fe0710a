"""Saves, loads, renames and deletes the user's own presets."""
# pyright: reportInvalidTypeForm=false

import dataclasses
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Operator

from ... import scene as glade
from ...blender.typed import scene_of
from ...rebuild.user_presets import preset_folder
from ...recipe import load_recipe, recipe_text
from ...recipe.biome_files import load_biome
from ...recipe.designs import design_text, load_design
from ...recipe.toml import origin_of
from ...scene.composing import saved_recipe
from ...scene.lists import note_saved
from .. import tool_settings, values
from ..biome_list import chosen_biome
from ..roots import root_if_editable, root_of
from .base import Status, carry_out, prepare_change, quietly, reporting
from .biomes import save_biome

_KIND: Any = {
    "items": [(kind, kind.title(), "") for kind in ("scene", "tree", "flower", "biome")],
    "options": {"HIDDEN"},
}


class _Asking(Operator):
    def invoke(self, context: Any, event: Any) -> Status:
        return context.window_manager.invoke_props_dialog(self)


class GLADE_OT_save_preset(_Asking):
    bl_idname = "glade.save_preset"
    bl_label = "Save Preset"
    bl_description = (
        "Keep these settings, and a glade's features and layers, under a name, for use in any file"
    )

    kind: props.EnumProperty(**_KIND)
    name: props.StringProperty(name="Name", options={"SKIP_SAVE"})
    replace: props.BoolProperty(
        name="Replace", description="Overwrite a preset of this name", options={"SKIP_SAVE"}
    )

    @reporting
    def execute(self, context: Context) -> Status:
        if self.kind == "scene":
            _save_scene(scene_of(context), self.name, self.replace)
        elif self.kind == "biome":
            save_biome(scene_of(context), self.name, chosen_biome(scene_of(context)), self.replace)
        else:
            text = design_text(tool_settings.chosen(scene_of(context), self.kind))
            preset_folder(self.kind).save(self.name, text, self.replace)
        self.report({"INFO"}, f"Saved {preset_folder(self.kind).find(self.name)}")
        return {"FINISHED"}


def _save_scene(scene: bpy.types.Scene, name: str, replace: bool) -> None:
    if is_editable := bool(root_if_editable(scene)):
        glade.open_build(scene)  # Duplicates get ids of their own.
    root, saved = root_of(scene), preset_folder("scene")
    recipe = saved_recipe(scene, root) if root else values.chosen_recipe(scene)
    saved.save(name, recipe_text(recipe), replace)
    if root and is_editable:
        note_saved(scene, root, dataclasses.replace(recipe, origin=origin_of(saved.find(name))))


class GLADE_OT_load_preset(Operator):
    bl_idname = "glade.load_preset"
    bl_label = "Load Preset"
    bl_description = "Take these settings. What you have drawn, painted, planted and edited stays"
    bl_options = {"UNDO"}

    kind: props.EnumProperty(**_KIND)
    name: props.StringProperty(name="Name")

    @reporting
    def execute(self, context: Context) -> Status:
        scene, path = scene_of(context), preset_folder(self.kind).find(self.name)
        if self.kind == "biome":
            tool_settings.write(scene, "area", "biome", load_biome(path).ground.name)
            return {"FINISHED"}
        if self.kind != "scene":
            tool_settings.choose(scene, self.kind, load_design(self.kind, path))
            return {"FINISHED"}
        recipe = load_recipe(path)
        if not root_of(scene):
            values.choose_recipe(scene, recipe)
            return {"FINISHED"}
        prepare_change(context)
        work = glade.create.in_steps(scene, recipe, values.allowed_scene_settings(scene))
        return carry_out(self, context, quietly(work))


class GLADE_OT_rename_preset(_Asking):
    bl_idname = "glade.rename_preset"
    bl_label = "Rename Preset"
    bl_description = "Give this preset another name"

    kind: props.EnumProperty(**_KIND)
    name: props.StringProperty(options={"HIDDEN"})
    new_name: props.StringProperty(name="Name")

    @reporting
    def execute(self, context: Context) -> Status:
        preset_folder(self.kind).rename(self.name, self.new_name)
        return {"FINISHED"}


class GLADE_OT_delete_preset(Operator):
    bl_idname = "glade.delete_preset"
    bl_label = "Delete Preset"
    bl_description = "Delete this preset's file"

    kind: props.EnumProperty(**_KIND)
    name: props.StringProperty(options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> Status:
        title = f"Delete {self.name!r}? This cannot be undone"
        return context.window_manager.invoke_confirm(
            self, event, title=title, confirm_text="Delete"
        )

    @reporting
    def execute(self, context: Context) -> Status:
        preset_folder(self.kind).delete(self.name)
        return {"FINISHED"}
