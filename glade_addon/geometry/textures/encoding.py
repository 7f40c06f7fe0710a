"""A texture as a PNG file, made several times faster than Blender makes one."""

import struct
import zlib

import numpy as np

from ..maths import Array

_STRIP = 32


def quick_png(pixels: Array) -> bytes:
    """Encode RGBA pixels from 0 to 1, indexed [y, x] from the bottom left, with 8 bits each."""
    height, width, _ = pixels.shape
    # Each row starts with its filter: none.
    rows = np.zeros((height, 1 + 4 * width), np.uint8)
    # In strips, since fresh memory for a whole image of floats costs more than the sums.
    for start in range(0, height, _STRIP):
        strip = pixels[start : start + _STRIP].reshape(-1, 4 * width)
        rows[::-1][start : start + _STRIP, 1:] = (strip * 255 + 0.5).clip(0, 255)
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return png_file(header, zlib.compress(rows.data, 1))


def png_file(header: bytes, compressed_rows: bytes) -> bytes:
    chunks = (b"IHDR" + header, b"IDAT" + compressed_rows, b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
