"""assets/, textures/ and terrain/, Export Selected, and the quest profile."""

import subprocess

import bpy
import numpy as np
import pytest
from exports import exported, problems, tiny
from glades import ground_height, with_role
from glb import Glb
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from played import Played
from references import reference

from glade.glade_addon.errors import InputError
from glade.glade_addon.export import export_selected
from glade.glade_addon.export.file_names import FileNames
from glade.glade_addon.geometry.textures import TEXTURES


def assets(*kinds):
    listed = (asset for asset in reference().index["assets"] if asset["kind"] in kinds)
    return {asset["name"]: Glb(reference().folder / asset["file"]) for asset in listed}


def collider(glb):
    (node,) = (
        n for n in glb.nodes if n["name"].startswith("UCX_") and n["name"].endswith("-convcolonly")
    )
    return glb.points(node)


@pytest.mark.quick
def test_each_plant_stands_at_the_origin_with_three_levels_of_detail():
    plants = assets("tree", "flower", "grass")
    assert plants.keys() == {
        "Great Blossom",
        "Blossom 1",
        "Garden Flower",
        "Polar Flower",
        "Grass Clump",
    }
    for name, glb in plants.items():
        levels = [glb.named(f"{name}_LOD{level}") for level in range(3)]
        counts = [sum(map(len, glb.triangles(level))) for level in levels]
        assert counts[0] > counts[1] > counts[2] > 0
        parts = range(len(glb.primitives(levels[0])))
        x, up, z = np.vstack([glb.attribute(levels[0], "POSITION", part) for part in parts]).T
        assert -0.1 * up.max() <= up.min() <= 0.01
        assert np.hypot(x[up < 0.1].mean(), z[up < 0.1].mean()) < 0.3
    for glb in assets("tree").values():
        assert 0.1 < np.ptp(collider(glb)[:, 0]) < 3


def test_each_creature_is_alone_with_its_clip_and_a_collider_round_it():
    creatures = assets("fairy", "dragon", "butterfly", "snake", "windmill")
    assert creatures.keys() >= {"Fairy", "Dragon", "Butterfly 1", "Snake", "Windmill"}
    for name, glb in creatures.items():
        assert [clip["name"] for clip in glb.json["animations"] if "extras" not in clip] == [name]
        shown = [n for n in glb.nodes if "mesh" in n and not n["name"].startswith("UCX_")]
        points, box = np.vstack([glb.points(node) for node in shown]), collider(glb)
        assert (box.min(0) - 1e-3 <= points.min(0)).all()
        assert (box.max(0) + 1e-3 >= points.max(0)).all()
        assert name == "Windmill" or points[:, 2].min() == pytest.approx(0, abs=1e-3)
        assert np.abs(points[:, :2].mean(0)).max() < 1.5


def test_packed_textures_hold_glades_own_texels_and_name_their_channels():
    listed = {texture["file"]: texture for texture in reference().index["packed_textures"]}
    keys = ("noise", "waves", "rings", "master_masks", "leaves_blossom", "bark_furrowed_masks")
    for key in keys:
        path, painted = f"textures/{key}.png", TEXTURES[key].paint()[::-1]
        found = np.asarray(Image.open(reference().folder / path)) / 255
        shown = (painted[..., 3] > 0) | (not key.startswith("leaves"))
        assert np.abs(found - painted)[shown].max() < 0.005
    assert all(texture["channels"]["r"] != "red" for texture in listed.values())
    assert listed["textures/rings.png"]["channels"]["a"] == "time offset"


def test_the_height_maps_agree_with_the_ground_and_the_masks_with_the_grass():
    scene, folder, index = reference().open(), reference().folder, reference().index
    terrain, side = index["terrain"], index["terrain"]["samples"]
    low, high = terrain["height_range"]
    exr = bpy.data.images.load(str(folder / "terrain/height.exr"))
    maps = [
        Played(folder).heights(),
        np.fromfile(folder / "terrain/height.r16", "<u2").reshape(side, side)[::-1]
        / 65535
        * (high - low)
        + low,
        np.asarray(Image.open(folder / "terrain/height.png"))[::-1] / 65535 * (high - low) + low,
        np.array(exr.pixels[:])[::4].reshape(side, side),
    ]
    xs, ys = np.linspace(terrain["low"], terrain["high"], side).T
    for row, column in ((1, 1), (5, 60), (32, 20), (63, 40)):
        expected = ground_height(scene, xs[column] + 1e-4, ys[row] + 2e-4)
        assert [heights[row, column] for heights in maps] == pytest.approx([expected] * 4, abs=1e-3)
    # Unity lays the file's rows along its Z and its columns along X, from the manual's corner.
    unity = np.fromfile(folder / "terrain/unity.raw", "<u2").reshape(side, side) / 65535
    corner, size = -np.array(terrain["high"]), np.subtract(terrain["high"], terrain["low"])
    for row, column in ((5, 60), (32, 20), (63, 40)):
        x, z = corner + size * (column, row) / (side - 1)
        expected = ground_height(scene, -x + 1e-4, -z + 2e-4)
        assert low + unity[row, column] * (high - low) == pytest.approx(expected, abs=1e-3)
    path, blades = (
        np.asarray(Image.open(folder / terrain["masks"][n])) for n in ("path", "blades")
    )
    assert blades[path > 240].mean() < 0.3 * blades[path == 0].mean()


def test_export_selected_writes_a_crown_and_a_patch_and_keeps_earlier_ones(tmp_path, validate_glb):
    scene = tiny("trees", "grass")
    (envelope,), patch = with_role(scene, "envelope"), with_role(scene, "grass")[0]
    with_role(scene, "canopy")[0].name, patch.name = "../Crown", 'My "林间" patch'
    export_selected(scene, [envelope], tmp_path)
    export_selected(scene, [patch], tmp_path)
    names = {"_Crown.glb": "../Crown", "My _林间_ patch.glb": patch.name}
    assert {path.name for path in tmp_path.iterdir()} == {*names, "glade-selected.json"}
    for file, name in names.items():
        glb = Glb(tmp_path / file)
        assert glb.points(glb.named(f"{name}_LOD0"))[:, 2].min() == pytest.approx(0, abs=0.05)
        assert problems(validate_glb(tmp_path / file)) == []
    with pytest.raises(InputError, match="Select a tree"):
        export_selected(scene, [scene.camera], tmp_path)


def test_quest_has_unlit_grass_trimmed_cards_small_textures_and_short_distances(tmp_path):
    result = exported(
        tiny("trees", "grass", "sky", trees__count=3, trees__great_tree="willow"), tmp_path, "quest"
    )
    played, index = result.played, result.index
    (grass,) = played.with_role("scatters", "grass")
    assert not played.shader(grass)[0]["lit"]
    assert played.channel(index["uniforms"]["grass_lit"], 1) == 0
    assert grass["zones"][-1] == [30, 0]
    leaves = [t for t in index["textures"] if "Leaves" in t["name"] or "Bark" in t["name"]]
    assert max(texture["width"] for texture in leaves) <= 128
    (trees,) = result.glb.with_role("tree")
    parts = enumerate(result.glb.primitives(trees))
    cards = [
        result.glb.attribute(trees, "TEXCOORD_0", at)
        for at, p in parts
        if "TEXCOORD_3" in p["attributes"]
    ]
    assert all(np.ptp(uvs, axis=0).prod() < 0.95 for uvs in cards)
    assert len(result.glb.primitives(trees)) <= 8


@given(st.lists(st.text(max_size=80) | st.sampled_from(["CON", "a", "A", "..", "a."]), max_size=6))
def test_any_names_become_distinct_files_in_one_folder(names):
    folder = FileNames()
    stems = [folder.claim(name) for name in names]
    assert len({stem.casefold() for stem in stems}) == len(names)
    for stem in stems:
        assert 0 < len(stem.encode()) < 200
        assert not set(stem) & set('/\\:"\0')
        assert stem == stem.strip(". ") != "CON"


def test_the_leaves_cast_a_crowns_shadow_and_its_stand_in_is_left_out():
    index = reference().index
    trees = [scatter for scatter in index["scatters"] if scatter["role"] == "tree"]
    assert any("Canopy" in scatter["name"] for scatter in trees)
    assert all(scatter["casts_shadow"] for scatter in trees)
    assert not any("Shadow" in scatter["name"] for scatter in trees)


@pytest.mark.parametrize(
    ("name", "shader"),
    [
        ("glade.hlsl", "{0}\n{0}\nfloat4 main() : SV_Target {{ return 0; }}"),
        ("glade.glsl", "#version 300 es\n{0}\n{0}\nvoid main() {{}}"),
    ],
)
def test_a_shader_library_may_be_included_twice(tmp_path, name, shader):
    library = (reference().folder / "shaders" / name).read_text(encoding="utf-8")
    (tmp_path / "twice.frag").write_text(shader.format(library), encoding="utf-8")
    options = ["-D", "-V", "-e", "main"] * name.endswith("hlsl")
    command = ["glslangValidator", *options, "twice.frag"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
