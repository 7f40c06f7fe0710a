"""Farm jobs, run by the real `openjd` command with nothing but the job's folder and Blender."""

import json
import os
import shlex
import shutil
import signal
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from glade.launcher import debian_root
from glade.tools import toolchain

ODD = 'it\'s "$HOME" `id` 100%j {{Param.Output}}; 林'
CAMERA = f"{ODD}\n#SBATCH -x"
SHOT = ["--frames", "1-3", "--video", "--camera", CAMERA]
# Three squares fill the view. They show a picture, a sequence, and a linked file's picture.
STUDIO = """
    import os, sys
    import bpy
    from glades import only
    from glade.glade_addon.blender.compat import shader_tree

    def square(x, picture):
        bpy.ops.mesh.primitive_plane_add(location=(x, 0, 100))
        tree = shader_tree(material := bpy.data.materials.new("Picture"))
        node = tree.nodes.new("ShaderNodeTexImage")
        node.image = bpy.data.images.load(os.path.abspath(picture))
        tree.links.new(node.outputs[0], tree.nodes["Material Output"].inputs[0])
        bpy.context.object.data.materials.append(material)
        return node

    square(2, "far/colour.png")
    bpy.data.libraries.write(os.path.abspath("library.blend"), {bpy.context.object})
    scene = only(look__enabled=False)
    with bpy.data.libraries.load(os.path.abspath("library.blend"), link=True) as (found, taken):
        taken.objects = found.objects
    scene.collection.objects.link(*taken.objects)
    square(-2, "colour.png")
    film = square(0, "film_1.png")
    film.image.source, film.image_user.frame_duration = "SEQUENCE", 3
    bpy.ops.object.camera_add(location=(0, 0, 108))
    bpy.context.object.name = sys.argv[-1]
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.render.resolution_x, scene.render.resolution_y = 48, 16
    bpy.ops.wm.save_as_mainfile(filepath=os.path.abspath(sys.argv[-2]))
"""
COLOURS = {
    "colour.png": "red",
    "far/colour.png": "blue",
    **{f"film_{frame}.png": (0, 80 * frame, 0) for frame in (1, 2, 3)},
}


def pixels(folder):
    return {
        path.relative_to(folder).as_posix(): np.asarray(Image.open(path)).tolist()
        for path in folder.rglob("*.png")
    }


@pytest.fixture(scope="module")
def blender(tmp_path_factory):
    """Blender as one program, which is how a farm's machine has it."""
    command = list(map(str, toolchain.blender(debian_root.STABLE).command))
    start = command.index("--chdir")
    del command[start : start + 2]
    program = tmp_path_factory.mktemp("bin") / "blender"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    program.chmod(0o755)
    return program


@pytest.fixture(scope="module")
def job(blender, write_script, tmp_path_factory):
    """A job that was moved away from a studio that is gone, and a local render's pixels."""
    studio, farm = (tmp_path_factory.mktemp(name) / ODD for name in ("studio", "farm"))
    (studio / "far").mkdir(parents=True)
    for name, colour in COLOURS.items():
        Image.new("RGB", (2, 2), colour).save(studio / name)
    commands = [["render", f"{ODD}.blend", *SHOT], ["farm", f"{ODD}.blend", *SHOT]]
    commands[1] += ["--for", "openjd", "--tasks", "2"]
    script = write_script(
        f"""{STUDIO}
    from glade.glade_addon.cli import main
    assert [main(command) for command in {commands!r}] == [0, 0]
    """
    )
    start = [blender, "-b", "--factory-startup", "--python-exit-code", "1", "-P", script]
    subprocess.run([*start, "--", f"{ODD}.blend", CAMERA], cwd=studio, check=True)
    shutil.copytree(studio / "out/farm", farm, copy_function=shutil.copy)
    shutil.rmtree(studio / "out/farm")
    local = pixels(studio / "out")
    shutil.rmtree(studio)
    return SimpleNamespace(folder=farm, local=local)


def openjd(*arguments):
    done = subprocess.run(
        [toolchain.development_python(), "-m", "openjd", *arguments],
        env=os.environ | {"PYTHONPATH": str(toolchain.openjd())},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def task(blender, job, number, *before):
    options = ["-b", "--factory-startup", "--python-exit-code", "1", *before]
    command = [blender, *options, "-P", job.folder / "task.py", "--", str(number)]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_users_text_is_only_in_the_jobs_data(job):
    openjd("check", job.folder / "template.yaml")
    template = (job.folder / "template.yaml").read_text()
    assert 'name: "glade-it-s-HOME-id-100-j-Param-Output"' in template
    assert json.loads((job.folder / "job.json").read_bytes())["camera"] == CAMERA


def test_openjd_finishes_a_job_whose_task_was_killed_and_gives_the_local_frames(job, blender):
    out = job.folder / "out"
    kill = (
        "import os, sys; sys.addaudithook(lambda event, given: event == 'os.rename'"
        " and str(given[1]).endswith('0003.png') and os.kill(os.getpid(), 9))"
    )
    killed = task(blender, job, 2, "--python-expr", kill)
    assert killed.returncode == 128 + signal.SIGKILL
    assert [path.name for path in out.glob("frames/0*")] == ["0002.png"]

    log = openjd("run", job.folder / "template.yaml", "-p", f"Blender={blender}")
    assert "Rendering 1 frame(s), after 1 already" in log
    assert pixels(out) == job.local
    assert sorted(path.stem for path in (out / "frames").iterdir()) == ["0001", "0002", "0003"]
    assert b"ftyp" in (out / "glade.mp4").read_bytes()[:12]
    for frame in (1, 2, 3):
        row = np.array(job.local[f"frames/000{frame}.png"])[8, [8, 24, 40], :3]
        assert row.argmax(axis=1).tolist() == [0, 1, 2], "each picture is in the frame"
    assert job.local["frames/0001.png"] != job.local["frames/0002.png"]
