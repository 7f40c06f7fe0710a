"""Turns the command line into a checked request."""

import argparse
import os
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NoReturn

from ..errors import InputError
from ..recipe import DEFAULT_PRESET, Recipe, apply_assignment, presets
from ..recipe.model import suggestion
from ..recipe.toml import changes_an_entry
from ..render.quality import QUALITIES
from .farm.job import FRAMES_IN_A_TASK, SCHEDULER_FILES
from .values import parse_choice, parse_frames, parse_seed, parse_seeds, parse_size, parse_tasks

COMMANDS = {
    "build": "grow a glade and write glade.blend",
    "render": "write frames/0001.png and so on",
    "export": "write export/",
    "farm": "write farm/, a render job for a scheduler",
    "package": "write the extension zip",
    "presets": "list the presets",
}


@dataclass(frozen=True)
class Request:
    """What the user asked for. None leaves a choice to the scene."""

    command: str | None
    scene: Path | str | None  # A file, or a preset's name.
    out: Path
    seed: int | None
    seeds: list[int] | None
    assignments: list[str]
    frames: list[int] | Literal["all"] | None
    video: bool
    camera: str | None
    size: tuple[int, int] | None
    quality: str | None
    help: bool
    targets: list[str] | None = None
    profile: str = "desktop"
    scheduler: str | None = None
    tasks: int | None = None

    def includes(self, step: Literal["build", "render", "export"]) -> bool:
        return self.command in (None, step)

    def applied_to(self, recipe: Recipe) -> Recipe:
        for assignment in self.assignments:
            recipe = apply_assignment(recipe, assignment)
        return recipe if self.seed is None else recipe.changed({"seed": self.seed})


def parse_arguments(argv: list[str]) -> Request:
    options = vars(_parser().parse_intermixed_args(argv))
    request = Request(*_command_and_scene(options.pop("words")), **options)
    for assignment in request.assignments:  # A bad one is refused before a large file is opened.
        if not changes_an_entry(assignment):
            apply_assignment(Recipe(), assignment)
    if request.seed is not None and request.seeds:
        raise InputError("Give --seed or --seeds, but not both.")
    if request.command == "farm":
        if not request.scheduler and not request.help:
            raise InputError(f"farm needs --for, with one of {', '.join(SCHEDULER_FILES)}.")
    elif request.scheduler or request.tasks:
        raise InputError("--for and --tasks belong to the command farm.")
    elif request.video and not request.includes("render"):
        raise InputError(f"--video belongs to render, not to {request.command}.")
    return request


def help_text() -> str:
    return _parser().format_help()


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. --help lists the commands and options.")


def _parser() -> argparse.ArgumentParser:
    commands = "".join(f"\n  {name:9}{purpose}" for name, purpose in COMMANDS.items())
    parser = _Parser(
        prog="build.py",
        usage="%(prog)s [COMMAND] [SCENE] [options]",
        description=f"COMMAND:\n  (none)   build, render one frame and export{commands}\n\n"
        "SCENE is a preset, a recipe (.toml) or a .blend that holds a glade. The default is\n"
        f"the file that Blender has open if it holds a glade, else {DEFAULT_PRESET}.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
        add_help=False,
    )
    add = parser.add_argument
    add("words", nargs="*", help=argparse.SUPPRESS)
    add("-h", "--help", action="store_true", help="show this help")
    add("--out", metavar="DIR", type=_folder, default="out", help="where to write (default: out)")
    add("--seed", metavar="N", type=parse_seed, help="grow from this seed")
    add("--seeds", metavar="1-50", type=parse_seeds, help="a folder for each, and a contact sheet")
    add(
        "--set",
        metavar="KEY=VALUE",
        dest="assignments",
        action="append",
        default=[],
        help="change a setting, as in grass.blades=1000; repeatable",
    )
    add("--frames", metavar="1,10-20", type=_frames, help="or all (default: the current frame)")
    add("--video", action="store_true", help="also write glade.mp4; of all frames by default")
    add("--camera", metavar="NAME", help="one of Glade's cameras, or any camera object")
    add("--size", metavar="1280x720", type=parse_size, help="of the frames, in pixels")
    add(
        "--quality",
        type=partial(parse_choice, "--quality", choices=QUALITIES),
        help=", ".join(QUALITIES),
    )
    add(
        "--target",
        metavar="LIST",
        dest="targets",
        type=_targets,
        default=argparse.SUPPRESS,
        help="what to export for: gltf, player, godot, web (default: gltf,player)",
    )
    add(
        "--profile",
        type=_profile,
        default=argparse.SUPPRESS,
        help="the export's budget (default: desktop)",
    )
    add(
        "--for",
        metavar="NAME",
        dest="scheduler",
        type=partial(parse_choice, "--for", choices=SCHEDULER_FILES),
        help=f"the scheduler that farm writes for: {', '.join(SCHEDULER_FILES)}",
    )
    add(
        "--tasks",
        metavar="N",
        type=parse_tasks,
        help=f"how many farm writes (default: one for each seed or {FRAMES_IN_A_TASK} frames)",
    )
    return parser


def _command_and_scene(words: list[str]) -> tuple[str | None, Path | str | None]:
    command = words[0].lower() if words and words[0].lower() in COMMANDS else None
    rest = words[1:] if command else words
    scene = _scene(rest[0], could_be_command=not command) if rest else None
    if len(rest) > 1:
        raise InputError(f"{rest[1]!r} is one word too many. Write [COMMAND] [SCENE] [options].")
    return command, scene


def _scene(text: str, could_be_command: bool) -> Path | str:
    if Path(text).suffix.lower() in (".toml", ".blend"):
        return Path(text).absolute()
    if text.lower() in presets():
        return text
    commands = f"a command ({', '.join(COMMANDS)}), " if could_be_command else ""
    raise InputError(
        f"{text!r} is not {commands}a preset ({', '.join(presets())}), a .toml recipe or a .blend."
        + suggestion(text, [*COMMANDS, *presets()])
    )


def _folder(text: str) -> Path:
    if not text:
        raise InputError("--out is empty, but must name a folder.")
    # Blender takes only absolute paths, and misreads a ".." that follows a link.
    return Path(os.path.realpath(text))


def _frames(text: str) -> list[int] | Literal["all"]:
    return "all" if text.strip().lower() == "all" else parse_frames(text)


def _targets(text: str) -> list[str]:
    from ..export import TARGETS  # Only a run that exports loads the exporter.

    return [parse_choice("--target", word, TARGETS) for word in text.split(",")]


def _profile(text: str) -> str:
    from ..export import PROFILES

    return parse_choice("--profile", text, PROFILES)
