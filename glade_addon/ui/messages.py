"""Plain messages from places that have no operator to report through."""

import sys
import textwrap
from typing import Any

import bpy
from bpy.types import Context, Menu, UILayout

from ..blender.typed import present

_CHARACTER_WIDTH = 6.5  # Pixels, at an interface scale of one.
_MARGINS = 75


def show_error(error: Exception) -> None:
    def draw(menu: Menu, _context: Context) -> None:
        present(menu.layout).label(text=str(error))

    print(f"Glade: {error}", file=sys.stderr)
    manager = bpy.context.window_manager
    if not bpy.app.background and bpy.context.window:
        manager.popup_menu(draw, title="Glade", icon="ERROR")


def draw_paragraph(layout: UILayout, context: Context, text: str, icon: Any = "NONE") -> None:
    """A label that wraps to the width of the region."""
    width = context.region.width / context.preferences.system.ui_scale - _MARGINS
    column = layout.column(align=True)
    column.scale_y = 0.8
    for line in textwrap.wrap(text, max(int(width / _CHARACTER_WIDTH), 10)):
        column.label(text=line, icon=icon)
        icon = "NONE" if icon == "NONE" else "BLANK1"
