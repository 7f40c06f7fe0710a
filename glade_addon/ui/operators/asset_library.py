"""Puts Glade's library in the Asset Browser, and lets what was dragged from it join a glade."""

from bpy.types import Context, Event, Operator

from ...asset_library import folder
from ...blender.typed import scene_of
from ...errors import InputError
from .. import library_upkeep
from ..arrivals import from_library, join_glade
from .base import Status, prepare_change, reporting


class GLADE_OT_add_asset_library(Operator):
    bl_idname = "glade.add_asset_library"
    bl_label = "Add to Asset Browser"
    bl_description = (
        "Write Glade's plants, rocks and biomes into your Blender user folder, "
        "and add that to the asset libraries in your preferences"
    )

    @reporting
    def execute(self, context: Context) -> Status:
        library_upkeep.make_now()
        folder.register()
        return {"FINISHED"}

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        library_upkeep.make_soon(then=folder.register)
        return {"FINISHED"}


class GLADE_OT_remove_asset_library(Operator):
    bl_idname = "glade.remove_asset_library"
    bl_label = "Remove from Asset Browser"
    bl_description = "Take Glade's library out of your preferences. Its files stay"

    @reporting
    def execute(self, context: Context) -> Status:
        folder.unregister()
        return {"FINISHED"}


class GLADE_OT_join_assets(Operator):
    bl_idname = "glade.join_assets"
    bl_label = "Join the Glade"
    bl_description = (
        "Give all that was dragged from Glade's library the glade's own models and materials, "
        "so that it follows the wind, the hour and the season. A biome becomes an area"
    )
    bl_options = {"UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        if not (objects := from_library(scene_of(context))):
            raise InputError("Drag something from Glade's asset library into the scene first.")
        prepare_change(context)
        join_glade(context, objects)
        return {"FINISHED"}
