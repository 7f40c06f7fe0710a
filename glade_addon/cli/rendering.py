"""The `render` command, and its report of progress."""

import signal
import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from bpy.types import Scene

from ..render.frames import FrameJob, whole_range
from ..render.output import OutputFolder
from ..render.overrides import overridden
from ..render.progress import Progress
from ..render.quality import using_quality
from .arguments import Request
from .messages import say
from .source import Source

_FIRST_TRY_QUALITY = "draft"


def chosen_frames(scene: Scene, request: Request) -> Sequence[int]:
    if isinstance(request.frames, list):
        return request.frames
    return whole_range(scene) if request.frames or request.video else [scene.frame_current]


def seed_output(request: Request, seed: int | None) -> OutputFolder:
    return OutputFolder(request.out / f"seed_{seed:04}" if request.seeds else request.out, say)


def render(
    source: Source, request: Request, output: OutputFolder, progress: Progress, origin: str = ""
) -> Path:
    """Render the request's frames and video. Returns a picture of the first frame."""
    scene = source.scene
    frames = chosen_frames(scene, request)
    with ExitStack() as overrides:
        if request.command is None and request.quality is None and source.is_new:
            overrides.enter_context(using_quality(scene, _FIRST_TRY_QUALITY))
        if request.camera is not None:
            chosen = scene.camera
            for marker in scene.timeline_markers:  # These would switch to their own cameras.
                overrides.enter_context(overridden(marker, {"camera": None}))
            scene.camera = chosen  # Changing one marker makes Blender obey the others at once.
        job = FrameJob(scene, frames, output, origin)
        _render_missing(job, len(frames), progress)
    if stale := job.count_stale():
        say(f"Note: {stale} other frame(s) in {output.path} are of another scene or other settings")
    if request.video:
        say(f"Wrote {job.write_video()}")
    return job.picture(frames[0])


def _render_missing(job: FrameJob, count: int, progress: Progress) -> None:
    missing = job.missing()
    finished = count - len(missing)
    progress.skipped += finished
    resumed = f", after {finished} already rendered from this scene" if finished else ""
    say(f"Rendering {len(missing)} frame(s){resumed}")
    for frame in missing:
        start = time.monotonic()
        with _ctrl_c_ends_the_process():
            path = job.render(frame)
        say(f"Wrote {path} ({progress.advance(time.monotonic() - start)})")


@contextmanager
def _ctrl_c_ends_the_process() -> Generator[None]:
    """Let Ctrl-C end the process at once.

    A KeyboardInterrupt would wait for the frame, and Cycles or a handler would swallow it.
    """
    before = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler if before is None else before)
