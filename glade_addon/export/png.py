"""PNG files of 8 or 16 bits. Blender would pass the pixels through its colour management."""

import struct
import zlib

import numpy as np

from ..geometry.maths import Array
from ..geometry.textures.encoding import png_file

# By number of channels.
_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}


def png(pixels: Array, bits: int = 8) -> bytes:
    """Encode pixels from 0 to 1, indexed [y, x, channel] from the bottom left."""
    height, width, channels = pixels.shape
    levels = np.rint(pixels[::-1].clip(0, 1) * (2**bits - 1)).astype(f">u{bits // 8}")
    # Each row starts with its filter: none.
    rows = np.pad(np.ascontiguousarray(levels).view(np.uint8).reshape(height, -1), ((0, 0), (1, 0)))
    header = struct.pack(">IIBBBBB", width, height, bits, _COLOUR_TYPES[channels], 0, 0, 0)
    return png_file(header, zlib.compress(rows.tobytes(), 4))
