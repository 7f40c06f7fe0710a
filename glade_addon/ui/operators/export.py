"""Export."""
# pyright: reportInvalidTypeForm=false

from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy.types import Context, Object, Operator, Scene

from ...blender.compat import RELATIVE_PATH
from ...blender.typed import present, scene_of
from ...errors import InputError
from ...export import DEFAULT_TARGETS, PROFILES, TARGETS, Summary, export_glade, export_selected
from ...rebuild.root import check_readable, required_root
from ...rebuild.stepwise import Progress, Work, finished
from .. import progress, rebuilds
from ..progress import Reports
from ..views import enum_items
from .base import Status, enter_object_mode, reporting

_TARGETS = {
    "gltf": ("glTF", "The scene and its assets, for any viewer or engine"),
    "player": ("Player", "A Python program that plays the glade with OpenGL"),
    "godot": ("Godot", "A Godot 4 project"),
    "web": ("Web", "A page for any web host, with WebXR"),
}


class _Exporting:
    """A mixin for an operator that asks for a folder and a profile."""

    directory: StringProperty(
        name="Folder", description="Where to write", subtype="DIR_PATH", options=RELATIVE_PATH
    )
    profile: EnumProperty(
        items=enum_items({name: profile.description for name, profile in PROFILES.items()}),
        name="Profile",
        description="The kind of device that the export is made for",
        default="desktop",
    )
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def invoke(self, context: Any, event: Any) -> Status:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}


class GLADE_OT_export(_Exporting, Operator):
    bl_idname = "glade.export"
    bl_label = "Export Glade"
    bl_description = "Write the scene, with your edits, into a folder for viewers and engines"

    targets: EnumProperty(
        items=[(name, *_TARGETS[name]) for name in TARGETS],
        name="Targets",
        description="What to export for",
        options={"ENUM_FLAG"},
        default=set(DEFAULT_TARGETS),
    )

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        layout.use_property_split, layout.use_property_decorate = True, False
        # In a row, their names are cut short.
        layout.column().prop(self, "targets")
        layout.prop(self, "profile")

    @reporting
    def execute(self, context: Context) -> Status:
        folder = _prepared(context, self.directory)
        work = _export(scene_of(context), folder, self.profile, sorted(self.targets))
        return run_export(self, work, "exporting")


def _export(scene: Scene, folder: Path, profile: str, targets: list[str]) -> Work[Reports]:
    with progress.counting() as advance:
        summary = export_glade(scene, folder, profile, targets, advance)
    yield Progress(1, "exporting")
    return _reports(folder, summary)


class GLADE_OT_export_selected(_Exporting, Operator):
    bl_idname = "glade.export_selected"
    bl_label = "Export Selected"
    bl_description = "Write each selected tree, crown, patch or creature as a GLB of its own"

    @reporting
    def execute(self, context: Context) -> Status:
        folder = _prepared(context, self.directory)
        objects = [*present(context.selected_objects)]
        work = _export_selected(scene_of(context), objects, folder, self.profile)
        return run_export(self, work, "exporting")


def _export_selected(
    scene: Scene, objects: list[Object], folder: Path, profile: str
) -> Work[Reports]:
    summary = export_selected(scene, objects, folder, profile)
    yield Progress(1, "exporting")
    return _reports(folder, summary)


def run_export(operator: Operator, work: Work[Reports], doing: str) -> Status:
    """End an operator with an export. An artist first sees it named in the status bar."""
    if operator.options.is_invoke and not bpy.app.background:
        progress.start(work, can_stop=False, doing=doing)
    else:
        for kind, text in finished(work):
            operator.report({kind}, text)  # pyright: ignore[reportArgumentType]
    return {"FINISHED"}


def bring_up_to_date(context: Context) -> None:
    """Let the glade catch up with its settings, or refuse a scene that cannot be exported."""
    check_readable(required_root(scene_of(context)))
    if rebuilds.is_behind(scene_of(context)):
        enter_object_mode(context)
        rebuilds.catch_up(scene_of(context))


def _prepared(context: Context, directory: str) -> Path:
    """The folder, once the glade has caught up with its settings."""
    if not directory:
        raise InputError("Name the folder to export into, as in directory='//export'.")
    if directory.startswith("//") and not bpy.data.filepath:
        raise InputError(f"{directory} is relative to this file, which is not saved yet.")
    bring_up_to_date(context)
    return Path(bpy.path.abspath(directory)).expanduser().resolve()


def _reports(folder: Path, summary: Summary) -> Reports:
    """An export's notes, and then its summary.

    The status bar shows only the last report, and Blender's Info log has them all.
    """
    whole = f"Exported to {folder}: {replace(summary, notes=[])}".replace("\n", "; ")
    if not summary.notes:
        return [("INFO", whole)]
    last = f"{whole}. Click here to see what differs from Blender"
    return [("WARNING", text) for text in (*summary.notes, last)]
