"""The artist's own sky."""

from pathlib import Path
from typing import Any

import bpy

from ..errors import InputError

SUFFIXES = (".exr", ".hdr", ".png", ".jpg", ".jpeg")
MOST_BYTES = 1_000_000_000


def load_panorama(name: str) -> Any:
    """The image, packed, so that the sky never depends on the file again."""
    path, fault = Path(bpy.path.abspath(name)), f"sky.panorama is {name!r}, but"
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{fault} must end in one of {', '.join(SUFFIXES)}.")
    if not path.is_file():
        raise InputError(f"{fault} there is no such file.")
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"{fault} a panorama may have at most {MOST_BYTES:,} bytes.")
    try:
        image: Any = bpy.data.images.load(str(path))
    except RuntimeError as error:
        raise InputError(f"{fault} that file cannot be read.") from error
    if not all(image.size):
        bpy.data.images.remove(image)
        raise InputError(f"{fault} that file is not a whole EXR, HDR, PNG or JPEG image.")
    image.pack()
    return image
