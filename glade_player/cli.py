"""The command line. It needs only the standard library until the arguments are read."""

import argparse
import importlib.util
import logging
import math
import re
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from .errors import InputError, PlayerError
from .quality import DEFAULT_QUALITY, QUALITIES

REQUIREMENTS = Path(__file__).resolve().parent / "requirements.txt"
# By the name that is imported.
PACKAGES = {"numpy": "numpy", "moderngl": "moderngl", "PIL": "pillow", "glfw": "glfw"}
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the player, and return its exit status."""
    try:
        options = _parser().parse_args(arguments)
        _require_packages()
        logging.basicConfig(format="%(name)s: %(message)s")
        importlib.import_module(".commands", __package__).run(options)
    except PlayerError as error:
        print(f"glade-play: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See --help.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="glade-play", description="Play an exported glade. H shows the controls.")
    add = parser.add_argument
    add("directory", type=Path, metavar="DIR", help="the export's folder")
    add("--camera", metavar="NAME", help="look through this camera, such as wide or orbit")
    add("--frame", type=_number, metavar="N", help="start on this frame")
    add("--size", type=_size, default=(1280, 720), metavar="WxH", help="default: 1280x720")
    add("--quality", choices=QUALITIES, default=DEFAULT_QUALITY, help="default: %(default)s")
    add(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="hold a live setting, such as sky.hour=19; repeatable",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--full-screen", action="store_true", help="start in full screen")
    add("--screenshot", type=Path, metavar="FILE.png", help="save one frame, with no window")
    add("--benchmark", action="store_true", help="time each pass on a fixed path, with no window")
    return parser


def _number(text: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number")


def _size(text: str) -> tuple[int, int]:
    if found := re.fullmatch(r"([1-9][0-9]{0,4})[x×]([1-9][0-9]{0,4})", text):
        return int(found[1]), int(found[2])
    raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 1280x720")


def _setting(text: str) -> tuple[str, float]:
    key, _, value = text.partition("=")
    return key, _number(value)


def _require_packages() -> None:
    if missing := [
        name for module, name in PACKAGES.items() if not importlib.util.find_spec(module)
    ]:
        quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
        command = quoted([sys.executable, "-m", "pip", "install", "-r", str(REQUIREMENTS)])
        raise PlayerError(f"This Python lacks {', '.join(missing)}. Run:\n\n    {command}\n")
