"""Adds and removes features, makes them of the artist's curves, and restyles a crossing."""
# pyright: reportInvalidTypeForm=false

from dataclasses import replace
from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Object, Operator
from mathutils import Vector

from ....node_groups.group import title
from ...blender.typed import scene_of, view_layer_of
from ...errors import InputError
from ...place.crossings import RULES, with_style
from ...rebuild import tags
from ...rebuild.handle_curves import read_splines
from ...rebuild.handles import (
    delete_handle,
    feature_id,
    give_curve_back,
    is_handle,
    read_settings,
    resting_matrix,
    write_settings,
)
from ...rebuild.root import required_root
from ...rebuild.stepwise import Work
from ...recipe import FEATURE_KINDS, Feature
from ...recipe.lists import checked_feature
from ...scene.glade import add_feature, make_features
from ...systems.features.notes import noted_crossings
from ...systems.features.notices import notices
from ...systems.features.plots import FOLDER
from .. import active_entries, outliner, rebuilds, tool_settings
from ..progress import Reports
from ..roots import forget_roots
from ..views import lasting_items
from .base import Status, carry_out, prepare_change, reporting, select_only, selected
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


def is_plain_curve(obj: Object) -> bool:
    return obj.type == "CURVE" and tags.ROLE not in obj and not obj.library


def _curved_kinds(_operator: object, _context: Context | None) -> Any:
    kinds = ((name, kind) for name, kind in FEATURE_KINDS.items() if kind.form != "spot")
    return lasting_items(*((name, title(name), kind.tooltip) for name, kind in kinds))


class GLADE_OT_make_feature(Operator):
    bl_idname = "glade.make_feature"
    bl_label = "Make Feature"
    bl_description = "Make each selected curve of yours a feature. The curve stays as it is"
    bl_options = {"UNDO"}

    kind: props.EnumProperty(items=_curved_kinds, name="Kind")

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        root, curves = required_root(scene), [*filter(is_plain_curve, selected(context))]
        if not curves:
            raise InputError("Select a curve of your own that is not yet a feature.")
        prepare_change(context)
        closed = FEATURE_KINDS[self.kind].closed
        for curve in curves:
            if not read_splines(curve, resting_matrix(root, curve), closed):
                needed = "three points that are not in a line" if closed else "two points"
                raise InputError(f"Seen from above, {curve.name!r} needs {needed}.")
        like = Feature(self.kind, tool_settings.chosen(scene, self.kind))
        return carry_out(self, context, _make(scene, curves, like))


def _make(scene: bpy.types.Scene, curves: list[Object], like: Feature) -> Work[Reports]:
    yield from make_features.in_steps(scene, curves, like)
    forget_roots()
    return ()


class GLADE_OT_release_curve(Operator):
    bl_idname = "glade.release_curve"
    bl_label = "Give Curve Back"
    bl_description = "Turn this feature back into a plain curve, and remove what it made"
    bl_options = {"UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        required_root(scene_of(context))
        handle = active_entries.active_handle(scene_of(context))
        if not (handle and is_handle(handle) and handle.type == "CURVE"):
            raise InputError("Select the curve of a feature that you have added first.")
        prepare_change(context)
        return carry_out(self, context, _release(scene_of(context), handle))


def _release(scene: bpy.types.Scene, handle: Object) -> Work[Reports]:
    give_curve_back(handle)
    forget_roots()
    yield from rebuilds.rebuild_now.in_steps(scene)
    return ()


class GLADE_OT_style_crossing(Operator):
    bl_idname = "glade.style_crossing"
    bl_label = "Crossing Style"
    bl_description = "Choose what appears at this crossing"
    bl_options = {"UNDO"}

    name: props.StringProperty(
        description='A crossing of the active feature, such as "bridge 7.1". '
        "Without one, the active crossing",
        options={"SKIP_SAVE"},
    )
    style: props.StringProperty(options={"SKIP_SAVE"})

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        rule = RULES.get(properties.name.partition(" ")[0])
        return (rule and rule.styles.get(properties.style)) or cls.bl_description

    def invoke(self, context: Any, event: Any) -> Status:
        name, rule = self.name, RULES.get(self.name.partition(" ")[0])
        if self.style or not rule:
            return self.execute(context)

        def draw(menu: Any, _context: Context) -> None:
            for style in rule.styles:
                button = menu.layout.operator("glade.style_crossing", text=title(style))
                button.name, button.style = name, style

        context.window_manager.popup_menu(draw)
        return {"INTERFACE"}

    @reporting
    def execute(self, context: Context) -> Status:
        scene, active = scene_of(context), context.active_object
        root, handle = required_root(scene), active_entries.active_handle(scene)
        name = self.name or (active.get(tags.CROSSING, "") if active else "")
        if not handle or name not in noted_crossings(root, handle):
            raise InputError(f"The active feature has no crossing {name!r}.")
        styles = RULES[name.partition(" ")[0]].styles
        if self.style not in styles:
            raise InputError(
                f"The style is {self.style!r}, but must be one of {', '.join(styles)}."
            )
        prepare_change(context)
        text = with_style(read_settings(handle)[1].styles, name, self.style)
        write_settings(handle, {"styles": text})
        # The crossing's object may go, and the panel must still show the way to bring it back.
        was_crossing = active is not None and active.get(tags.CROSSING) == name
        return carry_out(self, context, _restyle(context, handle, name if was_crossing else ""))


def _restyle(context: Context, handle: Object, selected_crossing: str) -> Work[Reports]:
    yield from rebuilds.rebuild_now.in_steps(scene_of(context))
    if selected_crossing:
        _select_crossing(context, handle, selected_crossing)
    return ()


def _select_crossing(context: Context, handle: bpy.types.Object, name: str) -> None:
    wanted = handle[tags.FEATURE], name
    made = (obj for obj in scene_of(context).objects if tags.UNWANTED not in obj)
    found = (obj for obj in made if (obj.get(tags.MADE_BY), obj.get(tags.CROSSING)) == wanted)
    select_only(context, [next(found, handle)])
