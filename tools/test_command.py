"""What `python3 tools/test.py` does: chooses the checks, sets them up and runs them."""

import argparse
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

from ..launcher import debian_root
from ..launcher.blender import BlenderProgram, dotted
from ..launcher.messages import MissingRightsError, SetupError, say
from ..launcher.process import INTERRUPTED
from . import checks, runner, toolchain
from .checks import Check

_SUITES = {suite.blender: suite for suite in (debian_root.NEWEST, debian_root.STABLE)}


def main() -> int:
    options, arguments = _parser().parse_known_args()
    os.chdir(toolchain.REPOSITORY)
    warnings: list[str] = []
    try:
        with tempfile.TemporaryDirectory(prefix="glade-run-") as shared:
            chosen = _choose(options, arguments, Path(shared), warnings)
            results = runner.run_all(chosen)
    except SetupError as error:
        say(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        return INTERRUPTED
    print(f"\n{runner.summary(results)}")
    for warning in warnings:
        print(f"\n{'!' * 80}\nWARNING: {warning}\n{'!' * 80}")
    return 0 if runner.passed(results) else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python3 tools/test.py",
        description="Run lint, types and tests, after installing what they need.",
        epilog="Other arguments go to pytest, or to the tool that --only names. "
        "Paths are relative to the repository.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--quick",
        action="store_true",
        help="run only lint, the unit tests and the core of the tests in the newest Blender",
    )
    parser.add_argument(
        "--only",
        choices=["lint", "types", "unit", "tests"],
        help="run one kind of check: 'unit' is the tests that need no Blender installed",
    )
    parser.add_argument(
        "--blender",
        choices=[*_SUITES, "none"],
        help="run only the tests in this Blender, or with 'none' only those outside Blender",
    )
    return parser


def _choose(
    options: argparse.Namespace, arguments: Sequence[str], shared: Path, warnings: list[str]
) -> Iterable[Check]:
    only, wanted = options.only, options.blender
    if only == "lint":
        return checks.lint(arguments)
    if only == "types":
        return [checks.types(arguments)]
    if only == "unit":
        return [checks.unit_tests(arguments)]
    if options.quick:
        lint = checks.lint([]) if only is None else []
        return [*lint, *_quick_tests(wanted, arguments, shared, warnings)]
    static = [*checks.lint([]), checks.types([])] if only is None else []
    if wanted:
        return [*_tests_in_one_place(wanted, arguments, warnings), *static]
    return chain(static, _all_tests(arguments, shared, warnings))


def _quick_tests(
    wanted: str | None, arguments: Sequence[str], shared: Path, warnings: list[str]
) -> list[Check]:
    chosen = [checks.unit_tests(arguments)] if wanted in (None, "none") else []
    if newest := next(_blenders(wanted, warnings), None):
        core = checks.only_the_core(checks.tests_in_blender(*newest, arguments, is_newest=True))
        chosen += checks.shared_out(core, runner.SIDE_BY_SIDE - 1, shared)
    return chosen


def _tests_in_one_place(place: str, arguments: Sequence[str], warnings: list[str]) -> list[Check]:
    if place == "none":
        outside = checks.tests_outside_blender(arguments, has_newest_root=True)
        return [outside, _tests_on_old_numpy(arguments, warnings)]
    return [checks.tests_in_blender(*next(_blenders(place, warnings)), arguments, is_newest=True)]


def _all_tests(arguments: Sequence[str], shared: Path, warnings: list[str]) -> Iterator[Check]:
    """Yield each as soon as what it needs is installed, so that it runs while the rest installs."""
    yield _tests_on_old_numpy(arguments, warnings)
    blenders = _blenders(None, warnings)
    suite, blender = next(blenders)
    newest = checks.tests_in_blender(suite, blender, arguments, is_newest=True)
    # The newest Blender has most to do. Its other workers start when the rest leave them a place.
    first, *last = checks.shared_out(newest, runner.SIDE_BY_SIDE, shared)
    yield first
    for older in blenders:
        yield checks.tests_in_blender(*older, arguments, is_newest=False)
    yield checks.tests_outside_blender(arguments, has_newest_root=suite is debian_root.NEWEST)
    yield from last


def _tests_on_old_numpy(arguments: Sequence[str], warnings: list[str]) -> Check:
    if not toolchain.OLDEST_NUMPY:
        warnings.append("NumPy 1 was NOT TESTED. It needs Python 3.11 or 3.12.")
    return checks.tests_on_old_numpy(arguments)


def _blenders(
    wanted: str | None, warnings: list[str]
) -> Iterator[tuple[debian_root.Suite, BlenderProgram]]:
    """Yield the Blenders to test in, newest first, setting up each only when it is reached."""
    for name, suite in _SUITES.items():
        if wanted not in (None, name):
            continue
        try:
            blender = toolchain.blender(suite)
        except SetupError as error:
            # Debian sid moves, and on some days cannot be installed.
            if wanted or suite is debian_root.STABLE or isinstance(error, MissingRightsError):
                raise
            warnings.append(f"Blender {name}, Godot and Chromium were NOT TESTED. {error}")
            continue
        version = blender.version()
        if version and dotted(version) != name:
            warnings.append(
                f"Debian {suite.name} has Blender {dotted(version)} in place of {name}."
            )
        yield suite, blender
