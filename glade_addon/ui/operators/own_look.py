"""Puts the Glade look on the artist's materials, and takes it off."""
# pyright: reportInvalidTypeForm=false

from bpy import props
from bpy.types import Context, Operator

from ...authoring import look
from ...errors import InputError
from ...rebuild import tags
from .base import Status, open_glade, prepare_change, reporting, with_descendants

_SHADED = ("MESH", "CURVE", "SURFACE", "FONT", "META")


class GLADE_OT_apply_look(Operator):
    bl_idname = "glade.apply_look"
    bl_label = "Apply Glade Look"
    bl_description = (
        "Light the selected objects and their children like the glade. "
        "Textures, normal maps and alpha are kept, and so are the original materials"
    )
    bl_options = {"REGISTER", "UNDO"}

    snow: props.BoolProperty(name="Takes Snow", description="Let snow settle on them, as on props")

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        objects = [obj for obj in with_descendants(context, *_SHADED) if tags.ROLE not in obj]
        if not objects:
            raise InputError("Select your own objects first.")
        look.check_objects(objects)
        for note in look.apply_look(open_glade(context), objects, self.snow):
            self.report({"WARNING"}, note)
        return {"FINISHED"}


class GLADE_OT_revert_look(Operator):
    bl_idname = "glade.revert_look"
    bl_label = "Revert Glade Look"
    bl_description = "Give the selected objects and their children their own materials back"
    bl_options = {"REGISTER", "UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        look.revert_look(obj for obj in with_descendants(context, *_SHADED) if not obj.library)
        return {"FINISHED"}
