"""The rows of the Edits panel, which are found a little at a time while the panel is open."""
# pyright: reportInvalidTypeForm=false

import time
from collections.abc import Iterator
from typing import Any

import bpy
from bpy.props import CollectionProperty, IntProperty, StringProperty
from bpy.types import Scene

from ..blender.typed import scene_of, view_layer_of
from ..rebuild import tags
from ..rebuild.edits.listing import Entry, entries
from ..rebuild.ledger import MADE, Ledger
from ..rebuild.root import VERSION
from ..recipe import FORMAT
from . import rebuilds
from .events import redraw_sidebars, stop_timers
from .roots import root_if_editable

STATES: dict[str, Any] = {"edited": "GREASEPENCIL", "parked": "HIDE_ON", "deleted": "TRASH"}
# Looking through a whole glade takes about a second, which must not stall the interface.
_SLICE_SECONDS = 0.02

# The `session_uid` of the scene whose rows are up to date, and the search that is under way.
_listed: int | None = None
_search: Iterator[Entry | None] | None = None
_found: list[Entry] = []


class GLADE_PG_edit(bpy.types.PropertyGroup):
    state: StringProperty()
    kind: StringProperty()
    key: StringProperty()
    parts: StringProperty()


def block_of(row: Any) -> Any:
    is_there = row.state != "deleted"
    return getattr(bpy.data, row.kind).get((row.name, None)) if is_there else None


def _identity(row: Any) -> str:
    return f"{row.kind} {row.key or row.name}"


def _chosen(manager: Any) -> int:
    """The index of the chosen row.

    It is found anew each time, so that Reset never passes to a row that has taken another's place.
    """
    rows = enumerate(manager.glade_edits)
    return next((at for at, row in rows if _identity(row) == manager.glade_chosen_edit), -1)


def _choose(manager: Any, index: int) -> None:
    """Choose a row, and select its object.

    A parked object cannot be selected, but as the active one it shows in the Properties.
    """
    context = bpy.context
    rows, view_layer = manager.glade_edits, view_layer_of(context)
    row = rows[index] if 0 <= index < len(rows) else None
    manager.glade_chosen_edit = _identity(row) if row else ""
    obj = row and row.kind == "objects" and block_of(row)
    if not obj or context.mode != "OBJECT" or obj.name not in view_layer.objects:
        return
    for other in [*view_layer.objects.selected]:
        other.select_set(False)
    obj.select_set(True)
    view_layer.objects.active = obj


def is_searching(scene: Scene) -> bool:
    """Whether the rows are out of date. If so, this starts a search."""
    if _listed != scene.session_uid and not bpy.app.timers.is_registered(_advance):
        bpy.app.timers.register(_advance, first_interval=rebuilds.REST_SECONDS)
    return _listed != scene.session_uid


def outdate() -> None:
    """Mark the rows as out of date, and drop any search, which may hold data that has now gone."""
    global _listed, _search
    _listed = _search = None


def _advance() -> float | None:
    global _listed, _search
    scene = scene_of(bpy.context)
    root = root_if_editable(scene)
    if root is None or root[VERSION] != FORMAT:
        return None
    if rebuilds.is_busy() or bpy.context.mode != "OBJECT":
        return rebuilds.REST_SECONDS
    if _search is None:
        _found.clear()
        _search = entries(Ledger(scene, root[tags.ID], root[MADE]))
    search, pause = _search, time.monotonic() + _SLICE_SECONDS
    try:
        for entry in search:
            _found.extend(filter(None, [entry]))
            if time.monotonic() > pause or _search is not search:
                return 0.0
    except ReferenceError:  # A script has deleted something.
        outdate()
        return rebuilds.REST_SECONDS
    _listed, _search = scene.session_uid, None
    _show(sorted(_found, key=lambda entry: ([*STATES].index(entry.state), entry.name)))
    return None


def _show(found: list[Entry]) -> None:
    manager: Any = bpy.context.window_manager
    manager.glade_edits.clear()
    for entry in found:
        row = manager.glade_edits.add()
        row.name, row.state, row.kind, row.key = entry.name, entry.state, entry.kind, entry.key
        row.parts = ", ".join(entry.parts)
    redraw_sidebars()


_Manager: Any = bpy.types.WindowManager


def attach() -> None:
    _Manager.glade_edits = CollectionProperty(type=GLADE_PG_edit, options={"SKIP_SAVE"})
    _Manager.glade_edit = IntProperty(
        name="Edit", description="Click to select it", get=_chosen, set=_choose
    )
    _Manager.glade_chosen_edit = StringProperty(options={"SKIP_SAVE"})


def detach() -> None:
    outdate()
    stop_timers(_advance)
    del _Manager.glade_edits, _Manager.glade_edit, _Manager.glade_chosen_edit
