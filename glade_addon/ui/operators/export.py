"""Export."""
# pyright: reportInvalidTypeForm=false

from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Operator

from ...compat import RELATIVE_PATH
from ...errors import InputError
from ...export import PROFILES, export_glade
from .. import rebuilds
from ..roots import check_readable, required_root
from ..views import enum_items
from .base import Status, enter_object_mode, reporting


def _budget(name: str) -> str:
    profile = PROFILES[name]
    return (
        f"Up to {profile.grass_triangles:,} triangles of grass, "
        f"and {profile.woods_triangles:,} of far woods"
    )


class GLADE_OT_export(Operator):
    bl_idname = "glade.export"
    bl_label = "Export Glade"
    bl_description = "Write the glade, with your edits, into a folder for glTF viewers and engines"
    bl_options = {"UNDO"}

    directory: StringProperty(
        name="Folder", description="Where to write", subtype="DIR_PATH", options=RELATIVE_PATH
    )
    profile: EnumProperty(
        items=enum_items({name: _budget(name) for name in PROFILES}),
        name="Profile",
        description="The hardware whose budget the export keeps to",
        default="desktop",
    )
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> Status:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    @reporting
    def execute(self, context: Any) -> Status:
        scene, folder = context.scene, _folder(self.directory)
        check_readable(required_root(scene))
        enter_object_mode(context)
        rebuilds.catch_up(scene)
        summary = export_glade(scene, folder, self.profile)
        self.report({"INFO"}, f"Exported to {folder}: {summary}".replace("\n", "; "))
        return {"FINISHED"}


def _folder(directory: str) -> Path:
    if not directory:
        raise InputError("Name the folder to export into, as in directory='//export'.")
    if directory.startswith("//") and not bpy.data.filepath:
        raise InputError(f"{directory} is relative to this file, which is not saved yet.")
    return Path(bpy.path.abspath(directory)).expanduser().resolve()
