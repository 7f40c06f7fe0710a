"""Keys a whole shower or snowfall."""
# pyright: reportInvalidTypeForm=false

from bpy.props import EnumProperty, IntProperty
from bpy.types import Context, Operator

from ... import scene as glade
from ...blender.typed import scene_of
from ..views import enum_items
from .base import Status, prepare_change, reporting

_KINDS = {
    "rain": "The sky darkens, rain falls, puddles fill, and all dries",
    "snow": "The sky darkens, snow falls and piles up, and melts",
}


class GLADE_OT_key_weather(Operator):
    bl_idname = "glade.key_weather"
    bl_label = "Key Weather"
    bl_description = "Keyframe a shower or a snowfall, from the first cloud until all is dry"
    bl_options = {"REGISTER", "UNDO"}

    kind: EnumProperty(name="Weather", items=enum_items(_KINDS))
    first: IntProperty(
        name="First Frame", description="When the sky starts to darken", options={"SKIP_SAVE"}
    )
    last: IntProperty(name="Last Frame", description="When all is dry again", options={"SKIP_SAVE"})

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        scene = scene_of(context)
        for name, usual in (("first", scene.frame_start), ("last", scene.frame_end)):
            if not self.properties.is_property_set(name):
                setattr(self, name, usual)
        glade.key_weather(scene, self.kind, self.first, self.last)
        return {"FINISHED"}
