"""Which page of the Glade tab is open. It is no part of a scene, so undo leaves it alone."""

from typing import Any

import bpy
from bpy.props import EnumProperty
from bpy.types import Context, UILayout

from ..recipe.pages import PAGES, Page

_ICONS = {
    "place": "WORLD",
    "plants": "OUTLINER_OB_CURVES",
    "life": "ARMATURE_DATA",
    "sky": "LIGHT_SUN",
    "output": "OUTPUT",
}
_IN_FIRST_ROW = 3
_Manager: Any = bpy.types.WindowManager


def is_open(context: Any, page: Page) -> bool:
    return context.window_manager.glade_page == page


def draw_pages(layout: UILayout, context: Context) -> None:
    column, pages = layout.column(align=True), [*PAGES]
    column.scale_y = 1.3
    for some in (pages[:_IN_FIRST_ROW], pages[_IN_FIRST_ROW:]):
        row = column.row(align=True)
        for page in some:
            row.prop_enum(context.window_manager, "glade_page", page)


def attach() -> None:
    items = [(page, *PAGES[page], _ICONS[page], at) for at, page in enumerate(PAGES)]
    _Manager.glade_page = EnumProperty(items=items, name="Page", options=set())


def detach() -> None:
    del _Manager.glade_page
