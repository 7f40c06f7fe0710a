"""The Pick tool's click, by hand or from a script."""
# pyright: reportInvalidTypeForm=false

from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Event, Operator
from mathutils import Vector

from ...authoring import picking
from ...authoring.painting.targets import cast
from ...blender.typed import mesh_data, scene_of
from ...errors import InputError
from ...rebuild.placement import is_plant_source
from ...rebuild.root import required_root
from ...recipe.model import suggestion
from ...systems.layers.picked import with_picked
from .. import active_entries, rebuilds, values
from ..entry_lists import LayerView
from ..layer_objects import layer_objects
from ..pointing import ray_through, visible_targets
from ..roots import forget_roots
from .base import Status, open_glade, reporting, select_only


class GLADE_OT_pick(Operator):
    bl_idname = "glade.pick"
    bl_label = "Pick Copy"
    bl_description = "Take a copy out of its layer for good, and make it an object of your own"
    bl_options = {"UNDO"}

    location: props.FloatVectorProperty(
        description="In the world. The copy whose foot is nearest is picked", options={"SKIP_SAVE"}
    )
    layer: props.StringProperty(
        description="A layer's name. Without one, any that is shown", options={"SKIP_SAVE"}
    )
    delete: props.BoolProperty(description="Make no object of it", options={"SKIP_SAVE"})

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        if not context.region_data:
            raise InputError("Pick in a 3D view.")
        scatters, depsgraph = self._scatters(context), context.evaluated_depsgraph_get()
        start, direction = ray_through(context, (event.mouse_region_x, event.mouse_region_y))
        behind = cast(depsgraph, visible_targets(context), start, direction)
        end = Vector(behind.point.tolist()) if behind else start + direction * 1e4
        if not (copy := picking.copy_on_ray(scatters, depsgraph, start, end)):
            self.report({"INFO"}, "No layer has a copy there")
            return {"CANCELLED"}
        return self._take(context, copy)

    @reporting
    def execute(self, context: Context) -> Status:
        if not (copy := picking.nearest_copy(self._scatters(context), Vector(self.location))):
            raise InputError("There is no copy to pick.")
        return self._take(context, copy)

    def _scatters(self, context: Context) -> list[picking.Scatter]:
        required_root(scene := scene_of(context))
        layers = {layer.id: layer for layer in values.read_layers(scene)}
        names = [layer.name for layer in layers.values()]
        if self.layer and self.layer not in names:
            raise InputError(f"There is no layer {self.layer!r}.{suggestion(self.layer, names)}")
        build = open_glade(context)
        forget_roots()
        return [
            picking.Scatter(build, layers[number], obj)
            for number, obj in layer_objects(scene)
            if number in layers and is_plant_source(obj) and len(mesh_data(obj).vertices)
            if (layers[number].name == self.layer if self.layer else obj.visible_get())
        ]

    def _take(self, context: Context, copy: picking.Copy) -> Status:
        scene, layer = scene_of(context), copy.scatter.layer
        LayerView(scene, layer.id).update({"picked": with_picked(layer, copy.id)})
        active_entries.choose_layer(scene, layer.id)
        if not self.delete:
            select_only(context, [picking.as_object(copy)])
        picking.drop_if_edited(copy)
        # At once, or the copy would stay behind when its object is moved.
        rebuilds.rebuild_now(scene)
        return {"FINISHED"}


class GLADE_OT_hold_tool(Operator):
    bl_idname = "glade.hold_tool"
    bl_label = "Change Tool"
    bl_description = "Take the Pick tool, or put the tool down"
    bl_options = {"INTERNAL"}

    picks: props.BoolProperty(options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        pick = "Click a layer's copy to make it an object of your own. Ctrl deletes it"
        return pick if properties.picks else "Put the tool down"

    @reporting
    def execute(self, context: Context) -> Status:
        bpy.ops.wm.tool_set_by_id(name="glade.pick" if self.picks else "builtin.select_box")
        return {"FINISHED"}
