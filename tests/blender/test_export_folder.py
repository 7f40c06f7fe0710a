"""What an export does to the folder that it writes into."""

import json
from pathlib import Path

import pytest
from disks import contents, full_disk
from exports import tiny
from glades import change, empty_scene

from glade.glade_addon.errors import InputError
from glade.glade_addon.export import export_glade
from glade.glade_addon.export.folder import ExportFolder
from glade.glade_addon.export.runtime import Starter


@pytest.fixture
def scene():
    return tiny("grass")


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my 林间" / "export"


def test_exporting_again_gives_the_same_files(folder):
    scene = tiny("grass", "trees")
    export_glade(scene, folder)
    first = contents(folder)
    export_glade(scene, folder)
    assert first.keys() == {"glade.json", "play.py", *json.loads(first["glade.json"])["files"]}
    assert contents(folder) == first


@pytest.mark.quick
def test_files_that_glade_did_not_write_are_kept(scene, folder):
    folder.mkdir(parents=True)
    for name in ("glade.glb", "glade.json", "notes.txt"):
        (folder / name).write_text("mine")
    export_glade(scene, folder)
    (folder / "shaders/glade.glsl").write_text("mine")
    summary = export_glade(scene, folder)
    kept = {name for name, content in contents(folder).items() if content == b"mine"}
    assert kept == {
        "glade.kept-1.glb",
        "glade.kept-1.json",
        "notes.txt",
        "shaders/glade.kept-1.glsl",
    }
    assert "glade.kept-1.glsl" in str(summary)


def test_only_glades_own_untouched_files_are_cleared_away(folder):
    names = ["assets/gone.glb", "assets/edited.glb", "godot/kit.gd"]
    ExportFolder(folder).publish(dict.fromkeys(names, b"old") | {"start": Starter(b"old")}, {})
    (folder / "assets/edited.glb").write_text("mine")
    (folder / "start").write_text("mine")
    (folder.parent / "outside").write_bytes(b"old")
    index = json.loads((folder / "glade.json").read_bytes())
    index["files"]["assets/../../outside"] = index["files"]["assets/gone.glb"]
    (folder / "glade.json").write_text(json.dumps(index))

    assert (
        ExportFolder(folder).publish({"assets/new.glb": b"new", "start": Starter(b"new")}, {}) == []
    )
    left = {
        name: content for name, content in contents(folder.parent).items() if "json" not in name
    }
    assert left == {
        "export/assets/edited.glb": b"mine",
        "export/assets/new.glb": b"new",
        "export/godot/kit.gd": b"old",
        "export/start": b"mine",
        "outside": b"old",
    }


def test_a_full_disk_leaves_the_last_export_whole(scene, folder):
    export_glade(scene, folder)
    before = contents(folder)
    change(scene, seed=2)
    with full_disk(20_000), pytest.raises(OSError, match="cannot export there"):
        export_glade(scene, folder)
    assert contents(folder) == before


def test_an_interruption_between_two_files_is_undone(scene, folder, monkeypatch):
    export_glade(scene, folder)
    before, rename, interruptions = contents(folder), Path.rename, [KeyboardInterrupt]

    def interrupted(source, target):
        rename(source, target)
        if source.name == "glade.json" and interruptions:
            raise interruptions.pop()

    change(scene, seed=2)
    monkeypatch.setattr(Path, "rename", interrupted)
    with pytest.raises(KeyboardInterrupt):
        export_glade(scene, folder)
    assert contents(folder) == before


def test_a_newer_export_is_refused_by_name_and_left_alone(scene, folder):
    folder.mkdir(parents=True)
    (folder / "glade.json").write_text(json.dumps({"generator": "Glade", "format": 99}))
    before = contents(folder)
    with pytest.raises(InputError, match=r"glade\.json has format 99"):
        export_glade(scene, folder)
    assert contents(folder) == before


@pytest.mark.parametrize("obstacle", ["", "shaders", "glade.glb/inside"])
def test_something_in_the_way_is_refused(scene, folder, obstacle):
    (folder / obstacle).parent.mkdir(parents=True)
    (folder / obstacle).write_text("mine")
    with pytest.raises(InputError, match="my 林间"):
        export_glade(scene, folder)
    assert list(contents(folder.parent).values()) == [b"mine"]


def test_an_unknown_profile_or_target_or_no_glade_writes_nothing(scene, folder):
    with pytest.raises(InputError, match=r"'phone'.*desktop or quest"):
        export_glade(scene, folder, "phone")
    with pytest.raises(InputError, match=r"'unreal'.*gltf"):
        export_glade(scene, folder, targets=["unreal"])
    with pytest.raises(InputError, match="no glade"):
        export_glade(empty_scene(), folder)
    assert not folder.parent.exists()
