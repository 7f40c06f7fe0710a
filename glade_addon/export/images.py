"""Pixels out of Blender's images, and into PNG files. They are linear RGBA, indexed [y, x]."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import bpy
import numpy as np

from ..shapes.maths import Array
from .scratch import Scratch


def read_pixels(image: Any) -> Array:
    width, height = image.size
    if not width:
        # Its file is missing. Blender shows that in magenta.
        return np.array([[[1, 0, 1, 1]]], np.float32)
    pixels = np.empty((height, width, 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    if not (image.is_float or image.colorspace_settings.is_data):
        coded = pixels[..., :3]
        coded[:] = np.where(coded < 0.04045, coded / 12.92, ((coded + 0.055) / 1.055) ** 2.4)
    return pixels


def srgb_png(pixels: Array, scratch: Scratch) -> bytes:
    linear = pixels[..., :3].clip(0, 1)
    coded = np.where(linear < 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    height, width, _ = pixels.shape
    image: Any = scratch.add(bpy.data.images.new("Glade Export", width, height, alpha=True))
    image.pixels.foreach_set(np.dstack([coded, pixels[..., 3]]).astype(np.float32).ravel())
    with TemporaryDirectory() as folder:
        path = Path(folder, "texture.png")
        image.save(filepath=str(path))
        return path.read_bytes()
