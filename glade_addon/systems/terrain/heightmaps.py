"""The artist's height map: read from its file once, and packed into the glade."""

import os
import tempfile
from dataclasses import asdict
from math import isqrt, prod
from pathlib import Path
from typing import cast

import bpy
import numpy as np
from bpy.types import Image, Object

from ...blender.images import (
    LARGEST,
    check_size,
    existing_file,
    load_image,
    measure_image,
    pixels_of,
)
from ...blender.typed import present
from ...errors import InputError
from ...geometry.maths import Array
from ...place.heightmaps.geotiff import tiff_samples, white_of
from ...place.heightmaps.levels import Levels, interpret
from ...place.heightmaps.pictures import picture_samples
from ...place.heightmaps.raw import RAW_TYPES, raw_samples
from ...place.heightmaps.samples import Samples, UnreadableError
from ...place.heightmaps.tiff import WHITE_IS_ZERO, Tag, Tiff, float_tiff
from ...place.relief import HeightMap
from ...place.settings import Terrain
from ...rebuild import tags
from ...rebuild.root import read_value

SUFFIXES = (".png", ".tif", ".tiff", ".exr", ".jpg", ".jpeg", *RAW_TYPES)
# On the root: the packed image, whose pixels are shades from 0 for black to 1 for white.
HEIGHTMAP = "glade_heightmap"
# On that image: its file's name and time, and its Levels. One packed by Glade 0.1.0 has no Levels.
FILE, _LEVELS = "glade_file", "glade_levels"
_TIFF_STARTS = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")


def update_heightmap(root: Object, terrain: Terrain) -> None:
    """Pack the terrain's height map, and read it again if its file is there and has changed."""
    if not terrain.heightmap:
        drop_heightmap(root)
        return
    named = (i for i in bpy.data.images if FILE in i and i[FILE][0] == terrain.heightmap)
    held = root.get(HEIGHTMAP)
    kept = next((image for image in named if image == held or tags.PARKED in image), None)
    image = _newer_heightmap(terrain, kept) or present(kept)
    if image != held:
        drop_heightmap(root)
        root[HEIGHTMAP] = image
        if image.pop(tags.PARKED, False):
            image.use_fake_user = False


def drop_heightmap(root: Object) -> None:
    """Take the height map off the glade.

    If its file is gone, the packed map may be the only copy, so it stays in the .blend.
    """
    if not (held := root.pop(HEIGHTMAP, None)) or held.users:
        return
    if os.path.isfile(bpy.path.abspath(held[FILE][0])):  # noqa: PTH113
        bpy.data.images.remove(held)
    else:
        held.use_fake_user = held[tags.PARKED] = True


def _newer_heightmap(terrain: Terrain, held: Image | None) -> Image | None:
    """A packed image of the terrain's map, or None if `held` is still that map."""
    name = terrain.heightmap
    fault = f"terrain.heightmap is {name!r}, but"
    path = Path(bpy.path.abspath(name))
    version = str(path.stat().st_mtime_ns) if os.path.isfile(path) else ""  # noqa: PTH113
    held = held if held and held[FILE][0] == name else None
    is_outdated = held and _LEVELS not in held and terrain.heightmap_range != "unit"
    if held and is_outdated and not version:
        image, version = _read_again(held, path.name, fault), held[FILE][1]
    elif held and not is_outdated and _is_current(held, path, version):
        return None
    else:
        image = _load(existing_file(name, SUFFIXES, fault), fault)
    image[FILE] = [name, version]
    return image


def heightmap_of(image: Image, terrain: Terrain) -> HeightMap:
    levels = _levels(image) or Levels(1, is_survey=False)
    heights = levels.heights(_shades(image), terrain.heightmap_range, terrain.heightmap_height)
    return HeightMap(*heights, 1.0 if terrain.heightmap_range == "unit" else levels.stretch)


def read_heightmap(terrain: Terrain) -> HeightMap | None:
    """The terrain's map from its file, for when there is no glade to hold it."""
    if not (image := terrain.heightmap and _newer_heightmap(terrain, None)):
        return None
    try:
        return heightmap_of(image, terrain)
    finally:
        bpy.data.images.remove(image)


def heightmap_digest(image: Image | None) -> object:
    return image and (image[FILE][:], _LEVELS in image)


def is_interpreted(image: Image) -> bool:
    """Whether a map was packed with its Levels.

    One that Glade 0.1.0 packed has none, and its glade stays just as it was saved.
    """
    return _LEVELS in image


def heightmap_note(root: Object) -> str:
    """What Glade guessed about the glade's height map, if anything."""
    image = root.get(HEIGHTMAP)
    if not image or not (levels := _levels(image)):
        return ""
    chosen = read_value(root, "terrain.heightmap_range")
    size = cast(float, read_value(root, "terrain.size"))
    advice = levels.doubt if chosen == "auto" else ""
    if chosen == "metres" and levels.across and not 0.9 < levels.across / size < 1.1:
        advice = f"It is {levels.across:,.0f} m across, so at another Size its slopes are not true."
    return f"{levels.note} {advice}".strip()


def _levels(image: Image) -> Levels | None:
    return Levels(**image[_LEVELS].to_dict()) if _LEVELS in image else None


def _shades(image: Image) -> Array:
    with np.errstate(over="ignore", invalid="ignore"):  # Voids may be the least float.
        return pixels_of(image)[..., :3].mean(axis=-1)


def _is_current(held: Image, path: Path, version: str) -> bool:
    if version in ("", held[FILE][1]):
        return True
    # Copying a project changes its files' times, and must not change how an old map is read.
    if _LEVELS not in held and path.read_bytes() == _first_content(held, path.suffix):
        held[FILE] = [held[FILE][0], version]
        return True
    return False


def _first_content(held: Image, suffix: str) -> bytes:
    """The content of the file that Glade 0.1.0 packed. It turned a raw file into an image."""
    if suffix.lower() in RAW_TYPES:
        return (_shades(held)[::-1] * 65535).round().astype("<u2").tobytes()
    return held.packed_file.data if held.packed_file else b""


def _read_again(held: Image, name: str, fault: str) -> Image:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(_first_content(held, path.suffix))
        return _load(path, fault)


def _load(path: Path, fault: str) -> Image:
    try:
        with path.open("rb") as file:
            start = file.read(1 << 16)
        is_raw = path.suffix.lower() in RAW_TYPES
        is_tiff = not is_raw and start.startswith(_TIFF_STARTS)
        samples = (_raw if is_raw else _tiff if is_tiff else _picture)(path, fault)
        if min(samples.values.shape) < 2:
            raise UnreadableError("it must be at least 2×2.")
        shades, levels = interpret(samples, is_picture_format=not is_tiff)
    except UnreadableError as error:
        raise InputError(f"{fault} {error}") from error
    except OSError as error:
        raise InputError(f"{fault} that file cannot be read.") from error
    # A picture with nothing to mend is smallest as it came.
    is_turned = b"Exif" in start
    content = (
        float_tiff(shades) if is_raw or is_tiff or is_turned or levels.note else path.read_bytes()
    )
    image = bpy.data.images.new(path.name, 1, 1)
    image.pack(data=content, data_len=len(content))
    image.source = "FILE"
    _as_data(image)[_LEVELS] = asdict(levels)
    return image


def _as_data(image: Image) -> Image:
    present(image.colorspace_settings).is_data, image.alpha_mode = True, "CHANNEL_PACKED"
    return image


def _raw(path: Path, fault: str) -> Samples:
    if (size := path.stat().st_size) > 4 * prod(LARGEST):
        check_size((isqrt(size // 2), isqrt(size // 2)), fault)
    samples = raw_samples(path.read_bytes(), path.suffix.lower())
    check_size((samples.values.shape[1], len(samples.values)), fault)
    return samples


def _tiff(path: Path, fault: str) -> Samples:
    measure_image(path, fault)
    tiff = Tiff.parse(path.read_bytes())
    if tiff.is_plain:
        return tiff_samples(tiff, tiff.bands())
    bits = tiff.number(Tag.BITS, 1)
    try:
        is_garbled = (tiff.kind, bits) == ("i", 8)  # Blender reads it as unsigned.
        pixels = None if is_garbled else _decoded(path, fault)[0][::-1]
    except InputError:
        pixels = None
    if pixels is None or not pixels[..., :3].any():  # Blender 4.3 gives black, and no error.
        raise UnreadableError(
            f"this Blender cannot read that TIFF, whose compression has the number "
            f"{tiff.number(Tag.COMPRESSION, 1)}. If it is whole, save it with Deflate or LZW."
        )
    if bits <= 8 and tiff.number(Tag.PHOTOMETRIC, 1) == WHITE_IS_ZERO:
        pixels = 1 - pixels  # Blender has inverted it already.
    numbers = pixels * np.float32(white_of(tiff))
    return tiff_samples(tiff, numbers if tiff.kind == "f" or bits < 8 else numbers.round())


def _picture(path: Path, fault: str) -> Samples:
    pixels, is_float = _decoded(path, fault)
    content = path.read_bytes()
    # Blender fills a JPEG that was cut short with grey. In a whole one, End follows Scan.
    if content.startswith(b"\xff\xd8") and content.rfind(b"\xff\xd9") < content.rfind(b"\xff\xda"):
        raise UnreadableError("that JPEG is cut short.")
    white = 255.0 if not is_float else 65535.0 if content.startswith(b"\x89PNG") else 1.0
    return picture_samples(pixels, white, content)


def _decoded(path: Path, fault: str) -> tuple[Array, bool]:
    """The pixels that Blender reads, and whether they have more than 8 bits."""
    image = _as_data(load_image(path, fault))
    try:
        return pixels_of(image), image.is_float
    finally:
        bpy.data.images.remove(image)
