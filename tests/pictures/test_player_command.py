"""An export's play.py: screenshots, the benchmark, a real window, and each kind of failure."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import player_runs
import pytest
from glades import only
from PIL import Image

from glade.glade_addon.export import export_glade


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Nothing but grass, in its second style: no terrain, sky or creature."""
    folder = tmp_path_factory.mktemp("player") / "моя 'поляна'"
    scene = only("grass", "wind", grass__style="cards", terrain__size=30.0)
    export_glade(scene, folder, targets=["player"])
    return folder


@pytest.fixture
def copy(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "copy")


def play(folder, *arguments, python=(), **variables):
    command = [sys.executable, "-B", *python, folder / "play.py", "--size", "96x54", *arguments]
    environment = os.environ | variables
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def screenshot(folder, path, *arguments):
    done = play(folder, "--screenshot", path, *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    return np.asarray(Image.open(path), int)


def assert_refused(done, status, *words):
    assert done.returncode == status, done.stderr
    assert done.stderr.startswith("glade-play: ")
    assert "Traceback" not in done.stderr
    assert [word for word in words if word not in done.stderr] == []


def edit_index(folder, edit):
    index = json.loads((folder / "glade.json").read_bytes())
    edit(index)
    (folder / "glade.json").write_text(json.dumps(index))


def test_a_screenshot_follows_the_frame_and_the_other_options(folder, tmp_path):
    path = tmp_path / "new" / "shot.png"
    first = screenshot(folder, path)
    assert first.shape == (54, 96, 3)
    assert (first[..., 1] > first[..., 0] + 15).mean() > 0.1
    for other in ("--frame=30", "--camera=orbit", "--set=sky.hour=1", "--quality=ultra"):
        changed = screenshot(folder, path, other)
        assert (changed != first).any(axis=2).mean() > 0.05, other
        assert (changed[..., 1] > changed[..., 0]).mean() > 0.1, other
    assert (screenshot(folder, path, "--frame", "481") == first).all()
    assert list(path.parent.iterdir()) == [path]


def test_the_benchmark_times_each_pass(folder):
    done = play(folder, "--benchmark", "--quality", "low")
    rows = {line[:12].strip(): line[12:].split()[0] for line in done.stdout.splitlines()[1:]}
    assert {"shadows", "plants", "sky", "finish", "frame", "draw calls"} <= rows.keys()
    assert int(rows["triangles"].replace(",", "")) > 100


def test_a_real_window_answers_real_keys(folder, tmp_path):
    # Else the display would restart whenever xdotool leaves, and might turn the player away.
    xvfb = ["xvfb-run", "--auto-servernum", "--server-args=-noreset -screen 0 640x480x24"]
    seen = player_runs.run(player_runs.window, folder, tmp_path, wrapper=xvfb)
    assert (seen["again"] == seen["first"]).all()
    assert (seen["risen"] != seen["first"]).any(axis=2).mean() > 0.05
    assert seen["resized"].shape == (420, 560, 3)
    assert seen["status"] == 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--size", "0x9"], ["'0x9'", "1280x720"]),
        (["--size", "99999x9", "--benchmark"], ["at most"]),
        (["--frame", "nan"], ["'nan' is not a number"]),
        (["--camera", "nowhere"], ["'nowhere'", "wide"]),
        (["--set", "sky.colour=1"], ["'sky.colour'", "sky.hour"]),
        (["--screenshot", "shot.gif"], ["shot.gif", ".png"]),
    ],
)
def test_a_bad_argument_gets_one_message(folder, arguments, words):
    assert_refused(play(folder, *arguments), 2, *words)


@pytest.mark.parametrize("name", ["glade.json", "runtime/pack_0.bin"])
def test_a_truncated_or_missing_file_is_named(copy, name):
    (copy / name).write_bytes((copy / name).read_bytes()[:100])
    assert_refused(play(copy, "--benchmark"), 2, name, "truncated")
    (copy / name).unlink()
    assert_refused(play(copy, "--benchmark"), 2, name, "No such file")


@pytest.mark.parametrize("pattern", ["runtime/pack_0.bin", "runtime/pack_*", "shaders/*/*grass*"])
def test_a_damaged_file_of_the_right_length_is_named(copy, pattern):
    for path in copy.glob(pattern):
        content = bytearray(path.read_bytes())
        content[len(content) // 2] ^= 1
        path.write_bytes(content)
    assert_refused(play(copy, "--benchmark"), 2, pattern.split("*")[0], "checksum")


@pytest.mark.parametrize("name", ["glsl/surface.vert", "cli.py", "benchmark.py"])
def test_a_missing_or_damaged_part_of_the_player_is_named(copy, name):
    path = copy / "glade_player" / name
    path.write_bytes(path.read_bytes().replace(b"(", b"["))
    assert_refused(play(copy, "--benchmark"), 2, name, "damaged")
    path.unlink()
    assert_refused(play(copy, "--benchmark"), 2, name, "No such file")


def test_windows_line_ends_give_the_same_picture(folder, copy, tmp_path):
    for path in filter(Path.is_file, copy.rglob("*")):
        if b"\0" not in (content := path.read_bytes()):  # As Git tells text.
            path.write_bytes(content.replace(b"\n", b"\r\n"))
    pictures = [screenshot(each, tmp_path / "shot.png") for each in (folder, copy)]
    assert np.array_equal(*pictures)


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda index: index.update(format=3), ["format 3", "up to 2"]),
        (lambda index: index.pop("timeline"), ["glade.json", "damaged"]),
        (lambda index: index["scatters"][0].update(model=99), ["glade.json", "damaged"]),
        (lambda index: index["packs"][0].update(file="../beside.bin"), ["outside its folder"]),
    ],
    ids=["newer", "incomplete", "wrong reference", "outside"],
)
def test_a_bad_index_is_refused(copy, edit, words):
    shutil.copy(copy / "runtime/pack_0.bin", copy.parent / "beside.bin")
    edit_index(copy, edit)
    assert_refused(play(copy, "--benchmark"), 2, *words)


def test_an_old_opengl_or_no_display_gets_one_message(folder):
    assert_refused(play(folder, "--benchmark", MESA_GL_VERSION_OVERRIDE="3.1"), 1, "OpenGL 3.3")
    assert_refused(play(folder, DISPLAY="", XDG_SESSION_TYPE="x11"), 1, "window", "--screenshot")


def test_a_missing_package_gives_the_command_that_installs_it(folder):
    assert_refused(play(folder, python=["-S"]), 1, "moderngl", "-m pip install -r")
    assert "moderngl" in (folder / "requirements.txt").read_text()
