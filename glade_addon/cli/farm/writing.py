"""Writes a job's folder, which needs nothing but Blender wherever it is taken."""

import hashlib
import re
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

import bpy

from ...blender.typed import present
from ...files import file_digest
from ...render.frames import check_camera
from ...render.output import OutputFolder
from ...render.scene_digest import scene_digest
from ..arguments import Request
from ..messages import say
from ..package import ROOT, write_sources
from ..rendering import chosen_frames
from ..source import Source, grow_shot, open_source
from .gathering import gather_files
from .job import (
    CODE_FILE,
    JOB_FILE,
    SCENE_FILE,
    SCHEDULER_FILES,
    SCRIPT_FILE,
    Job,
    count_tasks,
)

FARM_FOLDER = "farm"
_TEMPLATES = ROOT / "assets" / "farm"
_CODE = (
    *("__init__.py", "build.py", "blender_manifest.toml", "LICENSE", "glade_addon", "node_groups"),
    *("assets/biomes", "assets/presets"),
)
_HOW_TO_START = {"openjd": "openjd run template.yaml", "slurm": "sbatch job.sbatch"}
_LONGEST_NAME = 40


class _Blanks(Template):
    delimiter = "@"  # The shell has a use for the dollar, and a job template for braces.


def write_job(request: Request) -> None:
    folder, scheduler = OutputFolder(request.out / FARM_FOLDER, say), present(request.scheduler)
    folder.check(files=[JOB_FILE, SCENE_FILE, CODE_FILE, SCRIPT_FILE, *SCHEDULER_FILES.values()])
    source = open_source(request)
    seeds = request.seeds or [source.recipe.seed]
    grow_shot(source, request, seeds[0], is_first=True)
    check_camera(source.scene)
    frames = list(chosen_frames(source.scene, request))

    origin = hashlib.sha256(ascii((scene_digest(source.scene), request.camera)).encode())
    files = gather_files()
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        for file in write_sources(scratch / CODE_FILE, _CODE):
            origin.update(file.read_bytes())
        _save_scene(scratch / SCENE_FILE)
        job = Job(
            frames,
            request.seeds,
            count_tasks(len(seeds), len(frames), request.tasks),
            request.video,
            request.camera,
            origin.hexdigest(),
            list(bpy.app.version[:2]),
            file_digest(scratch / SCENE_FILE),
            {name: path.stat().st_size for name, path in files.items()},
        )
        texts = {JOB_FILE: job.text(), SCRIPT_FILE: _template(SCRIPT_FILE)}
        for key, name in SCHEDULER_FILES.items():
            # One that an earlier job left would have the wrong number of tasks.
            if key == scheduler or (folder.path / name).exists():
                texts[name] = _Blanks(_template(name)).substitute(
                    name=_job_name(source, request), tasks=job.tasks
                )
        for name, text in texts.items():
            (scratch / name).write_bytes(text.encode())  # Slurm refuses Windows line ends.
        for name, path in files.items():
            folder.copy_in(name, {name: path})
        folder.publish(JOB_FILE, {path.name: path for path in sorted(scratch.iterdir())})
    say(
        f"Wrote {folder.path}: {len(seeds) * len(frames)} frame(s) in {job.tasks} task(s), and a "
        f"last task. Start it from that folder with: {_HOW_TO_START[scheduler]}"
    )


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def _job_name(source: Source, request: Request) -> str:
    """The name in the scheduler's queue. None of its characters means anything to a scheduler."""
    name = request.scene.stem if isinstance(request.scene, Path) else source.recipe.preset
    return "-".join(["glade", *re.findall("[A-Za-z0-9_]+", name)])[:_LONGEST_NAME]


def _save_scene(path: Path) -> None:
    try:
        bpy.ops.wm.save_as_mainfile(
            filepath=str(path), copy=True, compress=True, relative_remap=False
        )
    except RuntimeError as error:
        raise OSError(f"The job's scene was not saved. {str(error).strip()}") from error
