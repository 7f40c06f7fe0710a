"""Adds and removes routes and their stops."""
# pyright: reportInvalidTypeForm=false

from dataclasses import asdict, replace
from math import ceil
from typing import Any

import bpy
import numpy as np
from bpy import props
from bpy.types import Context, Object, Operator
from mathutils import Vector

from ...blender.typed import scene_of, view_layer_of
from ...errors import InputError
from ...geometry.curves import rounded
from ...geometry.space_curves import SpaceCurve
from ...rebuild import route_handles, tags
from ...rebuild.handles import delete_handle
from ...rebuild.root import required_root
from ...rebuild.stepwise import Work
from ...recipe import SETTINGS
from ...recipe.routes import ACTIONS, MOST_CREATURES, Stop, checked_stops
from ...scene import routes
from ...scene.glade import write_values
from ...systems.creatures.routes.flying import FLIER, LAP, OVERLONG
from ...systems.creatures.routes.signs import route_notices
from .. import rebuilds, tool_settings
from ..progress import Reports
from ..roots import forget_roots
from ..route_views import active_route, choose_stop, chosen_stop, point_count, required_route
from .base import (
    Status,
    carry_out,
    end_with_rebuild,
    enter_object_mode,
    prepare_change,
    reporting,
    select_only,
)
from .brush import GLADE_PG_stroke_point
from .features import is_plain_curve

_CREATURE: Any = {"name": "Creature", "items": [(name, name.title(), "") for name in ACTIONS]}
_INDEX: Any = {
    "name": "Number",
    "description": "Which of them. With 0, the first that has no route, or else a new one",
    "min": 0,
    "max": MOST_CREATURES,
    "options": {"SKIP_SAVE"},
}


def selecting(context: Context, work: Work[Object]) -> Work[Reports]:
    """Do work that gives a route, select that, and report what is wrong with it."""
    scene, handle = scene_of(context), (yield from work)
    forget_roots()
    select_only(context, [handle])
    view_layer_of(context).objects.active = handle
    name = route_handles.read_settings(handle).flier
    return [("WARNING", obj[tags.NOTICE]) for obj in route_notices(scene) if obj[FLIER] == name]


class GLADE_OT_add_route(Operator):
    bl_idname = "glade.add_route"
    bl_label = "Make Route"
    bl_description = "Make a route that fits the land, for you to edit"
    bl_options = {"UNDO"}

    creature: props.EnumProperty(**_CREATURE)
    index: props.IntProperty(**_INDEX)
    points: props.CollectionProperty(type=GLADE_PG_stroke_point, options={"HIDDEN", "SKIP_SAVE"})
    loop: props.BoolProperty(default=True, options={"HIDDEN", "SKIP_SAVE"})

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        root = required_root(scene)
        prepare_change(context)
        rebuilds.catch_up(scene)
        route = routes.free_route(scene, self.creature, self.index)
        if self.points:
            view_layer_of(context).update()
            to_glade = root.matrix_world.inverted_safe()
            points = rounded([(to_glade @ Vector(point.location))[:] for point in self.points])
            route = replace(route, curve=SpaceCurve(points, self.loop), loop=self.loop)
        else:
            route = routes.route_as_found(scene, route)
        return carry_out(self, context, selecting(context, routes.add_route.in_steps(scene, route)))


class GLADE_OT_use_curve(Operator):
    bl_idname = "glade.use_curve"
    bl_label = "Fly This Curve"
    bl_description = "Make the active curve of yours a route. The curve stays as it is"
    bl_options = {"UNDO"}

    creature: props.EnumProperty(**_CREATURE)
    index: props.IntProperty(**_INDEX)

    @reporting
    def execute(self, context: Context) -> Status:
        scene, curve = scene_of(context), view_layer_of(context).objects.active
        required_root(scene)
        if not (curve and is_plain_curve(curve)):
            raise InputError("Select a curve of your own that is not yet a route or a feature.")
        prepare_change(context)
        view_layer_of(context).update()
        work = routes.make_route.in_steps(
            scene, curve, routes.free_route(scene, self.creature, self.index)
        )
        return carry_out(self, context, selecting(context, work))


class GLADE_OT_end_at_door(Operator):
    bl_idname = "glade.end_at_door"
    bl_label = "End at Her Door"
    bl_description = "Have the fairy fly on to her door, land, wave and go in"
    bl_options = {"UNDO"}

    index: props.IntProperty(
        **_INDEX | {"description": "A fairy with no route. With 0, the active route's"}
    )

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        root, handle = required_root(scene), None if self.index else active_route(scene)
        prepare_change(context)
        rebuilds.catch_up(scene)
        route = handle and route_handles.read_route(root, handle)
        if handle and route and route.creature == "fairy":
            route_handles.write_route(root, handle, routes.route_to_door(scene, route))
            return end_with_rebuild(self, context)
        route = routes.route_to_door(scene, routes.free_route(scene, "fairy", self.index))
        return carry_out(self, context, selecting(context, routes.add_route.in_steps(scene, route)))


class GLADE_OT_remove_route(Operator):
    bl_idname = "glade.remove_route"
    bl_label = "Remove Route"
    bl_description = "Delete the active route. A curve that was yours before is given back"
    bl_options = {"UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        handle = required_route(scene_of(context))
        prepare_change(context)
        delete_handle(handle)
        forget_roots()
        return end_with_rebuild(self, context)


class GLADE_OT_add_stop(Operator):
    bl_idname = "glade.add_stop"
    bl_label = "Add Stop"
    bl_description = "Stop at the point that is selected in Edit mode, or else at the last"
    bl_options = {"UNDO"}

    at: props.IntProperty(description="A point, counted from 1", min=0, options={"SKIP_SAVE"})
    action: props.StringProperty(default="land", options={"SKIP_SAVE"})
    seconds: props.FloatProperty(default=Stop.seconds, options={"SKIP_SAVE"})

    @reporting
    def execute(self, context: Context) -> Status:
        handle = required_route(scene_of(context))
        was_editing = handle.mode == "EDIT"
        prepare_change(context)
        route_handles.settle_stops(scene_of(context))
        route, count = route_handles.read_settings(handle), point_count(handle)
        at = self.at or (was_editing and _selected_point(handle)) or count
        if at > count:
            raise InputError(f"{handle.name!r} has only {count} points.")
        added = {"at": at, "action": self.action, "seconds": round(self.seconds, 3)}
        tables = [*map(asdict, route.stops), added]
        stops = checked_stops(f"The route {handle.name!r}", tables, route.creature)
        route_handles.write_settings(handle, replace(route, stops=stops))
        choose_stop(handle, len(stops) - 1)
        return end_with_rebuild(self, context)


def _selected_point(handle: Object) -> int:
    """The number of a route's first selected point, or 0."""
    if not (spline := route_handles.first_spline(handle)):
        return 0
    chosen = [p.select_control_point for p in spline.bezier_points] or [
        p.select for p in spline.points
    ]
    return int(np.argmax([False, *chosen]))


class GLADE_OT_remove_stop(Operator):
    bl_idname = "glade.remove_stop"
    bl_label = "Remove Stop"
    bl_description = "Remove the chosen stop"
    bl_options = {"UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        handle = required_route(scene_of(context))
        if not (stops := [*(route := route_handles.read_settings(handle)).stops]):
            raise InputError(f"{handle.name!r} has no stops.")
        prepare_change(context)
        del stops[chosen_stop(handle, route)]
        route_handles.write_settings(handle, replace(route, stops=tuple(stops)))
        return end_with_rebuild(self, context)


class GLADE_OT_choose_stop(Operator):
    bl_idname = "glade.choose_stop"
    bl_label = "Choose Stop"
    bl_description = "Show this stop's settings"
    bl_options = {"INTERNAL"}

    number: props.IntProperty(description="Counted from 1", default=1, min=1)

    @reporting
    def execute(self, context: Context) -> Status:
        choose_stop(required_route(scene_of(context)), self.number - 1)
        return {"FINISHED"}


class GLADE_OT_fit_loop(Operator):
    bl_idname = "glade.fit_loop"
    bl_label = "Lengthen the Loop"
    bl_description = "Make the timeline's Loop as long as the longest lap"
    bl_options = {"UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        root, longest = required_root(scene), SETTINGS["timeline.loop"].limits[1]
        if not (
            laps := [
                obj[LAP] for obj in scene.objects if obj.get(OVERLONG) and tags.UNWANTED not in obj
            ]
        ):
            raise InputError("Every lap fits the Loop already.")
        if max(laps) > longest:
            raise InputError(f"A Loop can last at most {longest} s. Untick Looping instead.")
        prepare_change(context)
        write_values(root, {"timeline.loop": ceil(max(laps))})
        return end_with_rebuild(self, context)


class GLADE_OT_show_object(Operator):
    bl_idname = "glade.show_object"
    bl_label = "Show"
    bl_description = "Select it"
    bl_options = {"INTERNAL", "UNDO"}

    name: props.StringProperty()
    frames: props.BoolProperty(description="Also turn the view to it", options={"SKIP_SAVE"})

    @reporting
    def execute(self, context: Context) -> Status:
        if not (obj := scene_of(context).objects.get(self.name)):
            raise InputError(f"This scene has no object {self.name!r}.")
        enter_object_mode(context)
        select_only(context, [obj])
        view_layer_of(context).objects.active = obj
        if self.frames and (view := getattr(context.space_data, "region_3d", None)):
            view.view_perspective, view.view_location = "PERSP", obj.matrix_world.translation
            view.view_distance = 15 * obj.empty_display_size * obj.matrix_world.median_scale
        return {"FINISHED"}


class GLADE_OT_draw_route(Operator):
    bl_idname = "glade.draw_route"
    bl_label = "Draw a Route"
    bl_description = "Draw its route on the ground. Glade lifts the route into the air"
    bl_options = {"INTERNAL"}

    creature: props.EnumProperty(**_CREATURE)

    @reporting
    def execute(self, context: Context) -> Status:
        scene, kind = scene_of(context), f"{self.creature}_route"
        held = context.workspace.tools.from_space_view3d_mode("OBJECT")
        is_held = held and held.idname == "glade.draw" and tool_settings.drawn_kind(scene) == kind
        enter_object_mode(context)
        tool_settings.choose_kind(scene, kind)
        bpy.ops.wm.tool_set_by_id(name="builtin.select_box" if is_held else "glade.draw")
        return {"FINISHED"}
