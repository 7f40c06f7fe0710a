"""The command line of each check."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..launcher import cache
from ..launcher.blender import BlenderProgram
from ..launcher.debian_root import NEWEST, Suite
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


def tests_outside_blender(arguments: Sequence[str], *, has_newest_root: bool) -> Check:
    toolchain.require_program("git", "git")
    command = [toolchain.development_python(), "-m", "pytest", *arguments]
    return Check(
        "tests outside Blender", command, _test_environment(has_newest_root), is_pytest=True
    )


def tests_on_old_numpy(arguments: Sequence[str]) -> Check:
    """Stands in for Blender 4.3 to 5.0 on Windows."""
    command = [toolchain.development_python(), "-m", "pytest", "-p", "narrow_integers", *arguments]
    environment = _test_environment(has_newest_root=False) | {
        "GLADE_TEST_OLD_NUMPY": "1",
        "PYTHONPATH": str(toolchain.oldest_numpy()),
    }
    return Check("tests on old NumPy", command, environment, is_pytest=True)


def tests_in_blender(
    suite: Suite, blender: BlenderProgram, arguments: Sequence[str], *, is_newest: bool
) -> Check:
    command = blender.script_command(REPOSITORY / "tools/pytest_in_blender.py", arguments)
    environment = _test_environment(has_newest_root=suite is NEWEST) | {
        "NODE_PATH": str(toolchain.node_modules()),
        "PYTHONPATH": str(toolchain.python_packages()),
    }
    if not is_newest:
        environment["GLADE_TEST_NOT_NEWEST"] = "1"
    return Check(f"tests in Blender {suite.blender}", command, environment, is_pytest=True)


def shared_out(tests: Check, claims: Path) -> list[Check]:
    """Two workers that share the files of `tests`, through the empty folder `claims`."""
    command = [*tests.command, "-p", "workers"]
    environment = tests.environment | {"GLADE_TEST_CLAIMS": str(claims)}
    return [Check(f"{tests.name} ({n})", command, environment, is_pytest=True) for n in "ab"]


def _test_environment(has_newest_root: bool) -> dict[str, str]:
    return {
        **({} if has_newest_root else {"GLADE_TEST_NO_ENGINES": "1"}),
        # Compiling shaders is most of a small EEVEE render, so they are kept between runs.
        "MESA_SHADER_CACHE_DISABLE": "false",
        "MESA_SHADER_CACHE_DIR": str(cache.cache_folder() / "shaders"),
        "HYPOTHESIS_STORAGE_DIRECTORY": str(cache.cache_folder() / "hypothesis"),
    }
