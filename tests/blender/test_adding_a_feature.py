"""The developers' page on adding a kind of feature works as it is written."""

import re
import shutil

import bpy
import pytest
from glades import ground_height, with_role

SMALL = ("terrain.resolution=61", "grass.blades=500", "weather.drops=0")


def test_a_new_kind_of_feature_is_one_package_and_one_line(repository, run_blender, tmp_path):
    copy = tmp_path / "glade"
    unneeded = shutil.ignore_patterns(".*", "tests", "docs", "__pycache__")
    shutil.copytree(repository, copy, ignore=unneeded)
    page = (repository / "docs/developing/adding-a-feature.md").read_text("utf-8")
    for name, source in re.findall(r"`(\S+\.py)`:\n\n```python\n(.*?)```", page, re.DOTALL):
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(source, "utf-8")
    line, recipe = (re.search(f"```{k}\n(.*?)```", page, re.DOTALL)[1] for k in ("text", "toml"))
    listing = copy / "glade_addon/systems/__init__.py"
    listed = listing.read_text("utf-8").replace("SYSTEMS = (\n", f"SYSTEMS = (\n{line}")
    listing.write_text(listed, "utf-8")
    (tmp_path / "barrow.toml").write_text(recipe, "utf-8")

    options = [word for value in SMALL for word in ("--set", value)]
    command = "build", tmp_path / "barrow.toml", *options, "--out", tmp_path
    done = run_blender("--factory-startup", "-P", copy / "build.py", "--", *command)
    assert done.returncode == 0, done.stdout + done.stderr
    bpy.ops.wm.open_mainfile(filepath=str(next(tmp_path.glob("*.blend"))))
    scene = bpy.context.scene
    assert (ground_height(scene, 4, 2), ground_height(scene, 14, 2)) == pytest.approx(
        (2, 0), abs=0.01
    )
    (stone,), (handle,) = with_role(scene, "stone"), with_role(scene, "barrow")
    assert stone.location.z == pytest.approx(2, abs=0.01)
    assert handle.type == "CURVE"
