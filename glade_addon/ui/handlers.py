"""Notices what happens to a glade outside the Glade tab. Nothing here runs on a frame change."""

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Object, Scene

from .. import scene as glade
from ..blender.isolation import is_isolation
from ..blender.typed import present
from ..errors import InputError
from ..rebuild.reads import forget_remembered
from ..scene.built_settings import remember_settings
from ..scene.glade import read_again
from ..scene.migrations import migrate
from ..systems.timeline.clock import frame_rate
from . import edit_list, heat_map, progress, rebuilds, viewport
from .active_entries import follow_selection
from .messages import show_error
from .operators.brush import GLADE_OT_paint_grass
from .roots import forget_roots, is_readable, root_if_editable, root_of
from .rule_choices import drawn_rules

# By scene: the frame rate, the frame range and the mode at its last update.
_last_seen: dict[int, tuple[float, int, int, str]] = {}


@persistent
def _after_load(*_: object) -> None:
    _last_seen.clear()
    forget_remembered()
    forget_roots()
    viewport.forget_previews()
    heat_map.forget()
    rebuilds.cancel()
    edit_list.outdate()
    for scene in bpy.data.scenes:
        _reconnect(scene, is_loading=True)
        if root := root_if_editable(scene):
            remember_settings(scene, root)


@persistent
def _after_update(scene: Scene, depsgraph: Depsgraph) -> None:
    """Ask for a closer look once the edits rest.

    This runs after every edit, so it must be quick.
    """
    if is_isolation(scene):
        return
    edit_list.outdate()
    rebuilds.notice_edit()
    follow_selection(scene)
    seen = frame_rate(scene), scene.frame_start, scene.frame_end, bpy.context.mode
    # An append, or the first update of a copied scene, touches the collections.
    if _last_seen.get(scene.session_uid) != seen or depsgraph.id_type_updated("COLLECTION"):
        was_sculpting = "SCULPT" in _last_seen.get(scene.session_uid, ())
        _last_seen[scene.session_uid] = seen
        forget_roots()
        if (
            was_sculpting
            and _has_multires(present(depsgraph.view_layer).objects.active)
            and root_if_editable(scene)
        ):
            read_again(scene)
        has_arrived = not progress.is_running() and _reconnect(scene)
        if root_of(scene):
            # A glade that has just arrived may have been built for another frame rate.
            rebuilds.rebuild_soon(scene, regardless=has_arrived)
    elif seen[-1] == "OBJECT" and depsgraph.id_type_updated("OBJECT") and root_of(scene):
        rebuilds.rebuild_soon(scene)


@persistent
def _before_data_goes(*_: object) -> None:
    progress.drop()
    GLADE_OT_paint_grass.take_back()
    drawn_rules.clear()
    edit_list.outdate()


@persistent
def _before_save(*_: object) -> None:
    progress.finish()


@persistent
def _after_undo(*_: object) -> None:
    forget_roots()
    rebuilds.pass_over_half_step(forwards=False)


@persistent
def _after_redo(*_: object) -> None:
    forget_roots()
    rebuilds.pass_over_half_step(forwards=True)


def _has_multires(obj: Object | None) -> bool:
    """Whether an object has a Multires modifier, whose sculpting Python cannot read."""
    return obj is not None and any(modifier.type == "MULTIRES" for modifier in obj.modifiers)


def _reconnect(scene: Scene, is_loading: bool = False) -> bool:
    """Connect the scene's materials to its glade, and return whether they had lost it."""
    root = root_of(scene)
    if scene.library or (root and not is_readable(root)):
        return False
    try:
        if is_loading and root and root_if_editable(scene):
            # Migrated at once, so that what the artist does next is told from what the file held.
            migrate(scene, root)
        return glade.reconnect(scene)
    except InputError as error:
        show_error(error)
        return False


_HANDLERS = {
    "load_pre": _before_data_goes,
    "undo_pre": _before_data_goes,
    "redo_pre": _before_data_goes,
    "save_pre": _before_save,
    "load_post": _after_load,
    "depsgraph_update_post": _after_update,
    "undo_post": _after_undo,
    "redo_post": _after_redo,
}


def attach() -> None:
    rebuilds.resume()
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).append(handler)


def detach() -> None:
    progress.finish()
    rebuilds.pause()
    for event, handler in _HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
