"""Virtual environments of the running Python."""

import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path

from . import apt
from .process import run_step


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def create(environment: Path, pip_arguments: Sequence[str]) -> None:
    """Make a virtual environment and run `pip install` in it."""
    if importlib.util.find_spec("ensurepip") is None:  # Debian packages it separately.
        apt.require(["python3-venv"], "make a virtual environment")
    run_step("Making a virtual environment", [sys.executable, "-m", "venv", environment])
    run_step("pip install", [python_in(environment), "-m", "pip", "install", *pip_arguments])
