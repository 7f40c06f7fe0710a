"""The artist's images: panoramas from files, and the pixels of any other."""

import os
from math import prod
from pathlib import Path

import bpy
import numpy as np
from bpy.types import Image

from ..errors import InputError
from ..geometry.maths import Array, linear
from .image_headers import FORMATS, declared_size
from .typed import image_size, present

PANORAMA_SUFFIXES = (".exr", ".hdr", ".png", ".jpg", ".jpeg")
MOST_BYTES = 1_000_000_000
# The largest image for each use. One of another shape may have as many pixels.
LARGEST_PANORAMA, LARGEST = (16_384, 8192), (8193, 8193)
_BROKEN = f"that file is not a whole {FORMATS} image."


def load_panorama(name: str) -> Image:
    """Load a panorama and pack it, so that the sky never depends on the file again."""
    fault = f"sky.panorama is {name!r}, but"
    image = load_image(existing_file(name, PANORAMA_SUFFIXES, fault), fault, LARGEST_PANORAMA)
    image.pack()
    return image


def pixels_of(image: Image) -> Array:
    """An image's RGBA pixels as stored, indexed [y, x] from the bottom left."""
    pixels = np.empty((*image_size(image)[::-1], image.channels), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    return pixels


def linear_colours(image: Image, stored: Array) -> Array:
    """Some of an image's pixels, as linear RGB."""
    is_encoded = not image.is_float and not present(image.colorspace_settings).is_data
    return linear(stored[..., :3]) if is_encoded else stored[..., :3]


def is_missing(image: Image) -> bool:
    return not all(image_size(image))


def existing_file(name: str, suffixes: tuple[str, ...], fault: str) -> Path:
    path = Path(bpy.path.abspath(name))
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{fault} must end in one of {', '.join(suffixes)}.")
    if not os.path.isfile(path):  # noqa: PTH113  Path.is_file raises if the name is too long.
        raise InputError(f"{fault} there is no such file.")
    return path


def check_size(size: tuple[int, int], fault: str, largest: tuple[int, int] = LARGEST) -> None:
    if prod(size) > prod(largest):
        raise InputError(
            f"{fault} it is {size[0]}×{size[1]}, and may have at most as many pixels as "
            f"{largest[0]}×{largest[1]}."
        )


def measure_image(path: Path, fault: str, largest: tuple[int, int] = LARGEST) -> None:
    """Refuse an image file that is too large, or whose header gives no size."""
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{fault} it may have at most {MOST_BYTES:,} bytes.")
    if not (size := declared_size(path)):
        raise InputError(f"{fault} {_BROKEN}")
    check_size(size, fault, largest)


def load_image(path: Path, fault: str, largest: tuple[int, int] = LARGEST) -> Image:
    try:
        measure_image(path, fault, largest)
        image = bpy.data.images.load(str(path))
    except (RuntimeError, OSError) as error:
        raise InputError(f"{fault} that file cannot be read.") from error
    if is_missing(image):
        bpy.data.images.remove(image)
        raise InputError(f"{fault} {_BROKEN}")
    return image
