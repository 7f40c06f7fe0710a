"""Keeps a glade in step with its inputs: soon after a change, and through undo and redo.

Blender records an undo step as soon as a setting changes or a landmark moves, and the rebuild
records a second. The first holds new inputs with the old glade, so undo and redo pass over it.

A rebuild that the artist causes runs between redraws. Esc undoes it, and takes back the settings
that caused it.
"""

from collections.abc import Generator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Scene

from .. import scene as glade
from ..blender.typed import present, scene_of
from ..errors import InputError
from ..rebuild.root import read_value
from ..rebuild.steps import BUILT, WHOLE
from ..rebuild.stepwise import Progress, Stepwise, Work
from ..recipe import SETTINGS, Value
from ..scene.built_settings import restore_settings
from ..scene.glade import glade_digest
from . import checkpoints, progress
from .events import stop_timers
from .messages import show_error
from .progress import Reports
from .roots import forget_roots, root_if_editable

# How long the settings must rest. Each change starts the wait again, so a drag queues nothing.
REST_SECONDS = 0.3
_STEP_NAME = "Rebuild Glade"
STOPPED = "You stopped the rebuild, so the glade has not adapted to your last edit. Press Rebuild."

# By a scene's session_uid, whether to rebuild it even if it seems to be in step.
_waiting: dict[int, bool] = {}
# By a scene's session_uid, the inputs that a rebuild has refused.
_refused: dict[int, str] = {}
# By a scene's session_uid, why it did.
_reasons: dict[int, str] = {}
# By a scene's session_uid, its live values from before a preset that it does not show yet.
_before_preset: dict[int, dict[str, Value]] = {}


class _Undoing:
    """A stopped rebuild leaves an undo step that changes nothing, which undo passes over too."""

    is_on_empty_step = False
    owes_a_step = False


def is_behind(scene: Scene) -> bool:
    """Whether the settings, the frame rate or the artist's work have changed since the build."""
    root = root_if_editable(scene)
    if root and checkpoints.is_midway(scene):
        return True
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


@Stepwise
def rebuild_now(scene: Scene) -> Work[list[str]]:
    progress.finish()
    if not progress.is_running():
        checkpoints.mark(scene, midway=False)
    for by_scene in (_waiting, _refused, _reasons):
        by_scene.pop(scene.session_uid, None)
    steps = yield from glade.rebuild.in_steps(scene)
    _before_preset.pop(scene.session_uid, None)
    return steps


def keep_live_values(scene: Scene) -> None:
    """Call this before a preset replaces them, so that Esc can take the whole preset back."""
    root = present(root_if_editable(scene))
    live = {key: read_value(root, key) for key, declared in SETTINGS.items() if declared.live}
    _before_preset.setdefault(scene.session_uid, live)


def start(scene: Scene, work: Work[Reports], step_name: str = "") -> None:
    """Do work that rebuilds the scene's glade between redraws, as one undo step.

    It replaces the step `step_name`, which is that of the operator that starts it.
    """
    can_stop = checkpoints.is_possible() or not step_name
    progress.start(_stoppable(scene.session_uid, work, step_name), can_stop)


def _stoppable(uid: int, work: Work[Reports], step_name: str) -> Work[Reports]:
    name, has_checkpoint = step_name or _STEP_NAME, checkpoints.is_possible()
    checkpoints.mark(_scene(uid), midway=False)
    # Even if Blender has just recorded a step: a script's changes may be in none.
    if has_checkpoint and step_name:
        checkpoints.replace_step(name)
    elif has_checkpoint:
        bpy.ops.ed.undo_push(message=name)
    built_before = _built_digest(_scene(uid))
    live_before = _before_preset.get(uid, {})
    checkpoints.mark(_scene(uid), midway=True)
    try:
        reports = yield from work
        yield Progress(0.99, "evaluating")
        _evaluate()
        yield Progress(1, "drawing")
    except progress.StoppedError:
        if has_checkpoint:
            checkpoints.go_back(uid)
        yield from _take_back(_scene(uid), built_before, live_before)
        reports = [("INFO", "Rebuild cancelled")]
    except Exception:
        _record(uid, name)
        raise
    _record(uid, name)
    return reports


def _take_back(scene: Scene, built: str, live: dict[str, Value]) -> Work[None]:
    """Make the settings and the glade agree again, after a rebuild was stopped."""
    cancel()
    forget_roots()
    if root := root_if_editable(scene):
        restore_settings(scene, root, built)
        glade.write_values(root, live)
        if checkpoints.is_midway(scene):  # There was no undo, so what was built must be built back.
            yield from glade.rebuild.in_steps(scene)
        elif is_behind(scene):
            _refused[scene.session_uid], _reasons[scene.session_uid] = _inputs(scene), STOPPED
    _evaluate()
    _Undoing.is_on_empty_step = True


def _record(uid: int, name: str) -> None:
    checkpoints.mark(_scene(uid), midway=False)
    forget_roots()
    checkpoints.replace_step(name)


def _evaluate() -> None:
    for window in bpy.context.window_manager.windows:
        window.view_layer.update()


def _scene(uid: int) -> Scene:
    return next(scene for scene in bpy.data.scenes if scene.session_uid == uid)


def _built_digest(scene: Scene) -> str:
    root = root_if_editable(scene)
    return root.get(BUILT, {}).get(WHOLE, "") if root else ""


def notice_edit() -> None:
    """Call this after any change to a scene, since it may have brought an undo step."""
    if not progress.is_running():
        _Undoing.is_on_empty_step = False


def catch_up(scene: Scene) -> None:
    """Run a rebuild that is due now, without waiting for the settings to rest."""
    progress.finish()
    if is_behind(scene):
        _rebuild_as_undo_step(scene)


def rebuild_soon(scene: Scene, regardless: bool = False) -> None:
    """Rebuild once the settings rest, if the glade is behind by then or `regardless`."""
    if bpy.app.background:  # No timer runs there.
        return
    _waiting[scene.session_uid] = regardless or _waiting.get(scene.session_uid, False)
    stop_timers(_rebuild_waiting)
    bpy.app.timers.register(_rebuild_waiting, first_interval=REST_SECONDS)


def pass_over_half_step(forwards: bool) -> None:
    """After an undo or a redo: take one more, if this step has settings but not their glade."""
    if progress.is_running():
        return
    cancel()
    _Undoing.owes_a_step = not forwards and (_Undoing.owes_a_step or _Undoing.is_on_empty_step)
    _Undoing.is_on_empty_step = False
    if not bpy.app.background and (_Undoing.owes_a_step or _can_catch_up(scene_of(bpy.context))):
        bpy.app.timers.register(_redo if forwards else _undo)


def cancel() -> None:
    _waiting.clear()
    _reasons.clear()
    _before_preset.clear()
    pause()


def pause() -> None:
    stop_timers(_rebuild_waiting, _undo, _redo)


def resume() -> None:
    """Restart the wait after Reload Scripts, which must not lose a change that was waiting."""
    if _waiting:
        bpy.app.timers.register(_rebuild_waiting, first_interval=REST_SECONDS)


def _rebuild_waiting() -> float | None:
    if is_busy():
        return REST_SECONDS
    scenes = [s for s in bpy.data.scenes if s.session_uid in _waiting and root_if_editable(s)]
    for scene in scenes:
        uid, regardless = scene.session_uid, _waiting.pop(scene.session_uid)
        if _can_catch_up(scene):
            start(scene, _catching_up(scene))
            return REST_SECONDS if _waiting else None
        if regardless:
            with _noting_refusal(scene):
                _rebuild_as_undo_step(scene)
        elif (uid in _reasons or uid in _before_preset) and not is_behind(scene):
            _reasons.pop(uid, None)
            _before_preset.pop(uid, None)
    _waiting.clear()
    return None


def _catching_up(scene: Scene) -> Work[Reports]:
    with _noting_refusal(scene):
        yield from rebuild_now.in_steps(scene)
    return ()


@contextmanager
def _noting_refusal(scene: Scene) -> Generator[None]:
    try:
        yield
    except InputError as error:
        _refused[scene.session_uid], _reasons[scene.session_uid] = _inputs(scene), str(error)
        show_error(error)


def _inputs(scene: Scene) -> str:
    try:
        return glade_digest(scene)
    except InputError as error:
        return str(error)


def _rebuild_as_undo_step(scene: Scene) -> None:
    # Undo restores only what differs between steps, so a change outside any step would survive it.
    before = _built_digest(scene)
    changed = rebuild_now(scene) or _built_digest(scene) != before
    if changed and not bpy.app.background:
        bpy.ops.ed.undo_push(message=_STEP_NAME)


def is_busy() -> bool:
    """Whether a rebuild runs, or a render, a transform or a stroke holds on to data."""
    if progress.is_running():
        return True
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
        if not _Undoing.owes_a_step:
            return
        _Undoing.owes_a_step = False
    if operator.poll():
        operator()
    else:
        _Undoing.owes_a_step = False
        rebuild_soon(scene_of(bpy.context))
