"""Surveys as land in Blender, the cameras on them, and maps that Glade 0.1.0 packed."""

import os

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    reopened,
)
from glades import change, only, planned, with_role, world_points
from height_files import MAPPED, land, tiff
from mathutils import Vector
from PIL import Image

from glade.glade_addon import scene as glade
from glade.glade_addon.errors import InputError
from glade.glade_addon.systems.terrain.heightmaps import heightmap_note

LAND = land(65, 65)
METRES = (250 + 800 * LAND).round()


def heights(scene):
    """Of the square, from the north."""
    bpy.context.view_layer.update()
    return world_points(with_role(scene, "terrain")[0])[:, 2].reshape(65, 65)[::-1]


def write_survey(path):
    holed = METRES.copy()
    if path.suffix == ".png":
        Image.fromarray(METRES.astype("u2")).save(path)
    elif path.suffix == ".exr":
        holed[30, 30] = np.nan
        image = bpy.data.images.new("Survey", 65, 65, float_buffer=True, is_data=True)
        image.pixels.foreach_set(np.float32(np.dstack([holed] * 3 + [LAND * 0 + 1])[::-1]).ravel())
        image.file_format, image.use_half_precision = "OPEN_EXR", False
        image.save(filepath=str(path))
    elif path.suffix == ".tif":
        holed[30, 30] = -9999
        path.write_bytes(tiff(holed, ">", "lzw", 3, (16, 16), tags=MAPPED | {42113: "-9999"}))
    else:
        holed[30, 30] = -32768
        holed.astype(">i2").tofile(path)


@pytest.mark.every_blender
@pytest.mark.parametrize("name", ["dem.tif", "dem.png", "dem.exr", "N46E007.hgt"])
def test_a_survey_gives_land_as_it_is_and_its_true_scale_on_request(tmp_path, name):
    scene = only("terrain")
    write_survey(tmp_path / name)
    change(scene, terrain__heightmap=str(tmp_path / name))
    (tmp_path / name).unlink()
    assert heights(scene) == pytest.approx(6 * LAND, abs=0.1)
    assert "250 to 1050" in heightmap_note(glade.find_root(scene))

    scene = reopened(tmp_path / "surveyed.blend")
    change(scene, terrain__heightmap_range="metres")
    error = np.abs(heights(scene) - (METRES - 250))
    assert (error > 2e-3).sum() <= 1, "only the void differs"
    assert "250 to 1050" not in heightmap_note(glade.find_root(scene))


@pytest.mark.every_blender
def test_a_tiff_that_only_blender_decodes_is_read_the_same_way(tmp_path):
    scene, grey = only("terrain"), Image.fromarray((255 * LAND).round().astype("u1"))
    grey.save(tmp_path / "lossy.tif", compression="jpeg", quality=98)
    grey.convert("P").save(tmp_path / "palette.tif")
    # Pillow inverts the numbers of a white-is-zero file, so this one looks like the others.
    grey.save(tmp_path / "inverted.tif", compression="jpeg", quality=98, tiffinfo={262: 0})
    for name in ("lossy", "palette", "inverted"):
        change(scene, terrain__heightmap=str(tmp_path / f"{name}.tif"))
        assert heights(scene) == pytest.approx(6 * LAND, abs=0.1), name

    (tmp_path / "odd.tif").write_bytes(tiff(METRES.astype("f4"), tags={259: 12345}))
    with pytest.raises(InputError, match=r"compression has the number 12345\. .* Deflate or LZW"):
        change(scene, terrain__heightmap=str(tmp_path / "odd.tif"))


@pytest.mark.quick
def test_a_dark_picture_keeps_its_meaning_and_the_command_line_says_what_else_it_may_be(
    tmp_path, run_build
):
    Image.fromarray((8000 * LAND).astype("u2")).save(tmp_path / "dark.png")
    scene = only("terrain", terrain__heightmap=str(tmp_path / "dark.png"))
    assert heights(scene) == pytest.approx(6 * 8000 / 65535 * LAND, abs=1e-3)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "dark.blend"))
    done = run_build("build", tmp_path / "dark.blend", "--out", tmp_path / "out")
    assert "If they are metres, set Map Range to Metres." in done.stdout


@pytest.mark.parametrize("name", ["cut.jpg", "cut.png", "cut.tif"])
def test_a_map_that_was_cut_short_is_refused(tmp_path, name):
    scene, path = only("terrain"), tmp_path / name
    Image.fromarray((255 * land(300, 300)).astype("u1")).save(path)
    os.truncate(path, path.stat().st_size // 2)
    with pytest.raises(InputError, match=r"cut short|not a whole"):
        change(scene, terrain__heightmap=str(path))


def pack_as_first_release(scene, path):
    """Glade 0.1.0 packed an image as it came, took any raw file for a little-endian square, and
    had no Map Range."""
    if path.suffix == ".raw":
        image = bpy.data.images.new(path.name, 65, 65, float_buffer=True, is_data=True)
        shades = np.fromfile(path, "<u2").reshape(65, 65)[::-1] / 65535
        image.pixels.foreach_set(np.float32(np.dstack([shades] * 3 + [LAND * 0 + 1])).ravel())
    else:
        image = bpy.data.images.load(str(path))
    image.pack()
    image.colorspace_settings.is_data = True
    root = glade.find_root(scene)
    root["glade_heightmap"], image["glade_file"] = image, [str(path), str(path.stat().st_mtime_ns)]
    root["glade_settings"]["terrain.heightmap"] = str(path)
    del root["glade_settings"]["terrain.heightmap_range"]


@pytest.mark.parametrize("name", ["big-endian.raw", "voids.tif"])
def test_a_map_that_the_first_release_misread_stays_until_another_range_is_chosen(tmp_path, name):
    scene, path = only("terrain"), tmp_path / name
    if name.endswith("raw"):
        METRES.astype(">u2").tofile(path)
        misread = METRES.astype("u2").byteswap() / 65535
    else:
        holed = METRES.copy()
        holed[30, 30] = -9999
        path.write_bytes(tiff(holed.astype("i2"), tags={42113: "-9999"}))
        misread = holed / 32767
    pack_as_first_release(scene, path)
    scene = reopened(tmp_path / "old.blend")
    assert scene.glade.terrain.heightmap_range == "unit"
    os.utime(path, (1, 1))  # As when a project is copied.
    change(scene, seed=2)
    assert heights(scene) == pytest.approx(6 * misread, abs=1e-3)

    path.unlink()
    change(scene, terrain__heightmap_range="auto")
    assert heights(scene) == pytest.approx(6 * LAND, abs=0.1)


@pytest.mark.parametrize(("seed", "height"), [(1, 6.0), (2, 15.0), (3, 40.0)])
def test_cameras_see_their_subjects_over_real_relief(tmp_path, seed, height):
    y, x = np.mgrid[1:-1:65j, -1:1:65j]
    ridge = np.exp(-((x / 0.8) ** 2) - ((y + 0.3) / 0.15) ** 2) + 0.5 * LAND
    (tmp_path / "ridge.tif").write_bytes(tiff(np.float32(300 + 500 * ridge)))
    scene = only("terrain", seed=seed, terrain__heightmap_height=height)
    change(scene, terrain__heightmap=str(tmp_path / "ridge.tif"))
    depsgraph = bpy.context.evaluated_depsgraph_get()
    shots = planned(scene).shots
    for name, shot in shots.items():
        matrix = glade.cameras(scene)[name].matrix_world
        reach = np.linalg.norm(shot.subject[:2] - shot.eye[:2])
        for across, share in ((0, 1), (-10, 0.5), (10, 0.5)):
            ray = matrix.to_3x3() @ Vector((across, 0, -shot.lens)).normalized()
            hit, point, *_ = scene.ray_cast(depsgraph, matrix.translation, ray)
            assert not hit or (point - matrix.translation).xy.length > share * reach, name


def write_oddity(path):
    """The same square of land, as other programs save it."""
    rgb = {"mapbox": (METRES + 10_000) * 10, "terrarium": (METRES + 32_768) * 256}
    in_degrees = {34735: np.array([1, 1, 0, 1, 1024, 0, 1, 2], "u2")}
    in_degrees |= {33550: np.array([1e-4, 1e-4, 0]), 33922: np.array([0.0, 0, 0, 10, 60, 0])}
    holed = METRES.copy()
    holed[30, 30] = 65_535 if path.suffix == ".png" else 9999
    match path.stem:
        case "mapbox" | "terrarium":
            packed = rgb[path.stem].astype(int)[..., None] >> (16, 8, 0)
            Image.fromarray((packed & 255).astype("u1")).save(path)
        case "void" if path.suffix == ".png":
            Image.fromarray(holed.astype("u2")).save(path)
        case "clear":
            shades = np.dstack([255 * LAND, np.full(LAND.shape, 255)]).round().astype("u1")
            shades[30, 30] = 0
            Image.fromarray(shades).save(path)
        case "turned":
            (exif := Image.Exif())[274] = 6
            shades = np.rot90(255 * LAND).round().astype("u1")
            Image.fromarray(shades).save(path, exif=exif, quality=100)
        case "doubles":
            METRES.astype("<f8").tofile(path)
        case _:
            numbers, tags = {
                "void": (holed, {}),
                # At 60°, a degree is half as wide as it is long.
                "degrees": (METRES[::2], in_degrees),
                "oblong": (METRES[::2], {33550: np.array([30.0, 60, 0])}),
                "upward": (METRES[::-1], {33550: np.array([30.0, -30, 0])}),
                "polder": (1.1 * LAND - 0.3, {}),
            }[path.stem]
            path.write_bytes(tiff(numbers.astype("f4"), tags=MAPPED | tags))


@pytest.mark.parametrize(
    "name",
    [
        *("mapbox.png", "terrarium.png", "void.png", "clear.png", "turned.jpg", "doubles.raw"),
        *("void.tif", "degrees.tif", "oblong.tif", "upward.tif", "polder.tif"),
    ],
)
def test_land_is_the_same_however_its_map_was_saved(tmp_path, name):
    scene = only("terrain")
    write_oddity(tmp_path / name)
    change(scene, terrain__heightmap=str(tmp_path / name))
    rows = slice(None, None, 2 if name in ("degrees.tif", "oblong.tif") else 1)
    expected = 6 * (LAND[rows] - LAND[rows].min()) / np.ptp(LAND[rows])
    assert heights(scene)[rows, 1:-1] == pytest.approx(expected[:, 1:-1], abs=0.12)


def test_erosion_cuts_into_a_map_and_zero_gives_it_back(tmp_path):
    scene = only("terrain")
    write_survey(tmp_path / "dem.png")
    change(scene, terrain__heightmap=str(tmp_path / "dem.png"))
    plain = heights(scene)
    change(scene, terrain__erosion=0.8)
    cut = plain - heights(scene)
    assert cut.mean() > 0.05
    assert cut.std() > 0.05
    change(scene, terrain__heightmap_height=12)
    assert 2 * plain - heights(scene) == pytest.approx(2 * cut, abs=0.02)
    change(scene, terrain__erosion=0, terrain__heightmap_height=6)
    assert np.array_equal(heights(scene), plain)
