"""Does long work between redraws, with a bar in the status bar, until it ends or Esc is pressed.

Work that is quickly over never keeps an event from the artist.
"""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import Context, Operator, UILayout

from ..errors import InputError
from ..rebuild.stepwise import Progress, Work, finished
from .events import redraw_sidebars, stop_timers

# Work runs this long before its first pause. From then on it counts as long.
QUICK_SECONDS = 1.0
# The least and the most time between two pauses. Slow redraws make it longer.
SLICE_SECONDS = (0.25, 2.0)
# These end what was begun before the work, such as a drag, or belong to other operators.
_PASSING = ("MOUSEMOVE", "INBETWEEN_MOUSEMOVE", "TIMER", "WINDOW_DEACTIVATE", "NONE")

# Messages for the status bar, each with its type, such as "WARNING".
Reports = Sequence[tuple[str, str]]


class StoppedError(Exception):
    """Raised inside the work, where it has paused, once the artist has pressed Esc."""


@dataclass
class _Job:
    work: Work[Reports]
    can_stop: bool
    progress: Progress
    is_long: bool = False
    is_working: bool = False
    must_stop: bool = False
    paused_at: float = 0.0
    reports: Reports = ()


_jobs: list[_Job] = []


def is_running() -> bool:
    return bool(_jobs)


def start(work: Work[Reports], can_stop: bool, doing: str = "starting") -> None:
    """Begin the work after the next redraw."""
    finish()
    _jobs.append(_Job(work, can_stop, Progress(0, doing)))
    context: Any = bpy.context
    for window in context.window_manager.windows:
        with context.temp_override(window=window):
            operators: Any = bpy.ops
            operators.glade.watch_progress("INVOKE_DEFAULT")
    show()
    bpy.app.timers.register(_advance, first_interval=0.02)


def finish() -> None:
    """Do the rest of any paused work now, for those who need the glade whole."""
    if _jobs and not (job := _jobs[0]).is_working:
        job.is_working = True
        try:
            job.reports = finished(job.work)
        except (InputError, OSError) as error:
            job.reports = [("ERROR", str(error))]
        finally:
            _end()


def drop() -> None:
    """Forget any paused work, since its data is about to be freed."""
    if _jobs and not _jobs[0].is_working:
        _jobs[0].work.close()
        _end()


def _advance() -> float | None:
    job, now, has_ended = _jobs[0], time.monotonic(), True
    least, most = SLICE_SECONDS
    seconds = min(max(2 * (now - job.paused_at), least), most) if job.is_long else QUICK_SECONDS
    job.is_working = True
    try:
        if job.must_stop:
            job.must_stop = job.can_stop = False
            job.progress = job.work.throw(StoppedError())
        # An Esc is heard only in a pause, so long work takes one more before it ends.
        while True:
            job.progress = next(job.work)
            if time.monotonic() >= now + seconds or (job.is_long and job.progress.share == 1):
                break
        job.is_long, job.is_working, job.paused_at = True, False, time.monotonic()
        has_ended = False
    except StopIteration as end:
        job.reports = end.value
    except (InputError, OSError) as error:
        job.reports = [("ERROR", str(error))]
    finally:
        if has_ended:
            _jobs.clear()
        show()
    return None if has_ended else 0.0


def _end() -> None:
    _jobs.clear()
    stop_timers(_advance)
    show()


def show() -> None:
    context: Any = bpy.context
    for window in context.window_manager.windows:
        with context.temp_override(window=window):
            window.workspace.status_text_set(_draw_status if _jobs else None)
    redraw_sidebars()


def _draw_status(header: Any, _context: Context) -> None:
    row = header.layout.row()
    row.ui_units_x = 20
    draw_progress(row)


def draw_progress(layout: UILayout) -> None:
    for job in _jobs:
        share, doing = job.progress
        # Work that cannot pause stays at no share, and a figure would make it look stuck.
        figure = f", {share:.0%}" if share else ""
        layout.progress(factor=share, text=f"Glade{figure}: {doing}")
        if job.can_stop:
            layout.label(text="Esc to cancel")


@contextmanager
def counting() -> Generator[Callable[[float], None]]:
    """For work that cannot pause for a redraw: a function that shows its share on the pointer."""
    manager: Any = bpy.context.window_manager
    manager.progress_begin(0, 1)
    try:
        yield manager.progress_update
    finally:
        manager.progress_end()


def is_long() -> bool:
    return any(job.is_long for job in _jobs)


class GLADE_OT_watch_progress(Operator):
    bl_idname = "glade.watch_progress"
    bl_label = "Rebuilding"
    bl_description = "Wait for the rebuild that is running, and stop it on Esc"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return is_running()

    def invoke(self, context: Any, event: Any) -> set[Any]:
        manager = context.window_manager
        self._job, self._timer = _jobs[0], manager.event_timer_add(0.05, window=context.window)
        manager.modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Any, event: Any) -> set[Any]:
        job = self._job
        if not any(job is each for each in _jobs):
            for kind, text in job.reports:
                self.report({kind}, text)  # pyright: ignore[reportArgumentType]
            job.reports = ()
            self.cancel(context)
            return {"CANCELLED", "PASS_THROUGH"}
        if event.type == "ESC":
            job.must_stop |= job.can_stop and job.is_long and event.value == "PRESS"
            return {"PASS_THROUGH"}  # A slider that is still held must let go before any undo.
        # An edit of the half-built glade could be neither kept nor taken back.
        is_harmless = event.value == "RELEASE" or event.type.startswith(_PASSING)
        return {"RUNNING_MODAL" if job.is_long and not is_harmless else "PASS_THROUGH"}

    def cancel(self, context: Any) -> None:
        context.window_manager.event_timer_remove(self._timer)
