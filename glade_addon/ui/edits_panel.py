"""The Edits panel: what is edited, parked and deleted, and ways to hand it back."""

from collections import Counter
from typing import Any

import bpy
from bpy.types import Context, UILayout

from ..blender.typed import present, scene_of
from . import edit_list
from .edit_list import STATES
from .messages import draw_paragraph
from .panels import SubPanel
from .properties import designs_collection
from .roots import glade_properties

_EXPLANATIONS = {
    "edited": "Yours: {}. The rest follows the settings.",
    "parked": "Yours: {}. It is switched off, and hidden until the settings call for it again.",
    "deleted": "You deleted it, so it does not grow again.",
}
_MOST_ROWS = 8
_IN_USE = "It is switched off and hidden, but kept because something of yours needs it."


class GLADE_UL_edits(bpy.types.UIList):
    def draw_item(
        self,
        context: object,
        layout: Any,
        data: object,
        item: Any,
        icon: object,
        active_data: object,
        active_property: object,
        index: object = 0,
        flt_flag: object = 0,
    ) -> None:
        columns = layout.split(factor=0.52)
        columns.label(
            text=item.name.removeprefix("Glade "), icon=STATES[item.state], translate=False
        )
        aside = columns.row()
        aside.active = False
        aside.label(text=item.parts if item.state == "edited" else item.state.title())


class GLADE_PT_edits(SubPanel):
    bl_label = "Edits"
    bl_description = "Rebuilds keep what you change or delete, until you reset it here"
    page = "output"

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        manager: Any = context.window_manager
        rows, is_searching = manager.glade_edits, edit_list.is_searching(scene_of(context))
        counts = Counter(row.state for row in rows)
        summary = ", ".join(f"{counts[state]} {state}" for state in STATES if counts[state])
        layout.label(
            text=summary or ("Looking for edits…" if is_searching else "Nothing is edited")
        )
        if rows:
            listed = manager, "glade_edits", manager, "glade_edit"
            layout.template_list("GLADE_UL_edits", "", *listed, rows=min(len(rows), _MOST_ROWS))
        if 0 <= manager.glade_edit < len(rows):
            _draw_details(layout.box(), context, rows[manager.glade_edit])
        column = layout.column(align=True)
        column.operator("glade.reset_selected", icon="RESTRICT_SELECT_OFF")
        column.operator("glade.reset_nodes", text="Reset Materials…", icon="MATERIAL")
        column.operator("glade.restore_deleted", text="Restore Deleted…", icon="LOOP_BACK")
        row = layout.row()
        row.enabled = designs_collection(scene_of(context)) is not None
        row.prop(glade_properties(scene_of(context)), "show_designs")


def _draw_details(box: UILayout, context: Context, row: Any) -> None:
    box.label(text=row.name, icon=STATES[row.state], translate=False)
    is_in_use = row.state == "parked" and not row.parts
    draw_paragraph(
        box, context, _IN_USE if is_in_use else _EXPLANATIONS[row.state].format(row.parts)
    )
    if row.state == "deleted":
        box.operator("glade.restore_deleted", text="Restore", icon="LOOP_BACK").key = row.key
    elif row.key and row.parts:
        text = "Discard" if row.state == "parked" else "Reset"
        button = box.operator("glade.reset_part", text=text, icon="LOOP_BACK")
        button.kind, button.key = row.kind, row.key
