"""Any recipe within the limits grows and exports. What is too large is refused before it costs."""

import struct
import zlib
from contextlib import suppress

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_collection,
    add_plane,
    select,
    stroke,
)
from glades import empty_scene
from PIL import Image
from studio import census, create, root, tiny_recipe

from glade.glade_addon import scene as glade
from glade.glade_addon.authoring.budget import check_budget
from glade.glade_addon.blender.compat import output_format
from glade.glade_addon.blender.image_headers import declared_size
from glade.glade_addon.blender.images import load_image
from glade.glade_addon.blender.meshes import read_attribute
from glade.glade_addon.errors import InputError
from glade.glade_addon.export import export_glade
from glade.glade_addon.rebuild.root import new_root
from glade.glade_addon.recipe import SETTINGS, Recipe, load_preset
from glade.glade_addon.systems.build import Build

# Only to keep the test short. Any other count stops at 40 above its least.
MOST = {
    "seed": 2**31 - 1,
    "dragon.landing_frame": 100_000,
    "trees.count": 3,
    "trees.bushes": 1,
    "trees.leaf_density": 0.3,
    "fairy.count": 2,
    "dragon.count": 2,
}


# In the first of these recipes every section is on. The last two switch off each other's sections.
WHOLE_RECIPES, RECIPES = 5, 7


def covering_values(key, declared):
    """A value for each recipe. Each limit and each choice comes while its section is on."""
    rng = np.random.default_rng(zlib.crc32(key.encode()))
    if key.endswith("enabled"):
        return [True] * WHOLE_RECIPES + rng.permutation([True, False]).tolist()
    low, high = declared.limits
    high = MOST.get(key, min(high, low + 40) if declared.kind == "integer" else high)
    numbers = [float(low), float(high), *rng.uniform(low, high, WHOLE_RECIPES - 2).tolist()]
    values = {
        "switch": [True, False],
        "integer": [*map(round, numbers)],
        "number": numbers,
        "choice": [*declared.choices],
        "swatch": ["#000000", "#ffffff", *(f"#{n:06x}" for n in rng.integers(1 << 24, size=3))],
        "file": [""],
        "text": [""],
    }[declared.kind]
    return [values[index] for index in rng.permutation(len(values)).tolist() * RECIPES]


def covering_recipe(number):
    values = {key: covering_values(key, declared)[number] for key, declared in SETTINGS.items()}
    # Exporting kilometres of composed woods takes minutes. test_landforms.py plans such lands.
    values["terrain.compose"] = values["terrain.size"] < 1000
    if values["terrain.compose"]:
        values["terrain.size"] = min(values["terrain.size"], 130.0)
    return Recipe().changed(values)


def check_finite(scene):
    for frame in (1, 350):
        scene.frame_set(frame)
        for each in bpy.context.evaluated_depsgraph_get().object_instances:
            assert np.isfinite(each.matrix_world).all(), each.object.name
            for attribute in each.object.data.attributes if each.object.type == "MESH" else ():
                values = read_attribute(attribute)
                assert np.isfinite(values).all(), (each.object.name, attribute.name)
    for block in (scene, *scene.objects):
        curves = block.animation_data.drivers if block.animation_data else ()
        assert all(curve.driver.is_valid for curve in curves), block.name


@pytest.mark.parametrize("number", range(RECIPES))
def test_every_limit_and_choice_grows_finite_geometry_and_exports_a_valid_glb(
    number, tmp_path, validate_glb
):
    scene = empty_scene()
    glade.create(scene, covering_recipe(number))
    check_finite(scene)
    scene.frame_end = 2
    export_glade(scene, tmp_path / str(number), "desktop", ["gltf"])
    assert validate_glb(tmp_path / str(number) / "glade.glb")["issues"]["numErrors"] == 0


def test_the_largest_sizes_are_allowed_together():
    sizes = ("grass.blades", "flowers.count", "trees.count", "terrain.resolution", "terrain.size")
    largest = {key: SETTINGS[key].limits[1] for key in sizes}
    assert [*largest.values()] == [5_000_000, 100_000, 5000, 2049, 4000]
    check_budget(Build(empty_scene(), new_root(), load_preset("fairy_night").changed(largest)))


@pytest.mark.parametrize(
    ("values", "named"),
    [
        ({"grass.blades": 5_000_000, "grass.segments": 7}, "grass.blades or grass.segments"),
        (
            {"flowers.count": 100_000, "flowers.garden_petals": 16, "flowers.layers": 4}
            | {"grass.blades": 1_000_000},
            "100,000 plants .* flowers.count, flowers.garden_petals or flowers.layers",
        ),
    ],
)
def test_settings_that_together_exhaust_memory_are_refused_untouched(values, named):
    scene, greedy = empty_scene(), load_preset("summer_day").changed(values)
    for _ in ("in an empty scene", "over a glade"):
        root = glade.find_root(scene)
        before = census(), root and glade.read_recipe(root)
        with pytest.raises(InputError, match=named):
            glade.create(scene, greedy)
        assert (census(), root and glade.read_recipe(root)) == before
        glade.create(scene, tiny_recipe("wind"))


def test_a_fill_or_a_stroke_that_would_exhaust_memory_is_refused():
    scene = empty_scene()
    select(add_plane(half=11))
    create("flowers", "grass")
    # With no faces to grow on, a level costs nothing now, but counts as its most blades.
    root()["own_level"] = add_collection("Level")
    scene.glade.flower.petals, scene.glade.flower.layers = 16, 4
    scene.glade.brush.layer, scene.glade.brush.flower_density = "flowers", 200
    before = census()
    with pytest.raises(RuntimeError, match=r"96,800 plants .* Paint fewer flowers"):
        bpy.ops.glade.fill()
    with pytest.raises(RuntimeError, match="The stroke is 1,000,000,000 m long"):
        stroke((0, 0, 0), (1e9, 0, 0), layer="flowers")
    assert census() == before

    bpy.ops.glade.remove()
    before = census()
    with pytest.raises(RuntimeError, match="The stroke is"):
        stroke((0, 0, 0), (1e9, 0, 0))
    assert census() == before, "the glade that was added for the stroke is gone"


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    """A 37×21 picture in each format, as Blender or Pillow writes it."""
    scene, folder = empty_scene(), tmp_path_factory.mktemp("pictures")
    image = bpy.data.images.new("Picture", 37, 21)
    for name in ("PNG", "JPEG", "TIFF", "OPEN_EXR", "HDR", "BMP", "WEBP"):
        for key, value in output_format(name).items():
            setattr(scene.render.image_settings, key, value)
        image.save_render(str(folder / name), scene=scene)
    clear = Image.new("RGBA", (37, 21))
    clear.save(folder / "alpha.webp")
    clear.save(folder / "lossless.webp", lossless=True)
    clear.save(folder / "picture.TGA")
    return sorted(folder.iterdir())


def test_the_size_of_each_format_is_read_from_its_header(pictures):
    assert [declared_size(path) for path in pictures] == [(37, 21)] * 10


def test_a_header_that_is_cut_short_gives_the_right_size_or_none(pictures, tmp_path):
    for picture in pictures:
        whole, path = picture.read_bytes(), tmp_path / picture.name
        for length in range(min(len(whole), 400)):
            path.write_bytes(whole[:length])
            assert declared_size(path) in (None, (37, 21)), (picture.name, length)


def test_a_damaged_image_is_refused_or_no_larger_than_its_header_said(pictures, tmp_path):
    """The limits on size rest on this."""
    empty_scene()
    resized = set()
    for picture in pictures:
        whole, path = picture.read_bytes(), tmp_path / picture.name
        # Each byte that could be a part of the size, counted from 0 or from 1.
        for at in [at for at, byte in enumerate(whole[:700]) if byte in (36, 37, 20, 21)]:
            path.write_bytes(whole[:at] + bytes([whole[at] + 9]) + whole[at + 1 :])
            with suppress(InputError):
                image = load_image(path, "")
                assert image.size[:] == declared_size(path), (picture.name, at)
                resized.add(image.size[:])
                bpy.data.images.remove(image)
    assert resized >= {(37, 21), (46, 21), (37, 30)}


@pytest.mark.parametrize("key", ["terrain.heightmap", "sky.panorama"])
def test_an_oversized_image_is_refused_by_its_header(key, tmp_path):
    """It has no pixels, so a refusal that came from loading it could not name its size."""
    chunk = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 20_000, 8, 0, 0, 0, 0)
    header = b"\x89PNG\r\n\x1a\n\0\0\0\x0d" + chunk + struct.pack(">I", zlib.crc32(chunk))
    (tmp_path / "vast.png").write_bytes(header)
    scene = empty_scene()
    before = census()
    with pytest.raises(InputError, match=f"{key} .* it is 30000×20000, and may have at most"):
        glade.create(scene, tiny_recipe().changed({key: str(tmp_path / "vast.png")}))
    assert census() == before


def test_a_slot_opens_only_an_image_that_was_measured_first(pictures, tmp_path):
    empty_scene()
    (tmp_path / "vast.tga").write_bytes(struct.pack("<2xB9xHHBB", 2, 30_000, 20_000, 32, 0))
    Image.new("RGB", (4, 4)).save(tmp_path / "other.sgi")
    for name, cause in (("vast.tga", "it is 30000×20000"), ("other.sgi", "not a whole PNG, JPEG")):
        with pytest.raises(RuntimeError, match=cause):
            bpy.ops.glade.open_image(link="leaf_image", filepath=str(tmp_path / name))
    assert not any(census().values())
    bpy.ops.glade.open_image(link="leaf_image", filepath=str(pictures[-1]))
    assert glade.find_root(bpy.context.scene)["own_leaf_image"].size[:] == (37, 21)
