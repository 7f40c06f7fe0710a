"""What each target writes, alone and over an export for others."""

import json

import pytest
from exports import tiny
from glades import change

from glade.glade_addon.errors import InputError
from glade.glade_addon.export import TARGETS, export_glade, exporter
from glade.glade_addon.export.folder import index_text
from glade.glade_player import errors
from glade.glade_player.folder import Folder

GLTF = {"glade.glb", "assets", "textures", "terrain", "shaders", "scatter"}
PLAYED = {"runtime", "shaders"}
WRITTEN = {
    "gltf": GLTF,
    "player": PLAYED | {"play.py", "glade_player", "requirements.txt"},
    "web": {"web"},
    "godot": {"godot"},
}


@pytest.fixture
def scene():
    return tiny("terrain", "grass", terrain__resolution=17)


def tops(folder):
    return {path.name for path in folder.iterdir()} - {"glade.json"}


def index_of(folder):
    return json.loads((folder / "glade.json").read_bytes())


def named_files(value):
    """Every path that a part of the index gives."""
    if isinstance(value, dict):
        own = {value[key] for key in ("file", "shader") if isinstance(value.get(key), str)}
        return own | named_files(list(value.values()))
    return set().union(*map(named_files, value)) if isinstance(value, list) else set()


@pytest.mark.parametrize("target", TARGETS)
def test_a_target_gets_only_what_it_needs(scene, tmp_path, monkeypatch, target):
    if target != "gltf":
        monkeypatch.delattr(exporter, "write_whole")
    summary = export_glade(scene, tmp_path, targets=[target])
    index = index_of(tmp_path)
    assert tops(tmp_path) == WRITTEN[target]
    assert named_files(index) <= index["files"].keys()
    assert index["counts"]["blades"] == summary.counts["blades"] == 600
    assert (tmp_path / "shaders/glade.hlsl").exists() == (target == "gltf")
    if target == "gltf":
        (table,) = index["scatters"]
        assert (tmp_path / table["file"]).stat().st_size == 24 * 600
        assert sum(tile["count"] for tile in table["tiles"]) == 600
        with pytest.raises(errors.InputError, match="with the target player"):
            Folder(tmp_path)


def test_other_targets_leave_nothing_stale_and_lose_nothing_of_the_users(scene, tmp_path):
    export_glade(scene, tmp_path, targets=["gltf", "godot"])
    mine = [tmp_path / "terrain/path.png", tmp_path / "assets/mine.glb"]
    for path in mine:
        path.write_text("mine")
    change(scene, grass__blades=500)
    notes = export_glade(scene, tmp_path, targets=["web"]).notes
    assert [note.split()[0] for note in notes] == ["gltf", "godot"]
    assert tops(tmp_path) == WRITTEN["web"] | {"godot", "terrain", "assets"}
    assert [path for top in ("terrain", "assets") for path in (tmp_path / top).iterdir()] == mine
    assert not list(tmp_path.glob("shaders/glade.*"))

    (tmp_path / "web/index.html").write_text("mine")
    change(scene, grass__blades=400)
    export_glade(scene, tmp_path, targets=["gltf"])
    assert (tmp_path / "web/index.html").read_text() == "mine"
    assert (tmp_path / "web/src/viewer.js").is_file()
    data = tmp_path / "web/data"
    index = index_of(data)
    assert index["counts"]["blades"] == 400, "the page that stays plays the new export"
    found = {path.relative_to(data).as_posix() for path in data.rglob("*.bin")}
    assert found == index["files"].keys() >= {pack["file"] for pack in index["packs"]}


def test_a_page_of_0_1_0_is_replaced_and_what_the_user_put_there_stays(scene, tmp_path):
    old = dict.fromkeys(
        ["web/index.html", "web/package.json", "web/src/main.js", "runtime/a.bin"], b""
    )
    index = json.loads(index_text({}, old)) | {"format": 1}
    mine = ["web/index.html", "web/node_modules/three/a.js", "web/data/a.bin", "web/CNAME"]
    for name, content in (old | dict.fromkeys(mine, b"mine")).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "glade.json").write_text(json.dumps(index))
    export_glade(scene, tmp_path, targets=["gltf"])
    assert {(tmp_path / name).read_text() for name in ["web/index.kept-1.html", *mine[1:]]} == {
        "mine"
    }
    assert [name for name in old if (tmp_path / name).exists()] == ["web/index.html"]
    assert "<canvas" in (tmp_path / "web/index.html").read_text("utf-8")
    assert index_of(tmp_path / "web/data")["counts"]["blades"] == 600


def test_the_report_leaves_out_what_concerns_only_other_targets(tmp_path):
    scene = tiny("cameras")
    scene.camera.data.type = "ORTHO"
    for frame in (1, 8):
        scene.camera.data.ortho_scale = frame
        scene.camera.data.keyframe_insert("ortho_scale", frame=frame)
    for target, start in {"gltf": "The GLB", "web": "The player and the kits"}.items():
        export_glade(scene, tmp_path / target, targets=[target])
        (entry,) = index_of(tmp_path / target)["report"]
        assert entry["text"].startswith(start)


def test_an_export_needs_a_target(scene, tmp_path):
    with pytest.raises(InputError, match="Choose a target"):
        export_glade(scene, tmp_path, targets=[])
