"""Hands what the artist has changed or deleted back to Glade."""
# pyright: reportInvalidTypeForm=false

from collections.abc import Sequence
from typing import Any

import bpy
from bpy.props import StringProperty
from bpy.types import ID, Context, Event, Operator, Scene

from ....node_groups.group import title
from ... import scene as glade
from ...blender.typed import scene_of, view_layer_of
from ...rebuild.composed import PREFIX, composed_handles
from ...rebuild.edits.finding import with_data
from ...rebuild.root import required_root
from ...rebuild.stepwise import Work
from ..progress import Reports
from .base import Status, carry_out, prepare_change, reporting

# The kinds of data that cannot be selected in the viewport, and their icons.
_NODE_KINDS = {"MATERIAL": "MATERIAL", "WORLD": "WORLD", "NODETREE": "NODETREE", "IMAGE": "IMAGE"}
_LONGEST_MENU = 20
_NO_EDITED_NODES = "No material or node group of the glade has been edited"
_NOTHING_DELETED = "No object of the glade has been deleted"


class GLADE_OT_reset_selected(Operator):
    bl_idname = "glade.reset_selected"
    bl_label = "Reset Selected"
    bl_description = "Undo all your changes to the glade's selected objects. Their names stay"
    bl_options = {"REGISTER", "UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        required_root(scene_of(context))
        prepare_change(context)
        selected = {
            part for obj in view_layer_of(context).objects.selected for part in with_data(obj)
        }
        edited = glade.edited_parts(scene_of(context), selected)[0]
        if not edited:
            return _nothing_to_do(self, "No selected object of the glade has been edited")
        return _reset(self, context, blocks=edited)


class GLADE_OT_reset_part(Operator):
    bl_idname = "glade.reset_part"
    bl_label = "Reset"
    bl_description = "Undo all your changes to this. If it is switched off, it is then deleted"
    bl_options = {"REGISTER", "UNDO", "INTERNAL"}

    kind: StringProperty(description="Its list in `bpy.data`", options={"HIDDEN"})
    key: StringProperty(description="Its `glade_key`", options={"HIDDEN"})

    @reporting
    def execute(self, context: Context) -> Status:
        required_root(scene_of(context))
        prepare_change(context)
        block = glade.open_build(scene_of(context)).ledger.blocks.get((self.kind, self.key))
        composed = composed_handles(scene_of(context)).items()
        block = block or {f"{PREFIX}{number}": obj for number, obj in composed}.get(self.key)
        if not block:
            return _nothing_to_do(self, f"The glade has no {self.key!r}")
        blocks = with_data(block) if self.kind == "objects" else [block]
        return _reset(self, context, blocks=blocks)


class GLADE_OT_reset_nodes(Operator):
    bl_idname = "glade.reset_nodes"
    bl_label = "Reset Materials and Groups"
    bl_description = "Undo your changes to the glade's materials, node groups, images or world"
    bl_options = {"REGISTER", "UNDO"}

    name: StringProperty(description="The one to reset, or all", options={"HIDDEN", "SKIP_SAVE"})
    kind: StringProperty(
        description="Its `id_type`, where two share a name", options={"HIDDEN", "SKIP_SAVE"}
    )

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        if self.properties.is_property_set("name"):
            return self.execute(context)
        entries = [
            (block.name, _NODE_KINDS[block.id_type], {"name": block.name, "kind": block.id_type})
            for block in _edited_nodes(scene_of(context))
        ]
        return _offer(self, context, entries) if entries else _nothing_to_do(self, _NO_EDITED_NODES)

    @reporting
    def execute(self, context: Context) -> Status:
        edited = [
            block
            for block in _edited_nodes(scene_of(context))
            if self.name in ("", block.name) and self.kind in ("", block.id_type)
        ]
        if not edited:
            unedited = f"The glade has no edited material or node group {self.name!r}"
            return _nothing_to_do(self, unedited if self.name else _NO_EDITED_NODES)
        prepare_change(context)
        return _reset(self, context, blocks=edited)


class GLADE_OT_restore_deleted(Operator):
    bl_idname = "glade.restore_deleted"
    bl_label = "Restore Deleted Objects"
    bl_description = "Grow the glade's objects that you have deleted again"
    bl_options = {"REGISTER", "UNDO"}

    key: StringProperty(
        description="The `glade_key` of the one to restore, or all", options={"HIDDEN", "SKIP_SAVE"}
    )

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        if self.properties.is_property_set("key"):
            return self.execute(context)
        entries = [
            (title(key.replace("/", " ")), "OBJECT_DATA", {"key": key})
            for key in glade.edited_parts(scene_of(context), ())[1]
        ]
        return _offer(self, context, entries) if entries else _nothing_to_do(self, _NOTHING_DELETED)

    @reporting
    def execute(self, context: Context) -> Status:
        keys = [
            key for key in glade.edited_parts(scene_of(context), ())[1] if self.key in ("", key)
        ]
        if not keys:
            missing = f"The glade has no deleted object {self.key!r}"
            return _nothing_to_do(self, missing if self.key else _NOTHING_DELETED)
        prepare_change(context)
        return _reset(self, context, deleted=keys)


def _edited_nodes(scene: Scene) -> list[ID]:
    data = bpy.data
    return glade.edited_parts(
        scene, {*data.materials, *data.worlds, *data.node_groups, *data.images}
    )[0]


def _offer(
    operator: Operator, context: Context, entries: list[tuple[str, str, dict[str, str]]]
) -> Status:
    """Open a menu that runs the operator on all, or on one entry: a label, icon and properties."""
    idname = operator.bl_idname

    def draw(menu: Any, _context: Context) -> None:
        layout = menu.layout
        layout.operator_context = "INVOKE_DEFAULT"
        button = layout.operator(idname, text=f"All ({len(entries)})")
        for name in entries[0][2]:
            setattr(button, name, "")
        layout.separator()
        for label, icon, properties in entries[:_LONGEST_MENU]:
            button = layout.operator(idname, text=label, icon=icon, translate=False)
            for name, value in properties.items():
                setattr(button, name, value)
        if hidden := entries[_LONGEST_MENU:]:
            layout.label(text=f"and {len(hidden)} more")

    context.window_manager.popup_menu(draw, title=operator.bl_label)
    return {"INTERFACE"}


def _reset(
    operator: Operator, context: Context, blocks: Sequence[ID] = (), deleted: Sequence[str] = ()
) -> Status:
    def work(scene: Scene) -> Work[Reports]:
        names = [*(block.name for block in blocks), *deleted]
        yield from glade.reset.in_steps(scene, blocks, deleted)
        return [("INFO", f"Reset {names[0] if len(names) == 1 else f'{len(names)} parts'}")]

    return carry_out(operator, context, work(scene_of(context)))


def _nothing_to_do(operator: Operator, reason: str) -> Status:
    operator.report({"INFO"}, reason)
    return {"CANCELLED"}
