"""Godot's binary resources, which load many times faster than its text ones.

Unlike loose files, a resource goes into an exported game by itself.
"""

import struct
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

_MAGIC = b"RSRC"
# Little-endian, with 32-bit vectors, for Godot 4.3 and later, in format 6.
_VERSION = struct.pack("<5I", 0, 0, 4, 3, 6)
# Import data, flags, the UID and reserved words.
_UNUSED = bytes(8 + 4 + 8 + 11 * 4)
_NIL, _BOOL, _STRING, _DICTIONARY, _ARRAY, _BYTES, _INTEGER, _DOUBLE = 1, 2, 5, 26, 30, 31, 40, 41


def resource_bytes(name: str, value: object) -> bytes:
    """A resource with one property. In it are JSON's values, and bytes: the buffers of data.gd."""
    names, dependencies, contents = (
        _words(1) + _text(name),
        _words(0),
        _words(1) + _text("local://0"),
    )
    head = b"".join([_MAGIC, _VERSION, _text("Resource"), _UNUSED, names, dependencies, contents])
    body = [_text("Resource"), _words(1), _words(0), *_variant(value)]
    return b"".join([head, struct.pack("<Q", len(head) + 8), *body, _MAGIC])


def _variant(value: Any) -> Iterator[bytes]:
    match value:
        case None:
            yield _words(_NIL)
        case bool():
            yield _words(_BOOL, value)
        case int():
            yield struct.pack("<Iq", _INTEGER, value)
        case float():
            yield struct.pack("<Id", _DOUBLE, value)
        case str():
            yield _words(_STRING) + _text(value)
        case bytes():
            packed = zlib.compress(value, level=1)
            yield from (_words(_ARRAY, 2), *_variant(len(value)))
            yield from (_words(_BYTES, len(packed)), packed, bytes(-len(packed) % 4))
        case Mapping():
            yield _words(_DICTIONARY, len(value))
            for key, item in value.items():
                yield from (*_variant(key), *_variant(item))
        case _:
            yield _words(_ARRAY, len(value))
            for item in value:
                yield from _variant(item)


def _words(*numbers: int) -> bytes:
    return struct.pack(f"<{len(numbers)}I", *numbers)


def _text(text: str) -> bytes:
    encoded = text.encode() + b"\0"
    return _words(len(encoded)) + encoded
