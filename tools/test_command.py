"""What `python3 tools/test.py` does: chooses the checks, sets them up and runs them."""

import argparse
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from ..launcher import debian_root
from ..launcher.blender import BlenderProgram, dotted
from ..launcher.messages import MissingRightsError, SetupError, say
from ..launcher.process import INTERRUPTED
from . import checks, runner, toolchain
from .checks import Check

_SUITES = {suite.blender: suite for suite in (debian_root.STABLE, debian_root.NEWEST)}


def main() -> int:
    options, arguments = _parser().parse_known_args()
    os.chdir(toolchain.REPOSITORY)
    warnings: list[str] = []
    try:
        with tempfile.TemporaryDirectory(prefix="glade-claims-") as claims:
            chosen = _choose(options.only, options.blender, arguments, Path(claims), warnings)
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
    parser.add_argument("--only", choices=["lint", "types", "tests"], help="run one kind of check")
    parser.add_argument(
        "--blender",
        choices=[*_SUITES, "none"],
        help="run only the tests in this Blender, or with 'none' only those outside Blender",
    )
    return parser


def _choose(
    only: str | None,
    wanted: str | None,
    arguments: Sequence[str],
    claims: Path,
    warnings: list[str],
) -> list[Check]:
    if only == "lint":
        return checks.lint(arguments)
    if only == "types":
        return [checks.types(arguments)]
    blenders = _blenders(wanted, warnings)
    chosen = [
        checks.tests_in_blender(suite, blender, arguments, is_newest=suite is [*blenders][-1])
        for suite, blender in blenders.items()
    ]
    # The newest Blender has most to do. Its second worker starts when the rest leave it a place.
    last = []
    if wanted is None:
        first, *last = checks.shared_out(chosen.pop(), claims)
        chosen.insert(0, first)
    if only is None:
        chosen += [*checks.lint([]), checks.types([])]
    if wanted in (None, "none"):
        has_newest_root = wanted == "none" or debian_root.NEWEST in blenders
        chosen.append(checks.tests_outside_blender(arguments, has_newest_root=has_newest_root))
        chosen.append(checks.tests_on_old_numpy(arguments))
        if not toolchain.OLDEST_NUMPY:
            warnings.append("NumPy 1 was NOT TESTED. It needs Python 3.11 or 3.12.")
    return chosen + last


def _blenders(wanted: str | None, warnings: list[str]) -> dict[debian_root.Suite, BlenderProgram]:
    """Set up the Blenders to test in, and return them oldest first."""
    blenders = {}
    for name, suite in _SUITES.items():
        if wanted not in (None, name):
            continue
        try:
            blenders[suite] = toolchain.blender(suite)
        except SetupError as error:
            # Debian sid moves, and on some days cannot be installed.
            if wanted or suite is debian_root.STABLE or isinstance(error, MissingRightsError):
                raise
            warnings.append(f"Blender {name}, Godot and Chromium were NOT TESTED. {error}")
            continue
        version = blenders[suite].version()
        if version and dotted(version) != name:
            warnings.append(
                f"Debian {suite.name} has Blender {dotted(version)} in place of {name}."
            )
    return blenders
