"""The command line of each check."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import ascii_lowercase

from ..launcher import cache
from ..launcher.blender import BlenderProgram
from ..launcher.debian_root import NEWEST, Suite
from ..launcher.process import Command
from . import toolchain
from .toolchain import REPOSITORY

_GDSCRIPT = ("assets/kits/godot", "tests/support/godot", "benchmarks")


@dataclass(frozen=True)
class Check:
    name: str
    command: Command
    environment: dict[str, str] = field(default_factory=dict)
    is_pytest: bool = False


def lint(arguments: Sequence[str]) -> list[Check]:
    python, gdtoolkit = toolchain.development_python(), {"PYTHONPATH": str(toolchain.gdtoolkit())}
    ruff = [python, "-m", "ruff"]
    return [
        Check("ruff check", [*ruff, "check", "--no-cache", *arguments]),
        Check("ruff format", [*ruff, "format", "--no-cache", "--check", *arguments]),
        Check("import direction", [sys.executable, REPOSITORY / "tools/import_direction.py"]),
        _eslint(),
        Check("gdlint", [python, "-m", "gdtoolkit.linter", *_GDSCRIPT], gdtoolkit),
        Check("gdformat", [python, "-m", "gdtoolkit.formatter", "--check", *_GDSCRIPT], gdtoolkit),
    ]


def _eslint() -> Check:
    toolchain.require_program("node", "nodejs")
    modules = toolchain.eslint_modules()
    options = ["--config", REPOSITORY / "tools/eslint.config.cjs", "--max-warnings", "0"]
    folders = [REPOSITORY / "assets/kits/web", REPOSITORY / "tests/support/web"]
    command = ["node", modules / "eslint/bin/eslint.js", *options, *folders]
    return Check("eslint", command, {"NODE_PATH": str(modules)})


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
    toolchain.openjd()
    command = [toolchain.development_python(), "-m", "pytest", *arguments]
    return Check(
        "tests outside Blender",
        command,
        _test_environment("system", has_newest_root),
        is_pytest=True,
    )


def unit_tests(arguments: Sequence[str]) -> Check:
    """The tests outside Blender that start no Blender either."""
    command = [toolchain.development_python(), "-m", "pytest", *arguments]
    environment = _test_environment("system", has_newest_root=False) | {"GLADE_TEST_UNIT_ONLY": "1"}
    return Check("unit tests", command, environment, is_pytest=True)


def tests_on_old_numpy(arguments: Sequence[str]) -> Check:
    """Stands in for Blender 4.3 to 5.0 on Windows."""
    tests = unit_tests(["-p", "narrow_integers", *arguments])
    old_numpy = {"GLADE_TEST_OLD_NUMPY": "1", "PYTHONPATH": str(toolchain.oldest_numpy())}
    return replace(tests, name="tests on old NumPy", environment=tests.environment | old_numpy)


def tests_in_blender(
    suite: Suite, blender: BlenderProgram, arguments: Sequence[str], *, is_newest: bool
) -> Check:
    command = blender.script_command(REPOSITORY / "tools/pytest_in_blender.py", arguments)
    environment = _test_environment(suite.name, has_newest_root=suite is NEWEST) | {
        "NODE_PATH": str(toolchain.node_modules()),
        "PYTHONPATH": str(toolchain.python_packages()),
    }
    if not is_newest:
        environment["GLADE_TEST_NOT_NEWEST"] = "1"
    return Check(f"tests in Blender {suite.blender}", command, environment, is_pytest=True)


def only_the_core(tests: Check) -> Check:
    """Limit the tests in a Blender to those that are marked `quick`."""
    return replace(tests, environment=tests.environment | {"GLADE_TEST_QUICK": "1"})


def shared_out(tests: Check, workers: int, folder: Path) -> list[Check]:
    """Workers that share the files of `tests`, and what is made once, through an empty folder."""
    command = [*tests.command, "-p", "workers"]
    environment = tests.environment | {"GLADE_TEST_SHARED": str(folder)}
    names = (f"{tests.name} ({letter})" for letter in ascii_lowercase[:workers])
    return [Check(name, command, environment, is_pytest=True) for name in names]


def _test_environment(place: str, has_newest_root: bool) -> dict[str, str]:
    return {
        **({} if has_newest_root else {"GLADE_TEST_NO_ENGINES": "1"}),
        # Compiling shaders is most of a small EEVEE render, so they are kept between runs.
        # Each place has its own folder: one Mesa cuts short another's index, which then crashes.
        "MESA_SHADER_CACHE_DISABLE": "false",
        "MESA_SHADER_CACHE_DIR": str(cache.cache_folder() / "shaders" / place),
        # Unoptimised shaders compile in half the time, and draw a tiny picture just as fast.
        "GALLIVM_PERF": "nopt",
        # Debian's Blender 4.3 allocates with jemalloc, which keeps freed address space. On arm64,
        # LLVM then puts a shader's code and its constants over 4 GB apart, and the shader crashes.
        "MALLOC_CONF": "retain:false",
        # The checks fill the cores, so NumPy's own threads would only spin.
        "OPENBLAS_NUM_THREADS": "1",
        "HYPOTHESIS_STORAGE_DIRECTORY": str(cache.cache_folder() / "hypothesis"),
    }
