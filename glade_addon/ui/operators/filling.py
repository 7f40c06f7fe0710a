"""Fill and Clear, which are the brush on a whole mesh at once, and Remove Paint."""
# pyright: reportInvalidTypeForm=false

from dataclasses import replace
from typing import Any

from bpy import props
from bpy.types import Context, Operator

from ...authoring.painting import filling
from ...authoring.painting.masking import MaskStroke
from ...authoring.painting.plants import PlantStroke
from ...authoring.painting.targets import is_paintable
from ...blender.typed import scene_of, view_layer_of
from ...errors import InputError
from ...rebuild.root import required_root
from ...rebuild.stored_masks import drop_mask
from .. import rebuilds, tool_settings
from ..brush_subjects import chosen_subject
from .base import Status, glade_on_trial, prepare_change, reporting


class _WholeSurface(Operator):
    bl_options = {"REGISTER", "UNDO"}

    def act(self, context: Context, mode: str, group: str) -> Status:
        scene, target = scene_of(context), view_layer_of(context).objects.active
        brush = replace(tool_settings.chosen(scene, "brush"), mode=mode)
        if not target or not is_paintable(target):
            raise InputError("Select the mesh first: your own, or the glade's terrain.")
        if not (subject := chosen_subject(scene)) and brush.layer == "terrain":
            raise InputError("Set the brush to Grass or Flowers first.")
        with glade_on_trial(context) as build:
            evaluated = target.evaluated_get(context.evaluated_depsgraph_get())
            if subject:
                stroke = MaskStroke(build, brush, subject, False)
                filling.cover(stroke, evaluated, group)
            else:
                stroke = PlantStroke(build, brush, tool_settings.chosen(scene, "flower"), False)
                (filling.fill if mode == "add" else filling.clear)(stroke, evaluated, group)
        stroke.finish()
        rebuilds.after_tool(scene)
        return {"FINISHED"}


_GROUP: Any = {"name": "Vertex Group", "description": "Only here. Without one, the whole surface"}


class GLADE_OT_fill(_WholeSurface):
    bl_idname = "glade.fill"
    bl_label = "Fill"
    bl_description = "Cover the active mesh with the brush's plants, at its density"

    vertex_group: props.StringProperty(**_GROUP, options={"SKIP_SAVE"})

    @reporting
    def execute(self, context: Context) -> Status:
        return self.act(context, "add", self.vertex_group)


class GLADE_OT_clear(_WholeSurface):
    bl_idname = "glade.clear"
    bl_label = "Clear"
    bl_description = "Erase the brush's plants from the active mesh, generated ones too"

    vertex_group: props.StringProperty(**_GROUP, options={"SKIP_SAVE"})

    @reporting
    def execute(self, context: Context) -> Status:
        return self.act(context, "erase", self.vertex_group)


class GLADE_OT_remove_paint(Operator):
    bl_idname = "glade.remove_paint"
    bl_label = "Remove Paint"
    bl_description = "Take back every stroke on the brush's layer, ground material or biome"
    bl_options = {"UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        root = required_root(scene_of(context))
        if not (subject := chosen_subject(scene_of(context))):
            raise InputError("Set the brush to a layer, a ground material or a biome first.")
        prepare_change(context)
        drop_mask(root, subject.mask)
        rebuilds.after_tool(scene_of(context))
        return {"FINISHED"}
