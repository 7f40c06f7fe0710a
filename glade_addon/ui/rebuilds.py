"""Keeps a glade in step with its settings: soon after a change, and through undo and redo.

Blender records an undo step as soon as a setting changes, and the rebuild records a second. The
first holds new settings with the old glade, so undo and redo pass over it.
"""

from collections.abc import Generator
from contextlib import contextmanager
from typing import Any

import bpy

from .. import scene as glade
from ..errors import InputError
from ..scene.clock import frame_rate
from ..scene.glade import BUILT
from ..scene.root import BUILD_SETTINGS
from .messages import show_error
from .roots import editable_root

# How long the settings must rest. Each change starts the wait again, so a drag queues nothing.
REST_SECONDS = 0.3

_waiting: set[int] = set()  # Scenes, by session_uid.
# By a root's record of its build, the inputs that it had when that record was first seen.
_inputs_by_build: dict[str, object] = {}


def is_behind(scene: Any) -> bool:
    """Whether the settings or the frame rate have changed since the glade was built."""
    root = editable_root(scene)
    if root is None or BUILT not in root:
        return False
    built = root[BUILT].to_dict()
    if "" in built.values():  # A system waits for one of its meshes to leave Edit mode.
        return scene == bpy.context.scene and bpy.context.mode == "OBJECT"
    inputs = root[BUILD_SETTINGS].to_dict(), frame_rate(scene)
    return _inputs_by_build.setdefault(repr(built), inputs) != inputs


def note_build(scene: Any) -> None:
    """Take the glade to be in step, unless this build is known to come from other settings."""
    is_behind(scene)


@contextmanager
def following(scene: Any) -> Generator[None]:
    """Rebuild soon, if the block changes a build setting."""
    note_build(scene)
    yield
    if is_behind(scene):
        rebuild_soon(scene)


def rebuild_now(scene: Any) -> list[str]:
    _waiting.discard(scene.session_uid)
    systems = glade.rebuild(scene)
    note_build(scene)
    return systems


def catch_up(scene: Any) -> None:
    """Do not wait for a rebuild that is due."""
    if is_behind(scene):
        _rebuild_as_undo_step(scene)


def rebuild_soon(scene: Any) -> None:
    if bpy.app.background:  # No timer runs there.
        return
    _waiting.add(scene.session_uid)
    _stop(_rebuild_waiting)
    bpy.app.timers.register(_rebuild_waiting, first_interval=REST_SECONDS)


def pass_over_half_step(forwards: bool) -> None:
    """After an undo or a redo: take one more, if this step has settings but not their glade."""
    cancel()
    if not bpy.app.background and is_behind(bpy.context.scene):
        bpy.app.timers.register(_redo if forwards else _undo)


def cancel() -> None:
    _waiting.clear()
    for timer in (_rebuild_waiting, _undo, _redo):
        _stop(timer)


def _rebuild_waiting() -> float | None:
    if _is_busy():
        return REST_SECONDS
    scenes = [s for s in bpy.data.scenes if s.session_uid in _waiting and editable_root(s)]
    _waiting.clear()
    for scene in scenes:
        try:
            _rebuild_as_undo_step(scene)
        except InputError as error:
            show_error(error)
    return None


def _rebuild_as_undo_step(scene: Any) -> None:
    # Undo restores only what differs between steps, so a change outside any step would survive it.
    if rebuild_now(scene) and not bpy.app.background:
        bpy.ops.ed.undo_push(message="Rebuild Glade")


def _is_busy() -> bool:
    """A render or a transform holds on to data that a rebuild may delete."""
    manager: Any = bpy.context.window_manager
    running = [op.bl_idname for window in manager.windows for op in window.modal_operators]
    return bpy.app.is_job_running("RENDER") or any(n.startswith("TRANSFORM_OT") for n in running)


def _undo() -> None:
    _step(bpy.ops.ed.undo)


def _redo() -> None:
    _step(bpy.ops.ed.redo)


def _step(operator: Any) -> None:
    # Adjust Last Operation undoes and then runs its operator, which may have caught up by now.
    if not is_behind(bpy.context.scene):
        return
    if operator.poll():
        operator()
    else:
        rebuild_soon(bpy.context.scene)


def _stop(timer: Any) -> None:
    if bpy.app.timers.is_registered(timer):
        bpy.app.timers.unregister(timer)
