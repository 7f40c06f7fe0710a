"""Planting by a click, and making one tree the artist's own."""
# pyright: reportInvalidTypeForm=false

from bpy import props
from bpy.types import Context, Event, Operator

from ...authoring import planting
from ...authoring.painting.targets import Hit, closest, is_land, targets
from ...authoring.unique import make_unique
from ...blender.typed import scene_of, view_layer_of
from ...errors import InputError
from ...geometry.maths import GOLDEN_ANGLE, TAU, transformed
from ...rebuild import tags
from ...rebuild.placement import TREES
from ...systems.build import Place
from ...systems.layers.own_species import all_species, role_of
from .. import rebuilds, tool_settings
from ..pointing import under_pointer, visible_targets
from ..roots import glade_properties
from .base import Status, open_glade, prepare_change, reporting, select_only, selected


class GLADE_OT_plant(Operator):
    bl_idname = "glade.plant"
    bl_label = "Plant"
    bl_description = "Plant the chosen design on the nearest surface"
    bl_options = {"UNDO"}

    location: props.FloatVectorProperty(description="In the world", options={"SKIP_SAVE"})

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        pixel = event.mouse_region_x, event.mouse_region_y
        depsgraph = context.evaluated_depsgraph_get()
        hit = context.region_data and under_pointer(
            context, depsgraph, visible_targets(context), pixel
        )
        return _plant(context, hit) if hit else {"CANCELLED"}

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        hit = closest(
            context.evaluated_depsgraph_get(), targets(view_layer_of(context)), self.location
        )
        if not hit:
            raise InputError("There is no visible mesh to plant on.")
        return _plant(context, hit)


def _plant(context: Context, hit: Hit) -> Status:
    build, choice = open_glade(context), glade_properties(scene_of(context)).planting or "tree"
    foot = transformed(build.root.matrix_world.inverted_safe(), hit.point)
    # No two neighbours face the same way.
    place = Place(foot, (0, 0, len(scene_of(context).objects) * GOLDEN_ANGLE % TAU))
    surface = None if is_land(hit.target) else hit.target
    if species := all_species().get(choice):
        made = planting.plant(build, species.name, place, surface)
        made.instance_collection = species
        made[tags.ROLE], made[tags.EXTENT] = role_of(species), species[tags.EXTENT]
    else:
        made = planting.plant(build, f"Planted {choice.title()}", place, surface)
        planting.give_design(build, made, tool_settings.chosen(scene_of(context), choice))
    select_only(context, [made])
    rebuilds.after_tool(scene_of(context))
    return {"FINISHED"}


class GLADE_OT_apply_design(Operator):
    bl_idname = "glade.apply_design"
    bl_label = "Apply to Selected"
    bl_description = "Give the selected trees or planted flowers this design"
    bl_options = {"REGISTER", "UNDO"}

    kind: props.EnumProperty(items=[(kind, kind.title(), "") for kind in ("tree", "flower")])

    @reporting
    def execute(self, context: Context) -> Status:
        roles = TREES if self.kind == "tree" else ("plant",)
        chosen = [
            o for o in selected(context) if o.get(tags.ROLE) in roles and o.instance_collection
        ]
        if not chosen:
            raise InputError(f"Select one or more of the glade's {self.kind}s first.")
        build = open_glade(context)
        for obj in chosen:
            planting.give_design(build, obj, tool_settings.chosen(scene_of(context), self.kind))
        rebuilds.after_tool(scene_of(context))
        return {"FINISHED"}


class GLADE_OT_make_unique(Operator):
    bl_idname = "glade.make_unique"
    bl_label = "Make Unique"
    bl_description = (
        "Give each selected tree its own trunk and envelope, where it stands. "
        "Edit the wire envelope, and the leaves follow"
    )
    bl_options = {"REGISTER", "UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        trees = [obj for obj in selected(context) if tags.ROLE in obj and obj.instance_collection]
        if not trees:
            raise InputError("Select one or more of the glade's trees first.")
        open_glade(context)
        parts = [part for tree in trees for part in make_unique(tree)]
        select_only(context, [p for p in parts if p.get(tags.ROLE) == "envelope"] or parts)
        rebuilds.after_tool(scene_of(context))
        return {"FINISHED"}
