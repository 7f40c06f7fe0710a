"""An image's size, from its file's header.

Blender can tell it only by loading every pixel, and Debian's has no OpenImageIO module.
"""

import re
import struct
from pathlib import Path
from typing import BinaryIO

Size = tuple[int, int]
FORMATS = "PNG, JPEG, TIFF, EXR, HDR, BMP, WebP or TGA"
_HEAD_BYTES = 1 << 20
_MOST_PARTS = 4096
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def declared_size(path: Path) -> Size | None:
    """The width and height in a file's header, or None if it is in none of FORMATS.

    Only a TGA is known by its suffix.
    """
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
        try:
            if head.startswith(b"\x89PNG"):
                return struct.unpack_from(">II", head, 16)
            if head.startswith(b"\xff\xd8"):
                return _jpeg(file)
            if head.startswith((b"II", b"MM")):
                return _tiff(file, "<" if head.startswith(b"II") else ">")
            if head.startswith(b"v/1\x01"):
                return _exr(head)
            if head.startswith(b"#?"):
                return _hdr(head)
            if head.startswith(b"BM"):
                return _bmp(head)
            if head.startswith(b"WEBP", 8):
                return _webp(head)
            return struct.unpack_from("<HH", head, 12) if path.suffix.lower() == ".tga" else None
        except (struct.error, LookupError, ValueError, OverflowError, OSError):
            return None


def _read(file: BinaryIO, at: int, layout: str) -> tuple[int, ...]:
    file.seek(at)
    return struct.unpack(layout, file.read(struct.calcsize(layout)))


def _jpeg(file: BinaryIO) -> Size | None:
    at = 2
    for _ in range(_MOST_PARTS):
        _, marker, length, _, height, width = _read(file, at, ">BBHBHH")
        if marker in _JPEG_FRAMES:
            return width, height
        at += 1 if marker == 0xFF else 2 + length
    return None


def _tiff(file: BinaryIO, order: str) -> Size:
    """A TIFF's size, from tags 256 and 257 of its first directory. A BigTIFF has wider fields."""
    is_big = _read(file, 2, order + "H") == (43,)
    offset, counter = (order + code for code in ("QQ" if is_big else "IH"))
    width = struct.calcsize(offset)
    (start,) = _read(file, width, offset)
    (count,) = _read(file, start, counter)
    sides = {}
    for index in range(min(count, _MOST_PARTS)):
        at = start + struct.calcsize(counter) + index * (4 + 2 * width)
        tag, kind = _read(file, at, order + "HH")
        if tag in (256, 257):
            (sides[tag],) = _read(file, at + 4 + width, order + {3: "H", 4: "I", 16: "Q"}[kind])
    return sides[256], sides[257]


def _exr(head: bytes) -> Size:
    name = b"dataWindow\0box2i\0"
    _, left, top, right, bottom = struct.unpack_from("<5i", head, head.index(name) + len(name))
    return right - left + 1, bottom - top + 1


def _hdr(head: bytes) -> Size | None:
    found = re.search(rb"\n[-+]Y +(\d{1,9}) +[-+]X +(\d{1,9})\s", head)
    return (int(found[2]), int(found[1])) if found else None


def _bmp(head: bytes) -> Size:
    """A BMP's size. The oldest header has short fields, and a negative height runs downward."""
    width, height = struct.unpack_from("<HH" if head[14] == 12 else "<ii", head, 18)
    return width, abs(height)


def _webp(head: bytes) -> Size:
    if head.startswith(b"VP8X", 12):  # With alpha or metadata.
        sides = struct.unpack_from("3s3s", head, 24)
        width, height = (int.from_bytes(side, "little") for side in sides)
        return width + 1, height + 1
    if head.startswith(b"VP8L", 12):  # Lossless.
        (bits,) = struct.unpack_from("<I", head, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", head, 26)
    return width & 0x3FFF, height & 0x3FFF
