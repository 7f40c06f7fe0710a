"""Grey OpenEXR files of float32, deflated. Blender's `Image.save` does not compress them."""

import struct
import zlib
from itertools import accumulate

import numpy as np

from ..geometry.maths import Array

_MAGIC = struct.pack("<2I", 20000630, 2)
_FLOAT, _ZIP, _LINES_IN_A_CHUNK = 2, 3, 16


def exr(values: Array) -> bytes:
    """`values` is indexed [y, x], from the bottom up. R, G and B each hold it."""
    height, width = values.shape
    window = "box2i", struct.pack("<4i", 0, 0, width - 1, height - 1)
    channels = (name + struct.pack("<xi4x2i", _FLOAT, 1, 1) for name in (b"B", b"G", b"R"))
    attributes = {
        "channels": ("chlist", b"".join(channels) + b"\0"),
        "compression": ("compression", bytes([_ZIP])),
        "dataWindow": window,
        "displayWindow": window,
        "lineOrder": ("lineOrder", b"\0"),
        "pixelAspectRatio": ("float", struct.pack("<f", 1)),
        "screenWindowCenter": ("v2f", bytes(8)),
        "screenWindowWidth": ("float", struct.pack("<f", 1)),
    }
    listed = (
        f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
        for name, (kind, value) in attributes.items()
    )
    head = b"".join([_MAGIC, *listed, b"\0"])
    lines = values[::-1, None].astype("<f4").repeat(3, axis=1)
    chunks = [
        _chunk(top, lines[top:][:_LINES_IN_A_CHUNK]) for top in range(0, height, _LINES_IN_A_CHUNK)
    ]
    offsets = accumulate(map(len, chunks[:-1]), initial=len(head) + 8 * len(chunks))
    return b"".join([head, struct.pack(f"<{len(chunks)}Q", *offsets), *chunks])


def _chunk(top: int, lines: Array) -> bytes:
    """The even bytes and then the odd ones, each as its difference from the one before."""
    plain = lines.tobytes()
    codes = np.frombuffer(plain[::2] + plain[1::2], np.uint8).copy()
    codes[1:] = np.diff(codes) + np.uint8(128)
    deflated = zlib.compress(codes.tobytes(), 4)
    content = deflated if len(deflated) < len(plain) else plain
    return struct.pack("<2i", top, len(content)) + content
