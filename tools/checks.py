"""The command line of each check."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..launcher import cache
from ..launcher.blender import BlenderProgram
from ..launcher.process import Command
from . import toolchain
from .toolchain import REPOSITORY


@dataclass(frozen=True)
class Check:
    name: str
    command: Command
    environment: dict[str, str] = field(default_factory=dict)
    is_pytest: bool = False


def lint(arguments: Sequence[str]) -> list[Check]:
    ruff = [toolchain.development_python(), "-m", "ruff"]
    return [
        Check("ruff check", [*ruff, "check", "--no-cache", *arguments]),
        Check("ruff format", [*ruff, "format", "--no-cache", "--check", *arguments]),
        Check("import direction", [sys.executable, REPOSITORY / "tools/import_direction.py"]),
    ]


def types(arguments: Sequence[str]) -> Check:
    toolchain.require_program("node", "nodejs")
    python = toolchain.development_python()
    return Check(
        "pyright",
        [python, "-m", "pyright", "--pythonpath", python, *arguments],
        {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"},  # Stops it asking online for a newer version.
    )


def tests_outside_blender(arguments: Sequence[str]) -> Check:
    toolchain.require_program("git", "git")
    command = [toolchain.development_python(), "-m", "pytest", *arguments]
    return Check("tests outside Blender", command, _test_environment(), is_pytest=True)


def tests_in_blender(name: str, blender: BlenderProgram, arguments: Sequence[str]) -> Check:
    command = blender.script_command(REPOSITORY / "tools/pytest_in_blender.py", arguments)
    environment = _test_environment() | {"GLTF_VALIDATOR": str(toolchain.gltf_validator())}
    return Check(f"tests in Blender {name}", command, environment, is_pytest=True)


def _test_environment() -> dict[str, str]:
    return {
        # Compiling shaders is most of a small EEVEE render, so they are kept between runs.
        "MESA_SHADER_CACHE_DISABLE": "false",
        "MESA_SHADER_CACHE_DIR": str(cache.cache_folder() / "shaders"),
        "HYPOTHESIS_STORAGE_DIRECTORY": str(cache.cache_folder() / "hypothesis"),
    }
