"""Carries a request out: first every check, then the work."""

from pathlib import Path

from ..recipe import presets
from ..render.contact_sheet import SHEET_FILE, write_contact_sheet
from ..render.frames import FRAMES_FOLDER, VIDEO_FILE, check_camera
from ..render.output import OutputFolder
from ..render.progress import Progress
from .arguments import Request, help_text
from .blend_file import BLEND_FILE, save_blend
from .farm.writing import write_job
from .messages import say
from .package import write_package
from .rendering import chosen_frames, render, seed_output
from .source import RECIPE_FILE, Source, grow_shot, open_source, write_recipe

EXPORT_FOLDER = "export"


def run(request: Request) -> None:
    if request.help:
        say(help_text())
    elif request.command == "presets":
        say("\n".join(f"{name:16}{description}" for name, description in presets().items()))
    elif request.command == "package":
        OutputFolder(request.out, say).check()
        say(f"Wrote {write_package(request.out)}")
    elif request.command == "farm":
        write_job(request)
    else:
        _make_glades(request)


def _make_glades(request: Request) -> None:
    _check_output(request)
    source = open_source(request)
    progress = None
    pictures: dict[str, Path] = {}
    seeds = request.seeds or [source.recipe.seed]
    for seed in seeds:
        output = seed_output(request, seed)
        grow_shot(source, request, seed, is_first=seed == seeds[0])
        if request.includes("render"):
            check_camera(source.scene)

        if request.seeds:
            write_recipe(source, seed, output)
        if request.includes("build"):
            _build(source, request, output)
        if request.includes("render"):
            progress = progress or Progress(len(seeds) * len(chosen_frames(source.scene, request)))
            pictures[f"seed {seed}"] = render(source, request, output, progress)
        if request.includes("export"):
            _export(source, request, output)
    if request.seeds and pictures:
        say(f"Wrote {write_contact_sheet(pictures, OutputFolder(request.out, say))}")


def _check_output(request: Request) -> None:
    folders = {FRAMES_FOLDER: request.includes("render"), EXPORT_FOLDER: request.includes("export")}
    files = {
        BLEND_FILE: request.includes("build"),
        VIDEO_FILE: request.video,
        RECIPE_FILE: bool(request.seeds),
    }
    OutputFolder(request.out, say).check(files=[SHEET_FILE] if request.seeds else [])
    for seed in request.seeds or [0]:
        seed_output(request, seed).check(filter(folders.get, folders), filter(files.get, files))


def _build(source: Source, request: Request, output: OutputFolder) -> None:
    if request.command is None and source.blend == output.path / BLEND_FILE:
        say(f"{source.blend} is the scene itself, so it is left as it is")
    else:
        say(f"Wrote {save_blend(output)}")


def _export(source: Source, request: Request, output: OutputFolder) -> None:
    from ..export import (  # Only a run that exports loads the exporter.
        DEFAULT_TARGETS,
        export_glade,
    )

    directory = output.path / EXPORT_FOLDER
    summary = export_glade(
        source.scene, directory, request.profile, request.targets or DEFAULT_TARGETS
    )
    say(f"Wrote {directory}\n{summary}")
