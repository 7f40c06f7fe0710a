"""Keeps a glade in step with its inputs: soon after a change, and through undo and redo.

Blender records an undo step as soon as a setting changes or a landmark moves, and the rebuild
records a second. The first holds new inputs with the old glade, so undo and redo pass over it.
"""

from collections.abc import Callable
from typing import Any

import bpy
from bpy.types import Scene

from .. import scene as glade
from ..blender.typed import present, scene_of
from ..errors import InputError
from ..rebuild.steps import BUILT, WHOLE
from ..scene.glade import glade_digest
from .messages import show_error
from .roots import root_if_editable

# How long the settings must rest. Each change starts the wait again, so a drag queues nothing.
REST_SECONDS = 0.3

# By a scene's session_uid, whether to rebuild it even if it seems to be in step.
_waiting: dict[int, bool] = {}
# By a scene's session_uid, the inputs that a rebuild has refused.
_refused: dict[int, str] = {}
# By a scene's session_uid, why it did.
_reasons: dict[int, str] = {}


def is_behind(scene: Scene) -> bool:
    """Whether the settings, the frame rate or the artist's work have changed since the build."""
    root = root_if_editable(scene)
    if root is None or BUILT not in root:
        return False
    if "" in root[BUILT].values():  # A system waits for one of its meshes to leave Edit mode.
        return scene == scene_of(bpy.context) and bpy.context.mode == "OBJECT"
    return _inputs(scene) != root[BUILT].get(WHOLE)


def _can_catch_up(scene: Scene) -> bool:
    """Whether a rebuild is due that has not been refused, so that a fault is reported only once."""
    refused = _refused.get(scene.session_uid)
    return is_behind(scene) and (refused is None or refused != _inputs(scene))


def refusal(scene: Scene) -> str:
    """Why the scene's glade does not show its settings, if the last rebuild was refused."""
    return _reasons.get(scene.session_uid, "")


def after_tool(scene: Scene) -> None:
    """Let the glade adapt to what a tool has done, once the artist pauses. A script cannot wait."""
    if bpy.app.background:
        catch_up(scene)
    else:
        rebuild_soon(scene)


def rebuild_now(scene: Scene) -> list[str]:
    _waiting.pop(scene.session_uid, None)
    _refused.pop(scene.session_uid, None)
    _reasons.pop(scene.session_uid, None)
    return glade.rebuild(scene)


def catch_up(scene: Scene) -> None:
    """Run a rebuild that is due now, without waiting for the settings to rest."""
    if is_behind(scene):
        _rebuild_as_undo_step(scene)


def rebuild_soon(scene: Scene, regardless: bool = False) -> None:
    """Rebuild once the settings rest, if the glade is behind by then or `regardless`."""
    if bpy.app.background:  # No timer runs there.
        return
    _waiting[scene.session_uid] = regardless or _waiting.get(scene.session_uid, False)
    _stop(_rebuild_waiting)
    bpy.app.timers.register(_rebuild_waiting, first_interval=REST_SECONDS)


def pass_over_half_step(forwards: bool) -> None:
    """After an undo or a redo: take one more, if this step has settings but not their glade."""
    cancel()
    if not bpy.app.background and _can_catch_up(scene_of(bpy.context)):
        bpy.app.timers.register(_redo if forwards else _undo)


def cancel() -> None:
    _waiting.clear()
    _reasons.clear()
    pause()


def pause() -> None:
    for timer in (_rebuild_waiting, _undo, _redo):
        _stop(timer)


def resume() -> None:
    """Restart the wait after Reload Scripts, which must not lose a change that was waiting."""
    if _waiting:
        bpy.app.timers.register(_rebuild_waiting, first_interval=REST_SECONDS)


def _rebuild_waiting() -> float | None:
    if is_busy():
        return REST_SECONDS
    scenes = [s for s in bpy.data.scenes if s.session_uid in _waiting and root_if_editable(s)]
    for scene in scenes:
        if scene.session_uid in _reasons and not is_behind(scene):
            del _reasons[scene.session_uid]
    scenes = [scene for scene in scenes if _waiting[scene.session_uid] or _can_catch_up(scene)]
    _waiting.clear()
    for scene in scenes:
        try:
            _rebuild_as_undo_step(scene)
        except InputError as error:
            _refused[scene.session_uid], _reasons[scene.session_uid] = _inputs(scene), str(error)
            show_error(error)
    return None


def _inputs(scene: Scene) -> str:
    try:
        return glade_digest(scene)
    except InputError as error:
        return str(error)


def _rebuild_as_undo_step(scene: Scene) -> None:
    # Undo restores only what differs between steps, so a change outside any step would survive it.
    root = present(root_if_editable(scene))
    before = root.get(BUILT, {}).get(WHOLE)
    changed = rebuild_now(scene) or present(root_if_editable(scene))[BUILT][WHOLE] != before
    if changed and not bpy.app.background:
        bpy.ops.ed.undo_push(message="Rebuild Glade")


def is_busy() -> bool:
    """Whether a render, a transform or a stroke holds on to data that a rebuild may delete."""
    manager = bpy.context.window_manager
    modal = [operator for window in manager.windows for operator in window.modal_operators]
    # Duplicate and Extrude are macros that end in a transform.
    running = [step.bl_idname for operator in modal for step in (operator, *operator.macros)]
    holding = ("TRANSFORM_OT", "GLADE_OT_paint_grass", "GLADE_OT_draw_feature")
    return bpy.app.is_job_running("RENDER") or any(name.startswith(holding) for name in running)


def _undo() -> None:
    _step(bpy.ops.ed.undo)


def _redo() -> None:
    _step(bpy.ops.ed.redo)


def _step(operator: Any) -> None:
    # Adjust Last Operation undoes and then runs its operator, which may have caught up by now.
    if not _can_catch_up(scene_of(bpy.context)):
        return
    if operator.poll():
        operator()
    else:
        rebuild_soon(scene_of(bpy.context))


def _stop(timer: Callable[[], float | None]) -> None:
    if bpy.app.timers.is_registered(timer):
        bpy.app.timers.unregister(timer)
