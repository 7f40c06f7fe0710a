"""The two forms that Blender comes in: a program, and a Python module."""

import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .process import Command

Version = tuple[int, int]

OLDEST_SUPPORTED: Version = (4, 3)
_WITH_BPY = Path(__file__).with_name("with_bpy.py")


@dataclass(frozen=True)
class BlenderProgram:
    command: Command

    def script_command(self, script: Path, arguments: Sequence[str]) -> Command:
        options = ["--background", "--quiet", "--factory-startup", "--python-exit-code", "1"]
        return [*self.command, *options, "--python", script, "--", *arguments]

    def version(self) -> Version | None:
        """The program's version, or None if it does not start."""
        return _printed_version([*self.command, "--version"])


@dataclass(frozen=True)
class BlenderModule:
    python: Path

    def script_command(self, script: Path, arguments: Sequence[str]) -> Command:
        return [self.python, "-P", _WITH_BPY, script, "--", *arguments]

    def version(self) -> Version | None:
        """The module's version, or None if it cannot be imported."""
        return _printed_version([self.python, "-P", _WITH_BPY])


Blender = BlenderProgram | BlenderModule


def why_unusable(blender: Blender) -> str | None:
    """Why Glade cannot run in `blender`, or None if it can."""
    version = blender.version()
    if version is None:
        return "does not start as Blender"
    if version < OLDEST_SUPPORTED:
        return f"is Blender {dotted(version)}, and Glade needs {dotted(OLDEST_SUPPORTED)} or later"
    return None


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def _printed_version(command: Command) -> Version | None:
    try:
        output = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE).stdout
    except OSError:
        return None
    found = re.search(rb"^Blender (\d+)\.(\d+)", output, re.MULTILINE)
    return (int(found[1]), int(found[2])) if found else None
