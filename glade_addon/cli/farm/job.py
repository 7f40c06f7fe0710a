"""What a farm job renders, and how that is shared among its tasks."""

import json
import math
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from ...errors import InputError
from ...files import file_digest

JOB_FILE, SCENE_FILE, CODE_FILE, SCRIPT_FILE = "job.json", "scene.blend", "glade.zip", "task.py"
SCHEDULER_FILES = {"openjd": "template.yaml", "slurm": "job.sbatch"}
# A Slurm array ends at 1,000 unless its site allows more.
MOST_TASKS = 1000
# Enough to outweigh a task's start, in which Blender opens the scene and compiles its shaders.
FRAMES_IN_A_TASK = 10
# The others count from 1.
LAST_TASK = 0


@dataclass(frozen=True)
class Job:
    """The content of job.json. It holds all the user's text, so no scheduler reads any."""

    frames: list[int]
    seeds: list[int] | None
    tasks: int
    video: bool
    camera: str | None
    # The same for two jobs only if they give the same pictures, so that a job can resume.
    origin: str
    blender: list[int]
    scene_digest: str
    # The size in bytes of each file that the scene uses.
    files: dict[str, int]

    @classmethod
    def read(cls, folder: Path) -> Self:
        """The job in a folder. Raises InputError if any of its files is missing or changed."""
        path = folder / JOB_FILE
        try:
            job = cls(**json.loads(path.read_bytes()))
        except (FileNotFoundError, ValueError, TypeError) as error:
            raise _changed(path) from error
        if not (scene := folder / SCENE_FILE).is_file() or file_digest(scene) != job.scene_digest:
            raise _changed(scene)
        for name, size in job.files.items():
            if not (path := folder / name).is_file() or path.stat().st_size != size:
                raise _changed(path)
        return job

    def text(self) -> str:
        return json.dumps(asdict(self)) + "\n"

    def share(self, task: int) -> dict[int | None, list[int]]:
        """A task's frames, by their seed. That is None in a job of one glade."""
        seeds, count = self.seeds or [None], len(self.frames)
        first, end = (len(seeds) * count * number // self.tasks for number in (task - 1, task))
        return {
            seeds[place]: self.frames[max(first - place * count, 0) : end - place * count]
            for place in range(first // count, (end - 1) // count + 1)
        }


def count_tasks(seeds: int, frames: int, wanted: int | None) -> int:
    usual = seeds * math.ceil(frames / FRAMES_IN_A_TASK)
    return min(wanted or usual, seeds * frames, MOST_TASKS)


def _changed(path: Path) -> InputError:
    return InputError(
        f"{path} is missing, or not as the farm command wrote it. "
        "Copy the job's whole folder, or write the job again."
    )
