"""Farm jobs of seeds, their refusals, and a saved glade on a farm that has no Glade."""

import json
import shutil
import subprocess
import threading
from pathlib import Path

import bpy
import numpy as np
import pytest
from glades import only, read_pixels, set_draft
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from glade.glade_addon.cli import exit_status, main
from glade.glade_addon.cli.farm.job import MOST_TASKS, Job, count_tasks
from glade.glade_addon.cli.farm.tasks import run_task
from glade.glade_addon.recipe import load_recipe
from glade.glade_addon.render.output import OutputFolder
from glade.glade_addon.render.overrides import assign
from glade.glade_addon.render.sequencer import add_picture


def cli(*arguments):
    return main(list(map(str, arguments)))


def task(folder, number):
    return exit_status(lambda: run_task(folder, folder / "out", number))


def save(path):
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    return path


@pytest.fixture
def bare(tmp_path):
    scene = only(look__enabled=False)
    assign(scene.render, {"engine": "CYCLES", "resolution_x": 8, "resolution_y": 8})
    assign(scene.cycles, {"samples": 1, "use_denoising": False})
    return save(tmp_path / "bare.blend")


@given(st.integers(0, 40), st.integers(1, 300), st.none() | st.integers(1, MOST_TASKS))
def test_the_tasks_hold_each_frame_of_each_seed_once(seeds, frames, wanted):
    tasks = count_tasks(seeds or 1, frames, wanted)
    job = Job([*range(frames)], [*range(seeds)] or None, tasks, False, None, "", [], "", {})
    shares = [
        [(seed, frame) for seed, some in job.share(number).items() for frame in some]
        for number in range(1, tasks + 1)
    ]
    whole = [(seed, frame) for seed in job.seeds or [None] for frame in job.frames]
    assert [each for share in shares for each in share] == whole
    assert tasks <= MOST_TASKS
    assert 1 <= min(map(len, shares)) >= max(map(len, shares)) - 1


def test_frames_that_are_smaller_than_blenders_smallest_movie_still_give_one(bare, tmp_path):
    assert cli("farm", bare, "--for", "slurm", "--frames", "1,2", "--video", "--out", tmp_path) == 0
    assert [task(tmp_path / "farm", number) for number in (1, 0)] == [0, 0]
    clip = bpy.data.movieclips.load(str(tmp_path / "farm/out/glade.mp4"))
    assert (*clip.size, clip.frame_duration) == (16, 16, 2)


@pytest.mark.every_blender
def test_seeds_on_a_height_map_that_is_gone_give_the_local_sheet(tmp_path, capsys):
    studio, farm = tmp_path / "studio", tmp_path / "new\nplace"
    studio.mkdir()
    Image.radial_gradient("L").resize((16, 16)).save(studio / "map.png")
    scene = only("terrain", terrain__resolution=33, terrain__heightmap=str(studio / "map.png"))
    assign(scene.render, {"engine": "BLENDER_WORKBENCH", "resolution_x": 32, "resolution_y": 18})
    scene.display.render_aa = "OFF"
    options = [save(studio / "shot.blend"), "--seeds", "4,5", "--out", tmp_path]
    assert cli("render", *options) == cli("farm", *options, "--for", "slurm") == 0
    shutil.rmtree(studio)
    (tmp_path / "farm").rename(farm)

    assert [task(farm, 2), task(farm, 0)] == [0, 1]
    assert capsys.readouterr().err.endswith("and then this one: 1\n")
    assert not (farm / "out/contact_sheet.png").exists()
    assert [task(farm, 1), task(farm, 0)] == [0, 0]
    names = ["seed_0004/frames/0001.png", "seed_0005/frames/0001.png", "contact_sheet.png"]
    local = [read_pixels(tmp_path / name) for name in names]
    assert not np.array_equal(*local[:2])
    for name, wanted in zip(names, local, strict=True):
        assert np.array_equal(read_pixels(farm / "out" / name), wanted), name
    assert load_recipe(farm / "out/seed_0005/recipe.toml").seed == 5


def test_a_job_written_again_resumes_unless_it_differs_and_fits_a_slurm_array(
    bare, tmp_path, capsys
):
    farm, command = tmp_path / "farm", ["farm", bare, "--out", tmp_path]
    for options, rendered in (([], 1), ([], 0), (["--size", "4x4"], 1)):
        assert cli(*command, "--for", "slurm", *options) == task(farm, 1) == 0
        assert f"Rendering {rendered} frame(s)" in capsys.readouterr().out
    assert cli(*command, "--for", "openjd", "--frames", "1-100000") == 0
    assert b"\n#SBATCH --array=1-1000\n" in (farm / "job.sbatch").read_bytes()
    subprocess.run(["sh", "-n", farm / "job.sbatch"], check=True)
    assert not list(farm.rglob("*kept*"))


def test_a_task_refuses_a_job_that_it_would_render_wrongly(bare, tmp_path, capsys):
    Image.new("RGB", (2, 2)).save(tmp_path / "a.png")
    bpy.data.images.load(str(tmp_path / "a.png")).use_fake_user = True
    assert cli("farm", "--for", "slurm", "--out", tmp_path) == 0
    farm = tmp_path / "farm"
    later = json.dumps(json.loads((farm / "job.json").read_bytes()) | {"blender": [99, 0]})
    for name, content, message in (
        ("files/1/a.png", b"", "a.png is missing, or not as"),
        ("scene.blend", b"BLENDER", "scene.blend is missing, or not as"),
        ("job.json", later.encode(), "the job needs 99.0 or later"),
    ):
        whole = (farm / name).read_bytes()
        (farm / name).write_bytes(content)
        assert task(farm, 1) == 2
        assert message in capsys.readouterr().err
        (farm / name).write_bytes(whole)
    assert task(farm, 2) == 2
    assert not (farm / "out").exists()


def test_a_bake_goes_with_the_job(bare, tmp_path):
    (tmp_path / "7/meta").mkdir(parents=True)
    (tmp_path / "7/meta/1.json").write_text("{}")
    bpy.ops.mesh.primitive_plane_add()
    bpy.context.object.modifiers.new("Nodes", "NODES").bake_directory = "//"
    assert cli("farm", "--for", "slurm", "--out", tmp_path) == 0
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "farm/scene.blend"))
    folder = Path(bpy.path.abspath(bpy.data.objects["Plane"].modifiers[0].bake_directory))
    assert [*folder.rglob("*.*")] == [tmp_path / "farm/files/bake-1/7/meta/1.json"]


def test_a_file_that_cannot_be_carried_is_refused_by_name(bare, tmp_path, capsys):
    Image.new("RGB", (2, 2)).save(tmp_path / "title.png")
    bpy.context.scene.sequence_editor_create()
    add_picture(bpy.context.scene, tmp_path / "title.png")
    assert cli("farm", "--for", "slurm", "--out", tmp_path) == 2
    assert "title.png, which a farm job cannot carry" in capsys.readouterr().err
    assert not (tmp_path / "farm").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("farm", "farm needs --for"),
        ("farm --for slurn", "slurm"),
        ("farm --for slurm --tasks 1001", "from 1 to 1,000"),
        ("render --for slurm", "belong to the command farm"),
    ],
)
def test_bad_options_are_refused(arguments, message, tmp_path, capsys):
    assert cli(*arguments.split(), "--out", tmp_path / "out") == 2
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_tasks_that_finish_one_frame_together_leave_it_whole_and_known(tmp_path):
    notes = []
    output = OutputFolder(tmp_path / "out", notes.append)

    def finish(number):
        source = tmp_path / str(number)
        for attempt in range(10):
            source.write_text(f"{number} {attempt}")
            output.publish("frames/0001", {"frames/0001.png": source}, "job")

    threads = [threading.Thread(target=finish, args=[number]) for number in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert not notes
    assert output.intact_files("frames/0001", "job") == list(output.path.glob("frames/*"))


def test_flamencos_command_renders_a_saved_glade_with_no_add_on(start_blender, tmp_path):
    scene = only("terrain", "grass", "wind", "sky", terrain__resolution=33, grass__blades=3000)
    set_draft(scene, (48, 27))
    scene.eevee.use_shadows, scene.world.probe_resolution = False, "128"
    blend = save(tmp_path / "shot.blend")
    assert cli("render", "--frames", "40-41", "--out", tmp_path) == 0
    output = ["--render-output", tmp_path / "flamenco/######", "--render-format", "PNG"]
    done = start_blender("-b", "-y", blend, *output, "--render-frame", "40..41")
    assert done.returncode == 0, done.stdout + done.stderr
    local = [read_pixels(tmp_path / f"frames/{frame:04}.png") for frame in (40, 41)]
    assert not np.array_equal(*local)
    for frame, wanted in zip((40, 41), local, strict=True):
        assert np.array_equal(read_pixels(tmp_path / f"flamenco/{frame:06}.png"), wanted)
