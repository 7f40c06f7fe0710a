"""Notices what is dragged from Glade's asset library, and lets it join the scene's glade."""

from collections.abc import Sequence
from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.types import Context, Object, Scene

from ..asset_library.joining import drop_leftovers, grow_biome, join_asset, stand_upright
from ..authoring.painting.targets import closest, targets
from ..blender.typed import scene_of, view_layer_of
from ..errors import InputError
from ..rebuild import tags
from . import rebuilds
from .events import stop_timers
from .messages import show_error
from .operators.base import glade_on_trial, prepare_change, select_only
from .roots import cached_search, root_if_editable

# Metres from a mesh within which an object counts as dropped on it.
_NEAR = 0.5
# The session_uid of each library object that was there before the last import, and of each that
# has joined by itself.
_earlier: set[int] = set()
_joined: set[int] = set()


def from_library(scene: Scene) -> list[Object]:
    """The objects from the library that have not joined a glade."""
    return [*filter(_is_from_library, cached_search(scene, _search))]


def join_glade(context: Context, objects: Sequence[Object]) -> None:
    """Let objects from the library join the scene's glade. A scene with none gets one."""
    scene = scene_of(context)
    view_layer_of(context).update()
    for obj in objects:
        if tags.LIBRARY_BIOME in obj:
            _grow(context, obj)
        else:
            with glade_on_trial(context) as build:
                join_asset(build, obj)
    drop_leftovers()
    rebuilds.rebuild_now(scene)


def _grow(context: Context, dropped: Object) -> None:
    name, place = dropped[tags.LIBRARY_BIOME], dropped.matrix_world.translation.copy()
    bpy.data.objects.remove(dropped)
    depsgraph = context.evaluated_depsgraph_get()
    meshes = [obj for obj in targets(view_layer_of(context)) if not _is_from_library(obj)]
    hit = closest(depsgraph, meshes, place)
    mesh = hit.target if hit and max(abs(hit.point - place)) < _NEAR else None
    if handle := grow_biome(scene_of(context), name, place, mesh):
        select_only(context, [handle])


def _is_from_library(obj: Object) -> bool:
    return (tags.LIBRARY_ASSET in obj or tags.LIBRARY_BIOME in obj) and not obj.library


def _search(scene: Scene) -> list[Object]:
    return [*filter(_is_from_library, scene.objects)]


@persistent
def _before_import(*_: object) -> None:
    if not bpy.app.timers.is_registered(_receive):
        _earlier.clear()
        _earlier.update(obj.session_uid for obj in bpy.data.objects if _is_from_library(obj))


@persistent
def _after_import(*_: object) -> None:
    # Blender puts a dropped object in its place only afterwards.
    if not bpy.app.timers.is_registered(_receive):
        bpy.app.timers.register(_receive, first_interval=0.05)


def _receive() -> float | None:
    context, scene = bpy.context, scene_of(bpy.context)
    if rebuilds.is_busy():
        return rebuilds.REST_SECONDS
    arrived = [obj for obj in _search(scene) if obj.session_uid not in _earlier]
    has_glade = bool(root_if_editable(scene))
    joining = [obj for obj in arrived if has_glade or tags.LIBRARY_BIOME in obj]
    changed = [obj for obj in arrived if stand_upright(obj)] + joining
    _joined.update(obj.session_uid for obj in joining)
    try:
        if joining:
            prepare_change(context)
            join_glade(context, joining)
    except InputError as error:
        show_error(error)
    if changed:
        bpy.ops.ed.undo_push(message="Place Glade Asset")
    return None


def _pass_over_drop(step: Any) -> None:
    """Take one more step, if this one holds what was dropped but had yet to join."""

    def again() -> None:
        if step.poll():
            step()

    if _joined and any(obj.session_uid in _joined for obj in _search(scene_of(bpy.context))):
        bpy.app.timers.register(again)


@persistent
def _after_undo(*_: object) -> None:
    _pass_over_drop(bpy.ops.ed.undo)


@persistent
def _after_redo(*_: object) -> None:
    _pass_over_drop(bpy.ops.ed.redo)


_HANDLERS = {
    "blend_import_pre": _before_import,
    "blend_import_post": _after_import,
    "undo_post": _after_undo,
    "redo_post": _after_redo,
}


def attach() -> None:
    for event, handler in () if bpy.app.background else _HANDLERS.items():
        getattr(bpy.app.handlers, event).append(handler)


def detach() -> None:
    for event, handler in () if bpy.app.background else _HANDLERS.items():
        getattr(bpy.app.handlers, event).remove(handler)
    stop_timers(_receive)
