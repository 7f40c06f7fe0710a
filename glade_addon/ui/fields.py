"""Draws the row of a declared setting, and the rows of a feature or a layer."""

from typing import Any

from bpy.types import UILayout, bpy_struct

from ..recipe import Setting, settings_of
from .views import BLENDER_UNITS

_UNIT_SIGNS = {"degrees": "°"}
# A feature's crossings each have a menu in place of this text.
UNSHOWN = ("styles",)


def labelled(layout: UILayout, label: str) -> UILayout:
    """The rest of a row that starts with `label`."""
    row = layout.split(factor=0.45, align=True)
    row.label(text=label)
    return row


def draw_field(layout: UILayout, source: tuple[bpy_struct, str], declared: Setting) -> None:
    """A row for a setting. `source` is the owner and the name of its property."""
    if declared.kind in ("choice", "file", "text", "swatch", "range"):
        labelled(layout, label_of(declared)).row(align=True).prop(*source, text="")
        return
    row = layout.row(align=True)
    is_share = declared.kind == "number" and declared.limits == (0, 1)
    row.prop(*source, text=label_of(declared), slider=is_share)
    if declared.live:
        row.prop_decorator(*source)


def draw_entry(layout: UILayout, group: Any, declared: type, name: str = "") -> None:
    """All the settings of a dataclass. Given its `name`, the advanced ones are folded away."""
    settings = {key: each for key, each in settings_of(declared).items() if key not in UNSHOWN}
    folded = {key: each for key, each in settings.items() if name and each.advanced}
    _draw_rows(layout, group, {key: each for key, each in settings.items() if key not in folded})
    if folded and (body := advanced_part(layout, name)):
        _draw_rows(body, group, folded)


def advanced_part(layout: UILayout, name: str) -> UILayout | None:
    """A folded part of a panel, or None while it is closed."""
    header, body = layout.panel(f"glade_{name}_advanced", default_closed=True)
    header.label(text=f"Advanced {name}")
    return body


def _draw_rows(layout: UILayout, group: Any, settings: dict[str, Setting]) -> None:
    column = layout.column()
    for key, declared in settings.items():
        draw_field(column, (group, key), declared)


def label_of(declared: Setting) -> str:
    is_in_field = declared.unit in BLENDER_UNITS and declared.kind != "range" and not declared.live
    if is_in_field or not declared.unit:
        return declared.label
    return f"{declared.label} ({_UNIT_SIGNS.get(declared.unit, declared.unit)})"


def draw_picker(layout: UILayout, owner: bpy_struct, name: str) -> UILayout:
    """A choice by picture, with its menu. Return the column beside the picture, for buttons."""
    halves = layout.split(factor=0.42)
    halves.template_icon_view(owner, name, show_labels=True, scale=3.6, scale_popup=5)
    column = halves.column()
    column.prop(owner, name, text="", icon="NONE")
    return column
