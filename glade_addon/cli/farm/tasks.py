"""One task of a job, as a farm's machine runs it. Any may be run again, or beside any other."""

from dataclasses import dataclass, replace
from pathlib import Path

import bpy

from ...errors import InputError
from ...render.contact_sheet import write_contact_sheet
from ...render.frames import FRAMES_FOLDER, FrameJob
from ...render.output import OutputFolder
from ...render.progress import Progress
from ..arguments import Request, parse_arguments
from ..messages import say
from ..rendering import render, seed_output
from ..source import Source, grow_shot, open_source, write_recipe
from .job import LAST_TASK, SCENE_FILE, Job


def run_task(folder: Path, out: Path, task: int) -> None:
    """Run a task of the job in `folder`, and write its results into `out`."""
    job = Job.read(folder)
    if not LAST_TASK <= task <= job.tasks:
        raise InputError(f"There is no task {task}. This job has 1 to {job.tasks}, and then 0.")
    if list(bpy.app.version[:2]) < job.blender:
        raise InputError(
            f"This is Blender {bpy.app.version_string}, and the job needs "
            f"{job.blender[0]}.{job.blender[1]} or later, in which it was written."
        )
    request = replace(
        parse_arguments(["render"]),
        scene=folder / SCENE_FILE,
        out=out,
        seeds=job.seeds,
        camera=job.camera,
    )
    OutputFolder(out, say).check()
    opened = _OpenJob(job, request, open_source(request))
    if task == LAST_TASK:
        opened.finish()
    else:
        opened.render(task)


@dataclass(frozen=True)
class _OpenJob:
    job: Job
    request: Request
    source: Source

    def render(self, task: int) -> None:
        share = self.job.share(task)
        progress = Progress(sum(map(len, share.values())))
        for seed, frames in share.items():
            output = seed_output(self.request, seed)
            output.check([FRAMES_FOLDER])
            if seed is not None and self._frames(seed, frames).missing():
                grow_shot(self.source, self.request, seed)
                write_recipe(self.source, seed, output)
            request = replace(self.request, frames=frames)
            render(self.source, request, output, progress, self._origin(seed))

    def finish(self) -> None:
        job = self.job
        unfinished = [
            str(task)
            for task in range(1, job.tasks + 1)
            if any(self._frames(*part).missing() for part in job.share(task).items())
        ]
        if unfinished:
            raise OSError(
                f"Frames are missing from {self.request.out}. "
                f"Run these tasks again, and then this one: {','.join(unfinished)}"
            )
        say("All frames are there")
        pictures: dict[str, Path] = {}
        for seed in job.seeds or [None]:
            frames = self._frames(seed, job.frames)
            pictures[f"seed {seed}"] = frames.picture(job.frames[0])
            if job.video:
                say(f"Wrote {frames.write_video()}")
        if job.seeds:
            say(f"Wrote {write_contact_sheet(pictures, OutputFolder(self.request.out, say))}")

    def _frames(self, seed: int | None, frames: list[int]) -> FrameJob:
        output = seed_output(self.request, seed)
        return FrameJob(self.source.scene, frames, output, self._origin(seed))

    def _origin(self, seed: int | None) -> str:
        """Stands in for the scene's digest, which would differ from one machine to the next."""
        return f"{self.job.origin} {seed}"
