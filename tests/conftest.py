"""Makes `glade` importable, sorts tests into in and outside Blender, and starts fresh Blenders."""

import fnmatch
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
BUILD_SCRIPT = REPOSITORY / "build.py"
runpy.run_path(str(BUILD_SCRIPT))
# A shell's background job ignores Ctrl-C, and so would the programs that tests send it to.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

IN_BLENDER = "bpy" in sys.modules
# These run once, in plain Python. Every other file runs in Blender.
OUTSIDE_BLENDER = (
    "test_launcher*.py",
    "test_packaging_wheel.py",
    "test_imports.py",
    "test_portable_shaders.py",
    "test_studio_upgrade.py",
)
# These need no Blender. They run in it, and again on the oldest NumPy with 32-bit integers.
PURE = (
    "test_reshaping.py",
    "test_heightmap_files.py",
    "test_life_models.py",
    "test_other_numpy.py",
    "test_player_maths.py",
    "test_recipe.py",
    "test_shapes.py",
)
# These start programs that only the newest Debian root has.
NEED_ENGINES = ("test_godot*.py", "test_web*.py", "test_studio_upgrade.py")
# These are slow and depend little on the version, so only the newest Blender under test runs them.
NEWEST_ONLY = (
    "test_cli.py::*",
    "test_edits.py::*",
    "test_edits_at_random.py::*",
    "test_export*.py::*",
    "test_land_edits.py::*",
    "test_heightmap*.py::*",
    "test_life_*.py::*",
    "test_magic.py::*",
    "test_own_*.py::*",
    "test_paint_holds.py::*",
    "test_painting.py::*",
    "test_placing.py::*",
    "test_player*.py::*",
    "test_pond_and_weather.py::*",
    "test_recipe.py::*",
    "test_released.py::test_a_preset_*",
    "test_released.py::test_the_scripts_*",
    "test_render.py::*",
    "test_reshaping.py::*",
    "test_roofs.py::*",
    "test_scene_pixels.py::*",
    "test_shapes.py::*",
    "test_sky.py::*",
    "test_studio_*.py::*",
    "test_viewport.py::*",
)
# Except for these, which pass through the parts of Blender that differ between versions.
EVERY_BLENDER = (
    "test_cli.py::test_presets_and_help_only_print",
    "test_edits.py::test_an_edit_*",
    "test_edits.py::test_a_group_*",
    "test_edits.py::test_looking_*",
    "test_land_edits.py::test_land_with_uvs_*",
    "test_paint_holds.py::test_paint_goes_*",
    "test_export.py::test_the_validator_finds_no_error*",
    "test_export.py::test_the_open_file_is_left_as_it_was*",
    "test_export.py::test_export_of_a_glade_with_bloom*",
    "test_heightmaps.py::test_a_survey_*",
    "test_heightmaps.py::test_a_tiff_that_*",
    "test_export_stills.py::test_a_*",
    "test_export_zoo.py::test_the_glb_has_*",
    "test_export_zoo.py::test_what_differs_*",
    "test_life_dragon.py::test_reactions_follow_a_dragon*",
    "test_life_motion.py::test_the_fairys_bones_follow*",
    "test_own_creatures.py::test_a_dragon_*",
    "test_own_paths.py::*",
    "test_own_species.py::*",
    "test_own_plants.py::test_a_canopy_*",
    "test_own_plants.py::test_the_look_*",
    "test_painting.py::test_a_stroke_*",
    "test_painting.py::test_painting_*",
    "test_placing.py::test_a_height_map_*",
    "test_pond_and_weather.py::test_a_red_ball_is_mirrored*",
    "test_render.py::test_a_multilayer_exr*",
    "test_render.py::test_a_video_holds*",
    "test_render.py::test_qualities_rise*",
    "test_render.py::test_the_fingerprint_*",
    "test_roofs.py::*artists_roof*[[]rain]",
    "test_sky.py::test_bloom_*",
    "test_studio_files.py::*_copy_*",
)
# Only there to end a process that hangs.
TIMEOUT_SECONDS = 900

hypothesis.settings.register_profile(
    "glade",
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
    derandomize="CI" in os.environ,
)
hypothesis.settings.load_profile("glade")


def runs_elsewhere(path):
    if "GLADE_TEST_OLD_NUMPY" in os.environ:
        return path.match("test_*.py") and not any(map(path.match, PURE))
    if any(map(path.match, NEED_ENGINES)) and "GLADE_TEST_NO_ENGINES" in os.environ:
        return True
    return path.match("test_*.py") and any(map(path.match, OUTSIDE_BLENDER)) == IN_BLENDER


def pytest_ignore_collect(collection_path):
    return runs_elsewhere(collection_path) or None


def pytest_collection(session):
    # pytest does not ask pytest_ignore_collect about files named on the command line.
    arguments = session.config.args
    arguments[:] = [name for name in arguments if not runs_elsewhere(Path(name.split("::")[0]))]


def pytest_collection_modifyitems(config, items):
    def is_in(patterns, item):
        return any(fnmatch.fnmatchcase(f"{item.path.name}::{item.name}", p) for p in patterns)

    if "GLADE_TEST_NOT_NEWEST" in os.environ:
        left = [i for i in items if is_in(NEWEST_ONLY, i) and not is_in(EVERY_BLENDER, i)]
        config.hook.pytest_deselected(items=left)
        items[:] = [item for item in items if item not in left]


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def start_blender(tmp_path_factory):
    """Runs the Blender under test, with a clean profile unless it is given one."""
    import bpy

    def start(*arguments, wrapper=(), cwd=None, profile=None):
        profile = profile or tmp_path_factory.mktemp("profile")
        return subprocess.run(
            [*wrapper, bpy.app.binary_path, *map(str, arguments)],
            cwd=cwd or tmp_path_factory.mktemp("cwd"),
            env=os.environ | {"BLENDER_USER_RESOURCES": str(profile)},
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
    """`write_script(source)` is the path of a script that runs `source` with `glade` importable."""

    def write(source):
        script = tmp_path_factory.mktemp("script") / "script.py"
        load_glade = f"import runpy; runpy.run_path({str(BUILD_SCRIPT)!r})\n"
        script.write_text(load_glade + textwrap.dedent(source), encoding="utf-8")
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
