"""The commands, from arguments to files and exit status."""

import mmap
import shutil
import signal
from pathlib import Path

import bpy
import numpy as np
import pytest
from disks import full_disk
from glades import only, read_pixels
from PIL import Image

from glade.glade_addon import scene as glade
from glade.glade_addon.blender import compat
from glade.glade_addon.cli import main
from glade.glade_addon.recipe import SECTIONS, load_recipe, presets
from glade.glade_addon.render.overrides import assign
from glade.glade_addon.render.quality import QUALITIES
from glade.glade_addon.systems.grass.settings import Grass
from glade.glade_addon.systems.sky.settings import Sky

TINY = """
preset = "summer_day"
terrain.resolution = 33
grass.blades = 2000
trees = { count = 3, bushes = 0, far_woods = 0, variants = 1 }
flowers.count = 50
pond.enabled = false
magic.enabled = false
dressing.enabled = false
weather.enabled = false
"""
# Each render reads the whole scene, to know whether it may resume. `first_try` has the creatures.
LAND_ONLY = [
    f"--set={name}.enabled=false"
    for name in SECTIONS
    if name not in ("terrain", "grass", "sky", "look", "timeline")
]


def cli(*arguments):
    return main(list(map(str, arguments)))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != ".glade")


def widths(out):
    """Of the frames, each of which must be whole."""
    return [read_pixels(path).shape[1] for path in sorted(out.glob("frames/0*"))]


def open_blend(path):
    bpy.ops.wm.open_mainfile(filepath=str(path))
    return bpy.context.scene


def save():
    """As an artist does, but without the backup that would clutter the folder."""
    bpy.ops.wm.save_mainfile()
    for backup in Path(bpy.data.filepath).parent.glob("*.blend1"):
        backup.unlink()


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    path = tmp_path_factory.mktemp("recipe") / "tiny.toml"
    path.write_text(TINY)
    return path


@pytest.fixture(scope="module")
def first_try(recipe, tmp_path_factory):
    """What a run with no command leaves. The one use of EEVEE here."""
    out = tmp_path_factory.mktemp("first") / "my {blend_name} ## 林间"
    assert cli(recipe, "--out", out, "--size", "64x36") == 0
    return out


@pytest.fixture(scope="module")
def built(recipe, tmp_path_factory):
    out = tmp_path_factory.mktemp("built")
    assert cli("build", recipe, "--out", out, "--size", "64x36", *LAND_ONLY) == 0
    return out / "glade.blend"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def blend(built, tmp_path):
    """An artist's copy of the bare land: three frames long, in an engine that starts quickly."""
    path = shutil.copy(built, tmp_path / "shot.blend")
    scene = open_blend(path)
    scene.frame_end = 3
    assign(scene.render, {"engine": "BLENDER_WORKBENCH", "resolution_percentage": 50})
    scene.display.render_aa = "OFF"
    save()
    return path


@pytest.fixture
def bare(tmp_path):
    """A glade of nothing but cameras, whose three frames render in no time."""
    scene = only(look__enabled=False)
    scene.frame_end = 3
    assign(scene.render, {"engine": "CYCLES", "resolution_x": 32, "resolution_y": 18})
    assign(scene.cycles, {"samples": 1, "use_denoising": False})
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "bare.blend"))
    return tmp_path / "bare.blend"


def test_no_command_builds_renders_and_exports(first_try):
    assert names(first_try) == ["export", "frames", "glade.blend"]
    assert {"glade.glb", "glade.json"} <= set(names(first_try / "export"))
    with Image.open(first_try / "frames/0001.png") as picture:
        assert picture.size == (64, 36)
        assert len(picture.getcolors(64 * 36)) > 100


def test_the_saved_file_is_compressed_and_holds_only_the_glade_at_preview_quality(first_try):
    assert (first_try / "glade.blend").read_bytes()[:4] == b"\x28\xb5\x2f\xfd"  # Zstandard.
    scene = open_blend(first_try / "glade.blend")
    assert not {"Cube", "Light", "Camera"} & set(bpy.data.objects.keys())
    assert (scene.render.engine, scene.render.fps) == (compat.EEVEE, 24)
    assert scene.eevee.taa_render_samples == QUALITIES["preview"].samples


def test_a_render_of_a_recipe_resumes_although_the_glade_is_grown_again(first_try, recipe, capsys):
    before = contents(first_try)
    assert cli("render", recipe, "--out", first_try, "--size=64x36", "--quality=draft") == 0
    assert "Rendering 0 frame(s), after 1 already" in capsys.readouterr().out
    assert contents(first_try) == before


def test_build_replaces_its_own_file_but_keeps_one_that_an_artist_saved(recipe, out, capsys):
    bare = ["build", recipe, "--out", out, *LAND_ONLY]
    assert cli(*bare) == 0
    assert cli(*bare, "--seed", 2, "--camera", "tree", "--quality", "final") == 0
    assert names(out) == ["glade.blend"]

    scene = open_blend(out / "glade.blend")
    assert (scene.render.resolution_x, scene.render.resolution_y) == (1280, 720)
    assert scene.eevee.taa_render_samples == QUALITIES["final"].samples
    assert scene.camera == glade.cameras(scene)["tree"]
    assert glade.read_recipe(glade.find_root(scene)).seed == 2
    scene.camera.data.lens = 99
    save()
    edited = (out / "glade.blend").read_bytes()

    assert cli(*bare) == 0
    assert names(out) == ["glade.blend", "glade.kept-1.blend"]
    assert (out / "glade.kept-1.blend").read_bytes() == edited
    assert "kept as glade.kept-1.blend" in capsys.readouterr().out


def test_build_from_a_blend_keeps_its_edits_and_its_relative_paths(blend, out):
    Image.new("RGB", (2, 2)).save(blend.with_name("sign.png"))
    bpy.data.images.load("//sign.png").use_fake_user = True
    bpy.context.scene.camera.data.lens = 99
    save()

    assert cli("build", blend, "--out", out, "--set", "grass.blades=500") == 0

    scene = open_blend(out / "glade.blend")
    assert glade.read_recipe(glade.find_root(scene))[Grass].blades == 500
    assert scene.camera.data.lens == 99
    assert tuple(bpy.data.images["sign.png"].size) == (2, 2)


@pytest.mark.quick
def test_a_blend_renders_with_its_own_settings_and_is_left_untouched(blend, out, capsys):
    source = blend.read_bytes()
    assert cli("render", blend, "--out", out, "--frames", "2") == 0
    assert cli("render", blend, "--out", out, "--video") == 0

    said = capsys.readouterr().out
    assert "Rendering 2 frame(s), after 1 already" in said
    assert "2 of 3 in " in said
    assert " left)" in said
    assert names(out) == ["frames", "glade.mp4"]
    assert names(out / "frames") == ["0001.png", "0002.png", "0003.png"]
    with Image.open(out / "frames/0003.png") as picture:
        assert picture.size == (32, 18)
    assert blend.read_bytes() == source


@pytest.mark.parametrize(
    "change", [["--size", "16x16"], ["--camera", "meadow"], ["--set", "sky.hour=9"]]
)
def test_other_options_do_not_resume(blend, out, capsys, change):
    assert cli("render", blend, "--out", out, "--frames", "1-2") == 0
    capsys.readouterr()
    assert cli("render", blend, "--out", out, *change) == 0
    said = capsys.readouterr().out
    assert "Rendering 1 frame(s)\n" in said
    assert "1 other frame(s)" in said


def test_the_open_file_is_the_default_scene_with_its_unsaved_edits(blend, out):
    bpy.context.scene.render.resolution_percentage = 25
    assert cli("render", "--out", out) == 0
    with Image.open(out / "frames/0001.png") as picture:
        assert picture.size == (16, 9)


def test_a_named_camera_wins_over_timeline_markers(blend, tmp_path):
    def picture(folder, *options):
        assert cli("render", "--out", tmp_path / folder, *options) == 0
        with Image.open(tmp_path / folder / "frames/0001.png") as image:
            return image.tobytes()

    cameras = glade.cameras(bpy.context.scene)
    expected = picture("plain", "--camera", "tree")
    bpy.context.scene.timeline_markers.new("Cut", frame=1).camera = cameras["meadow"]
    assert picture("marker") != expected
    assert picture("named", "--camera", cameras["tree"].name) == expected


def test_no_command_leaves_a_source_in_the_output_folder_alone(blend):
    source = blend.rename(blend.with_name("glade.blend"))
    before = source.read_bytes()
    assert cli(source, "--out", source.parent) == 0
    assert names(source.parent) == ["export", "frames", "glade.blend"]
    assert source.read_bytes() == before


def test_seeds_get_a_folder_and_a_recipe_each_and_resume(blend, out, capsys):
    command = ["render", blend, "--out", out, "--seeds", "4,7", "--set", "sky.enabled=false"]
    assert cli(*command) == 0

    assert names(out) == ["contact_sheet.png", "seed_0004", "seed_0007"]
    pictures = set()
    for seed in (4, 7):
        saved = load_recipe(out / f"seed_{seed:04}/recipe.toml")
        assert (saved.seed, saved[Grass].blades, saved[Sky].enabled) == (seed, 2000, False)
        with Image.open(out / f"seed_{seed:04}/frames/0001.png") as picture:
            pictures.add(picture.tobytes())
    assert len(pictures) == 2

    capsys.readouterr()
    assert cli(*command) == 0
    assert capsys.readouterr().out.count("Rendering 0 frame(s)") == 2


@pytest.mark.parametrize(
    ("arguments", "mentions"),
    [
        ("rendr", ["'rendr'", "Did you mean 'render'"]),
        ("render sumer_day", ["Did you mean 'summer_day'"]),
        ("render summer_day fairy_night", ["one word too many"]),
        ("render missing.toml", ["missing.toml", "No such file"]),
        ("render missing.blend", ["missing.blend", "No such file"]),
        ("render text.blend", ["text.blend", "cannot open"]),
        ("render empty.blend", ["empty.blend", "no glade"]),
        ("render typo.toml", ["typo.toml", "grass.blade'", "grass.blades"]),
        ("render --set grass.blades=many", ["grass.blades", "a whole number"]),
        ("render --set sky.hour=25", ["sky.hour", "from 0 to 24"]),
        ("render summer_day --camera wid", ["--camera", "Did you mean 'wide'"]),
        ("render --quality best", ["--quality", "draft, preview, final"]),
        ("export --target gltf,unreal", ["--target", "'unreal'", "gltf"]),
        ("export --profile phone", ["--profile", "desktop"]),
        ("render --seed 1 --seeds 1-2", ["not both"]),
        ("build --video", ["--video", "render"]),
        ("render --frames", ["--frames", "--help"]),
        ("render --fast", ["--fast", "--help"]),
        ("build --out typo.toml/out", ["typo.toml is not a folder"]),
        ("package --out typo.toml", ["typo.toml is not a folder"]),
        ("build --out /proc/out", ["/proc/out", "cannot write"]),
        ("render --out blocked", ["frames is not a folder"]),
        ("build --out blocked", ["glade.blend", "it is a folder"]),
    ],
)
def test_bad_input_exits_2_with_one_line_before_anything_is_grown_or_written(
    arguments, mentions, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "empty.blend"), copy=True)
    (tmp_path / "text.blend").write_text("not a Blender file")
    (tmp_path / "typo.toml").write_text("grass.blade = 5")
    (tmp_path / "blocked/glade.blend").mkdir(parents=True)
    (tmp_path / "blocked/frames").touch()
    before = contents(tmp_path)

    assert cli(*arguments.split()) == 2

    said = capsys.readouterr()
    (message,) = said.err.splitlines()
    assert [mention for mention in mentions if mention not in message] == []
    assert "Growing" not in said.out
    assert contents(tmp_path) == before


def test_exit_statuses_hold_under_blender_itself(run_build, blend, out):
    done = run_build("render", blend=blend, cwd=out.parent)
    assert done.returncode == 0, done.stderr
    before = contents(out)
    assert out / "frames/0001.png" in before

    refused = run_build("render", "--set", "grass.blades=-1", blend=blend, cwd=out.parent)
    assert refused.returncode == 2
    assert "glade: --set: grass.blades is -1" in refused.stderr
    assert "Traceback" not in refused.stderr
    assert contents(out) == before


def test_ctrl_c_stops_a_range_at_once_and_the_next_run_resumes(
    run_blender, write_script, repository, blend, out, capsys
):
    interrupt = write_script("""
        import bpy, signal

        def interrupt(scene, *_):
            if scene.frame_current == 2:
                signal.raise_signal(signal.SIGINT)

        bpy.app.handlers.render_pre.append(interrupt)
    """)
    command = ["render", "--out", out, "--frames", "all"]
    stopped = run_blender(blend, "-P", interrupt, "-P", repository / "build.py", "--", *command)
    assert (stopped.returncode, names(out / "frames")) == (-signal.SIGINT, ["0001.png"])

    assert cli(*command, blend) == 0
    assert "Rendering 2 frame(s), after 1 already" in capsys.readouterr().out


def test_a_killed_run_leaves_whole_files_and_the_next_goes_on(
    run_blender, write_script, repository, bare, out, capsys
):
    kill = write_script(f"""
        import os, signal, sys

        def kill(event, arguments):
            if event == "os.rename" and str(arguments[1]) == {str(out / "frames/0002.png")!r}:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(kill)
    """)
    command = ["render", "--out", out, "--frames", "all"]
    assert cli(*command, bare, "--size=8x8") == 0
    killed = run_blender(bare, "-P", kill, "-P", repository / "build.py", "--", *command)
    assert killed.returncode == -signal.SIGKILL
    assert widths(out) == [32, 8, 8]

    assert cli(*command, bare) == 0
    assert "Rendering 2 frame(s), after 1 already" in capsys.readouterr().out
    assert widths(out) == [32, 32, 32], "no frame was taken for the artist's, and kept"


def test_two_runs_at_once_share_a_folder(run_build, bare, out, capsys):
    others = []

    @bpy.app.handlers.persistent
    def run_another(*_):
        bpy.app.handlers.render_post.remove(run_another)
        others.append(run_build("render", "--out", out, "--frames", "1-2", blend=bare))

    # The other starts and ends while this one is in the middle of the frame that they share.
    bpy.app.handlers.render_post.append(run_another)
    assert cli("render", bare, "--out", out, "--frames", "2-3") == 0
    assert [other.returncode for other in others] == [0]
    assert names(out / "frames") == ["0001.png", "0002.png", "0003.png"]
    assert cli("render", bare, "--out", out, "--video") == 0
    assert "Rendering 0 frame(s), after 3 already" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["build", "package"])
@pytest.mark.usefixtures("bare")
def test_a_full_disk_exits_1_and_leaves_the_last_file_whole(command, out, capsys):
    assert cli(command, "--out", out) == 0
    before = contents(out)
    with full_disk(1000):
        status = cli(command, "--out", out)
    assert (status, contents(out)) == (1, before)
    assert len(capsys.readouterr().err.splitlines()) == 1


def test_a_seed_gives_its_memory_back_before_the_next_grows(bare, out, monkeypatch):
    megabytes = []

    def measure(_=None):
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        megabytes.append(pages * mmap.PAGESIZE >> 20)

    def work_hard(_):
        for _ in range(4):  # The allocator holds on to sizes that are asked for again.
            meshes = [np.ones(7 << 20, np.uint8) for _ in range(20)]
            del meshes
        meshes = [np.ones(7 << 20, np.uint8) for _ in range(20)]
        measure()
        del meshes

    # One says that a seed starts to grow, and the other that it is saved.
    monkeypatch.setattr("glade.glade_addon.cli.source.say", measure)
    monkeypatch.setattr("glade.glade_addon.cli.commands.say", work_hard)
    assert cli("build", "--seeds", "101-102", "--out", out) == 0
    busy, next_start = megabytes[-3:-1]
    assert busy - next_start > 100


@pytest.mark.quick
@pytest.mark.every_blender
def test_presets_and_help_only_print(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert cli("presets") == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(presets())
    assert cli("render", "--help") == 0
    assert "--seeds 1-50" in capsys.readouterr().out
    assert names(tmp_path) == []
