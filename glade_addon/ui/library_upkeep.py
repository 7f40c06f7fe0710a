"""Makes the asset library while the artist works on, and renews it when Glade has changed."""

import subprocess
from collections.abc import Callable
from typing import Any, NamedTuple

import bpy

from ..asset_library import folder
from ..errors import InputError
from .events import stop_timers

_POLL_SECONDS = 0.5


class _Job(NamedTuple):
    process: subprocess.Popen[bytes]
    then: Callable[[], object] | None


_job: _Job | None = None
# Why the library was not made, for the panel to show.
failure = ""


def is_making() -> bool:
    return _job is not None


def make_now() -> None:
    place = folder.library_folder()
    if not folder.is_current(place):
        folder.finish_making(folder.start_making(place), place)


def make_soon(then: Callable[[], object] | None = None) -> None:
    """Have the library made unless it is current, and `then` call a function."""
    global _job, failure
    failure, place = "", folder.library_folder()
    if _job:
        _job = _job._replace(then=then or _job.then)
    elif not folder.is_current(place):
        _job = _Job(folder.start_making(place), then)
        bpy.app.timers.register(_watch, first_interval=_POLL_SECONDS, persistent=True)
    elif then:
        then()


def _watch() -> float | None:
    global _job, failure
    assert _job
    if _job.process.poll() is None:
        return _POLL_SECONDS
    (process, then), _job = _job, None
    try:
        folder.finish_making(process, folder.library_folder())
        if then:
            then()
    except InputError as error:
        failure = str(error)
    _refresh_editors()
    return None


def _refresh_editors() -> None:
    context: Any = bpy.context
    for window in context.window_manager.windows:
        for area in window.screen.areas:
            area.tag_redraw()
            if area.ui_type == "ASSETS":
                with context.temp_override(window=window, area=area):
                    bpy.ops.asset.library_refresh()


def _renew() -> None:
    if folder.is_registered():
        make_soon()


def attach() -> None:
    if not bpy.app.background:
        bpy.app.timers.register(_renew, first_interval=1, persistent=True)


def detach() -> None:
    """A Blender that is making the library goes on, and ends by itself."""
    global _job
    _job = None
    stop_timers(_renew, _watch)
