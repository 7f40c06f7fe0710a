"""The choice of camera, Overview, Preview and Render."""
# pyright: reportInvalidTypeForm=false

from contextlib import ExitStack
from typing import Any, cast

import bpy
from bpy.props import BoolProperty, EnumProperty
from bpy.types import Context, Event, Operator, Scene

from ... import scene as glade
from ...blender.compat import SOLID_SHOWS_ATTRIBUTES
from ...blender.typed import scene_of
from ...errors import InputError
from ...render.frames import check_camera
from ...render.quality import using_quality
from .. import rebuilds, viewport
from ..roots import glade_properties
from ..views import enum_items, lasting_items
from .base import Status, reporting

_WATCH_SECONDS = 0.25


def _camera_items(_operator: object, context: Context | None) -> Any:
    shots = glade.cameras(scene_of(context or bpy.context))
    tooltips = {shot: f"Look through the glade's {shot} camera" for shot in shots}
    return lasting_items(*enum_items(tooltips))


class GLADE_OT_use_camera(Operator):
    bl_idname = "glade.use_camera"
    bl_label = "Use Camera"
    bl_description = "Make one of the glade's cameras the active one, and look through it"
    bl_options = {"UNDO"}

    camera: EnumProperty(items=_camera_items, name="Camera")

    @reporting
    def execute(self, context: Context) -> Status:
        camera = glade.cameras(scene_of(context)).get(self.camera)
        if camera is None:
            raise InputError(f"The scene {scene_of(context).name!r} has none of Glade's cameras.")
        scene_of(context).camera = camera
        viewport.look_through_camera(context.space_data)
        return {"FINISHED"}


class GLADE_OT_overview(Operator):
    bl_idname = "glade.overview"
    bl_label = "Overview"
    bl_description = "Look down at the whole land, with north at the top"

    @reporting
    def execute(self, context: Context) -> Status:
        if not (view := viewport.find_view(context)):
            raise InputError("There is no 3D view.")
        viewport.show_overview(view, scene_of(context))
        return {"FINISHED"}


class GLADE_OT_true_colours(Operator):
    bl_idname = "glade.true_colours"
    bl_label = "True Colours"
    bl_description = (
        "Show the painted colours of the land and the models in this view's Solid shading, "
        "in place of one colour for each material"
    )

    @classmethod
    def poll(cls, context: Any) -> bool:
        cls.poll_message_set("It needs Blender 5.2 or later")
        return SOLID_SHOWS_ATTRIBUTES

    @reporting
    def execute(self, context: Context) -> Status:
        if not (view := viewport.find_view(context)):
            raise InputError("There is no 3D view.")
        view.shading.color_type = "MATERIAL" if viewport.has_true_colours(view) else "VERTEX"
        return {"FINISHED"}


class GLADE_OT_preview(Operator):
    bl_idname = "glade.preview"
    bl_label = "Preview"
    bl_description = (
        "Play the glade in EEVEE, through the camera. Press again to get your view back"
    )

    @reporting
    def execute(self, context: Context) -> Status:
        view = viewport.find_view(context)
        if view is None:
            raise InputError("This workspace has no 3D view to preview in.")
        starting = not viewport.is_previewing(view)
        if starting:
            check_camera(scene_of(context))
            viewport.start_preview(view, scene_of(context))
        else:
            viewport.stop_preview(view)
        if not bpy.app.background and context.screen.is_animation_playing != starting:
            bpy.ops.screen.animation_play()
        return {"FINISHED"}


class GLADE_OT_render(Operator):
    bl_idname = "glade.render"
    bl_label = "Render"
    bl_description = "Render this frame at the chosen quality"

    animation: BoolProperty(
        name="Animation", description="Render the whole frame range", options={"SKIP_SAVE"}
    )

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        if properties.animation:
            return "Render the frame range at the chosen quality, into the scene's output path"
        return cls.bl_description

    @reporting
    def execute(self, context: Context) -> Status:
        """Render for a script: wait for the render, and write a still as well."""
        with _ready_to_render(scene_of(context)):
            return _render("EXEC_DEFAULT", animation=self.animation, write_still=True)

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        """Start Blender's own render job, and stay to give the settings back when it ends."""
        if bpy.app.is_job_running("RENDER"):
            raise InputError("A render is already running.")
        manager, window = context.window_manager, context.window
        with _ready_to_render(scene_of(context)) as stack:
            if "CANCELLED" in _render("INVOKE_DEFAULT", animation=self.animation):
                return {"CANCELLED"}
            stack.callback(
                manager.event_timer_remove, manager.event_timer_add(_WATCH_SECONDS, window=window)
            )
            self._clean_up = stack.pop_all()
        # In this window and not the render's, which may be closed.
        with cast(Any, context).temp_override(window=window):
            manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> Status:
        if bpy.app.is_job_running("RENDER"):
            return {"PASS_THROUGH"}
        self._clean_up.close()
        return {"FINISHED", "PASS_THROUGH"}

    def cancel(self, context: Any) -> None:
        self._clean_up.close()


def _ready_to_render(scene: Scene) -> ExitStack:
    """Apply the chosen quality, until the returned stack is closed."""
    check_camera(scene)
    rebuilds.catch_up(scene)
    stack = ExitStack()
    stack.enter_context(using_quality(scene, glade_properties(scene).quality))
    return stack


def _render(how: Any, **options: Any) -> Status:
    try:
        return bpy.ops.render.render(how, **options)
    except RuntimeError as error:  # Blender's own report, such as an unwritable output path.
        raise InputError(str(error).removeprefix("Error: ").strip()) from error
