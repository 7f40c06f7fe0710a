"""The extension zip, as Blender's own tools see it."""

from pathlib import PurePath
from zipfile import ZipFile

import pytest

from glade.glade_addon.cli.package import write_package
from glade.glade_addon.systems.layers.assets import ASSETS

pytestmark = pytest.mark.every_blender


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return write_package(tmp_path_factory.mktemp("package") / "new folder")


@pytest.mark.quick
def test_it_holds_the_add_on_and_nothing_else(package):
    with ZipFile(package) as archive:
        files = [PurePath(name) for name in archive.namelist()]
    assert {file.parts[0] for file in files} == {
        *("blender_manifest.toml", "__init__.py", "LICENSE"),
        *("glade_addon", "glade_player", "node_groups", "assets"),
    }
    assert PurePath("assets/presets/summer_day.toml") in files
    assert {PurePath(f"assets/pictures/{name}.jpg") for name in ASSETS} <= set(files)
    assert [file for file in files if "__pycache__" in file.parts] == []
    assert list(package.parent.iterdir()) == [package]


def test_its_pictures_are_cc0_as_blenders_rules_ask(package):
    with ZipFile(package) as archive:
        pictures = [name for name in archive.namelist() if name.endswith((".jpg", ".png"))]
        for folder in {PurePath(name).parent for name in pictures}:
            assert b"CC0-1.0" in archive.read(f"{folder}/LICENSE")
        assert pictures
        assert b"SPDX:CC0-1.0" in archive.read("blender_manifest.toml")


def test_it_passes_the_validator(package, run_blender):
    done = run_blender("--command", "extension", "validate", package)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Success" in done.stdout


def test_it_installs_and_can_be_enabled_disabled_and_enabled(package, run_blender, tmp_path):
    install = ["--command", "extension", "install-file", "--repo", "user_default", package]
    done = run_blender(*install, profile=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr

    source = """
import bpy

def state():
    return hasattr(bpy.context.scene, "glade"), "create" in dir(bpy.ops.glade)

enable, disable = bpy.ops.preferences.addon_enable, bpy.ops.preferences.addon_disable
states = [state()]
for switch in (enable, disable, enable):
    assert switch(module="bl_ext.user_default.glade") == {"FINISHED"}
    states.append(state())
assert states == [(False, False), (True, True), (False, False), (True, True)], states
"""
    done = run_blender("--python-expr", source, profile=tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Traceback" not in done.stdout + done.stderr
