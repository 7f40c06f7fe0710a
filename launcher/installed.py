"""Where installers put Blender."""

import os
import shutil
import sys
from pathlib import Path


def installed_programs() -> list[Path]:
    """The Blender on PATH, then those in the system's usual place, newest first."""
    on_path = shutil.which("blender")
    return ([Path(on_path)] if on_path else []) + sorted(_in_usual_place(), reverse=True)


def _in_usual_place() -> list[Path]:
    if sys.platform == "win32":
        return list(Path(os.environ["PROGRAMFILES"]).glob("Blender Foundation/*/blender.exe"))
    if sys.platform == "darwin":
        return list(Path("/Applications").glob("Blender*.app/Contents/MacOS/Blender"))
    return list(Path("/opt").glob("blender*/blender"))
