"""Makes `glade` importable, decides where each test runs, and starts fresh Blenders."""

import json
import os
import runpy
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import hypothesis
import pytest

REPOSITORY = Path(__file__).resolve().parent.parent
TESTS = REPOSITORY / "tests"
BUILD_SCRIPT = REPOSITORY / "build.py"
runpy.run_path(str(BUILD_SCRIPT))
# A shell's background job ignores Ctrl-C, and so would the programs that tests send it to.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

IN_BLENDER = "bpy" in sys.modules
HAS_ENGINES = "GLADE_TEST_NO_ENGINES" not in os.environ
IS_NEWEST = "GLADE_TEST_NOT_NEWEST" not in os.environ
IS_QUICK = "GLADE_TEST_QUICK" in os.environ
# The folders of tests/, and whether this process runs them.
RUNS_HERE = {
    "unit": True,
    "launcher": not IN_BLENDER and "GLADE_TEST_UNIT_ONLY" not in os.environ,
    "blender": IN_BLENDER,
    "pictures": IN_BLENDER,
    "released": IN_BLENDER,
    "engines": IN_BLENDER and HAS_ENGINES,
    "support": False,
}
# Only there to end a process that hangs.
TIMEOUT_SECONDS = 900

hypothesis.settings.register_profile(
    "glade",
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
    derandomize="GLADE_TEST_MINUTES" not in os.environ,
)
hypothesis.settings.load_profile("glade")


def tier_of(path):
    """The name of the folder in tests/ that holds `path`, or is it."""
    return next((p.name for p in (path, *path.parents) if p.parent == TESTS), None)


def runs_elsewhere(path):
    return not RUNS_HERE.get(tier_of(path.resolve()), True)


def is_wanted(item):
    tier, marks = tier_of(item.path.resolve()), {mark.name for mark in item.iter_markers()}
    if tier not in RUNS_HERE:
        raise pytest.UsageError(f"Move {item.path} into one of {[*RUNS_HERE]}")
    if "engines" in marks and not HAS_ENGINES:
        return False
    if IN_BLENDER and IS_QUICK:
        return tier != "unit" and "quick" in marks
    if IN_BLENDER and (tier == "unit" or not IS_NEWEST):
        return "every_blender" in marks
    return True


def pytest_ignore_collect(collection_path):
    return runs_elsewhere(collection_path) or None


def pytest_collection(session):
    # pytest does not ask pytest_ignore_collect about files named on the command line.
    arguments = session.config.args
    arguments[:] = [name for name in arguments if not runs_elsewhere(Path(name.split("::")[0]))]


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
    items[:] = filter(is_wanted, items)


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def start_blender(tmp_path_factory):
    """Runs the Blender under test, with a clean profile unless it is given one."""
    import bpy

    def start(*arguments, wrapper=(), cwd=None, profile=None, environment=()):
        profile = profile or tmp_path_factory.mktemp("profile")
        return subprocess.run(
            [*wrapper, bpy.app.binary_path, *map(str, arguments)],
            cwd=cwd or tmp_path_factory.mktemp("cwd"),
            env=os.environ | dict(environment) | {"BLENDER_USER_RESOURCES": str(profile)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )

    return start


@pytest.fixture(scope="session")
def run_blender(start_blender):
    """`run_blender(*arguments, cwd=, profile=)` is `blender -b arguments`, without Glade.

    An exception in a script gives status 1.
    """

    def run(*arguments, **options):
        return start_blender("-b", "--python-exit-code", 1, *arguments, **options)

    return run


@pytest.fixture(scope="session")
def run_build(start_blender):
    """`run_build(*arguments, cwd=, blend=)` is `blender -b [blend] -P build.py -- arguments`."""

    def run(*arguments, blend=None, **options):
        before = ["-b", "--factory-startup", *([blend] if blend else [])]
        return start_blender(*before, "-P", BUILD_SCRIPT, "--", *arguments, **options)

    return run


@pytest.fixture(scope="session")
def write_script(tmp_path_factory):
    """`write_script(source)` is a script of `source`, which can import `glade` and support/."""

    def write(source):
        script = tmp_path_factory.mktemp("script") / "script.py"
        start = f"import runpy, sys; runpy.run_path({str(BUILD_SCRIPT)!r}); "
        start += f"sys.path.append({str(TESTS / 'support')!r})\n"
        script.write_text(start + textwrap.dedent(source), encoding="utf-8")
        return script

    return write


@pytest.fixture(scope="session")
def run_interface(start_blender, write_script):
    """`run_interface(source, *arguments, cwd=)` runs `source` in the full interface, under Xvfb.

    `glade` is importable and `window.event_simulate` works. Blender goes on after the script, so
    that its timers run: end with `bpy.ops.wm.quit_blender()`.
    """

    def run(source, *arguments, **options):
        xvfb = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x800x24"]
        before = ["--factory-startup", "--enable-event-simulate", "--python-exit-code", 1]
        script = write_script(source)
        return start_blender(*before, *arguments, "-P", script, wrapper=xvfb, **options)

    return run


@pytest.fixture(scope="session")
def validate_glb():
    """`validate_glb(path)` is the Khronos validator's report: see `["issues"]["numErrors"]`."""
    program = """
        const file = process.argv[1];
        require("gltf-validator")
            .validateBytes(new Uint8Array(require("fs").readFileSync(file)), {maxIssues: 0})
            .then((report) => console.log(JSON.stringify(report)));
    """

    def validate(path):
        command = ["node", "-e", program, path]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    return validate
