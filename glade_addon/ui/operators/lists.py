"""Adds and removes features."""
# pyright: reportInvalidTypeForm=false

from dataclasses import replace
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Operator
from mathutils import Vector

from ....node_groups.group import title
from ...blender.typed import scene_of, view_layer_of
from ...errors import InputError
from ...rebuild import tags
from ...rebuild.handles import delete_handle, feature_id, is_handle
from ...rebuild.root import required_root
from ...rebuild.stepwise import Work
from ...recipe import FEATURE_KINDS, Feature
from ...recipe.lists import checked_feature
from ...scene.glade import add_feature
from ...systems.features.notices import notices
from ...systems.features.plots import FOLDER
from .. import active_entries, outliner, rebuilds, tool_settings
from ..progress import Reports
from ..views import lasting_items
from .base import Status, carry_out, prepare_change, reporting, select_only
from .brush import GLADE_PG_stroke_point

# In metres, what is put at the 3D cursor: an outline's radius, and a course's points.
_SMALL_RADIUS = 3
_SMALL_COURSE = ((-5, -0.6), (-1.8, 0.6), (1.8, -0.6), (5, 0.6))


def _kinds(_operator: object, _context: bpy.types.Context | None) -> Any:
    return lasting_items(*((name, title(name), k.tooltip) for name, k in FEATURE_KINDS.items()))


class GLADE_OT_add_feature(Operator):
    bl_idname = "glade.add_feature"
    bl_label = "Add Feature"
    bl_description = "Add a feature at the 3D cursor, to move, scale and edit"
    bl_options = {"UNDO"}

    kind: props.EnumProperty(items=_kinds, name="Kind")
    points: props.CollectionProperty(type=GLADE_PG_stroke_point, options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        tooltip = FEATURE_KINDS[properties.kind].tooltip
        return f"{tooltip}\nIt is added at the 3D cursor, to move, scale and edit"

    @reporting
    def execute(self, context: Context) -> Status:
        root = required_root(scene_of(context))
        prepare_change(context)
        view_layer_of(context).update()
        to_glade = root.matrix_world.inverted_safe()
        given = [point.location for point in self.points] or [scene_of(context).cursor.location]
        points = [[*(to_glade @ Vector(place))[:2]] for place in given]
        feature = _feature(self.kind, points, is_at_cursor=not self.points)
        feature = replace(feature, settings=tool_settings.chosen(scene_of(context), self.kind))
        return carry_out(self, context, add_and_select(context, feature))


def add_and_select(context: Context, feature: Feature) -> Work[Reports]:
    scene = scene_of(context)
    folders = set(scene.collection.children_recursive)
    handle = yield from add_feature.in_steps(scene, feature)
    select_only(context, [handle])
    view_layer_of(context).objects.active = handle
    for folder in set(scene.collection.children_recursive) - folders:
        if folder.get(tags.KEY) == FOLDER.lower():
            outliner.fold(folder.name)
    return [("WARNING", text) for number, text in notices(scene) if number == feature_id(handle)]


def _feature(kind: str, points: list[list[float]], is_at_cursor: bool) -> Feature:
    shape: dict[str, object] = {"points": points}
    x, y = points[0]
    if FEATURE_KINDS[kind].closed and len(points) == 1:
        shape = {"at": [x, y], "radius": _SMALL_RADIUS}
    elif is_at_cursor and FEATURE_KINDS[kind].form == "course":
        shape = {"points": [[x + dx, y + dy] for dx, dy in _SMALL_COURSE]}
    return checked_feature(f"The new {kind}", {"kind": kind, **shape})


class GLADE_OT_remove_feature(Operator):
    bl_idname = "glade.remove_feature"
    bl_label = "Remove Feature"
    bl_description = "Delete this feature's curve, and everything that it made"
    bl_options = {"UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        required_root(scene_of(context))
        handle = active_entries.active_handle(scene_of(context))
        if not (handle and is_handle(handle)):
            raise InputError("Select a feature that you have added first.")
        prepare_change(context)
        return carry_out(self, context, _remove(scene_of(context), handle))


def _remove(scene: bpy.types.Scene, handle: bpy.types.Object) -> Work[Reports]:
    delete_handle(handle)
    yield from rebuilds.rebuild_now.in_steps(scene)
    return ()
