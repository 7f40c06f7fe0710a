"""What `python3 tools/test.py` does: chooses the checks, sets them up and runs them."""

import argparse
import os
import tempfile
from collections.abc import Iterator, Sequence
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
) -> list[Check]:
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
    return _all_tests(wanted, arguments, shared, warnings, static)


def _quick_tests(
    wanted: str | None, arguments: Sequence[str], shared: Path, warnings: list[str]
) -> list[Check]:
    chosen = [checks.unit_tests(arguments)] if wanted in (None, "none") else []
    if newest := next(_blenders(wanted, warnings), None):
        core = checks.only_the_core(checks.tests_in_blender(*newest, arguments, is_newest=True))
        chosen += checks.shared_out(core, runner.SIDE_BY_SIDE - 1, shared)
    return chosen


def _all_tests(
    wanted: str | None,
    arguments: Sequence[str],
    shared: Path,
    warnings: list[str],
    static: Sequence[Check],
) -> list[Check]:
    """All the tests in the order in which they should start, with the `static` checks."""
    blenders = dict(_blenders(wanted, warnings))
    chosen = [
        checks.tests_in_blender(suite, blender, arguments, is_newest=place == 0)
        for place, (suite, blender) in enumerate(blenders.items())
    ]
    # The newest Blender has most to do. Its other workers start when the rest leave them a place.
    last = []
    if wanted is None:
        chosen[0], *last = checks.shared_out(chosen[0], runner.SIDE_BY_SIDE, shared)
    chosen += static
    if wanted in (None, "none"):
        has_newest_root = wanted == "none" or debian_root.NEWEST in blenders
        chosen.append(checks.tests_outside_blender(arguments, has_newest_root=has_newest_root))
        chosen.append(checks.tests_on_old_numpy(arguments))
        if not toolchain.OLDEST_NUMPY:
            warnings.append("NumPy 1 was NOT TESTED. It needs Python 3.11 or 3.12.")
    return chosen + last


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
