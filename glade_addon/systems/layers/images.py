"""The images that layers' rules read. The root points to each, so that a saved file keeps it."""

import os
from collections.abc import Sequence
from pathlib import Path

import bpy
from bpy.types import Image, Object

from ...blender.images import check_size, existing_file, is_missing, load_image, pixels_of
from ...blender.typed import image_size, present
from ...errors import InputError
from ...geometry.digests import digest
from ...rebuild.links import READINGS
from ...rebuild.reads import Stage, fact, remembered
from ...recipe.model import suggestion
from ..build import Build
from .listing import Listed
from .measures import Picture

SUFFIXES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".exr")
# On the root: each image, by a digest of what a layer calls it.
IMAGES = "glade_layer_images"
# On an image that Glade has read from a file: that file's time.
_VERSION = "glade_layer_image_version"


def hold_images(root: Object, listed: Sequence[Listed]) -> None:
    """Point the root to the layers' images. One from a file is packed, and read again if newer."""
    before = dict(root.get(IMAGES, {}))
    named = (each for each in listed if each.layer.image)
    now = {digest(each.layer.image): each for each in named}
    held = {key: _image(each, before.get(key)) for key, each in now.items()}
    if held != before:
        root[IMAGES] = held
    unused = {image for image in before.values() if image and _VERSION in image and not image.users}
    if unused:  # Even an empty batch has every collection evaluated again.
        bpy.data.batch_remove([*unused])


@remembered(8)
def shades_of(build: Build, name: str) -> Picture:
    """An image's shades as they are stored, so that mid-grey is a half. Clear counts as black."""
    version, pixels = _version_of(build, name), pixels_of(build.root[IMAGES][digest(name)])
    shades = pixels[..., :3].mean(axis=-1) * (pixels[..., 3] if pixels.shape[-1] == 4 else 1)
    return Picture(shades.clip(0, 1), version)


@fact(Stage.START)
def _version_of(build: Build, name: str) -> str:
    if not (image := build.root.get(IMAGES, {}).get(digest(name))) or is_missing(image):
        return ""
    if image.is_dirty or image.source != "FILE":
        return digest(pixels_of(image), image.size[:])
    if packed := image.packed_file:
        return digest(packed.data)
    return digest(image.filepath, _file_time(image.filepath), build.root.get(READINGS))


def _image(listed: Listed, held: Image | None) -> Image:
    name = listed.layer.image
    fault = f"{listed.label}, image: {listed.layer.name!r} names {name!r}, but"
    image, version = bpy.data.images.get(name) or held, _file_time(name)
    if image and (image.name == name or image.get(_VERSION, version) == version or not version):
        if is_missing(image):
            raise InputError(f"{fault} its file {image.filepath!r} is missing or cannot be read.")
        check_size(image_size(image), fault)
        return image
    if not Path(name).suffix:
        hint = suggestion(name, bpy.data.images.keys())
        raise InputError(f"{fault} there is no such image in this file.{hint}")
    image = load_image(existing_file(name, SUFFIXES, fault), fault)
    present(image.colorspace_settings).is_data, image[_VERSION] = True, version
    image.pack()
    return image


def _file_time(name: str) -> str:
    path = bpy.path.abspath(name)
    # Path.is_file raises if the name is too long.
    return str(Path(path).stat().st_mtime_ns) if os.path.isfile(path) else ""  # noqa: PTH113
