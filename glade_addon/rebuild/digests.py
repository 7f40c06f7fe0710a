"""Short digests of arrays and of Blender's values."""

import hashlib
from typing import Any

import bpy
import numpy as np

from . import tags

_AS_THEY_ARE = {str, int, bool, type(None)}


def digest(*parts: object) -> str:
    hasher = hashlib.sha1(usedforsecurity=False)
    for part in parts:
        is_array = isinstance(part, np.ndarray)
        hasher.update(part.tobytes() if is_array else repr(part).encode())
    return hasher.hexdigest()[:16]


def plain(value: Any) -> object:
    """A value of Blender's as plain data. Glade's own data is known by key."""
    if type(value) in _AS_THEY_ARE:
        return value
    match value:
        case float():
            return f"{value:z.5g}"
        case bpy.types.ID():
            return tags.key_or_name(value)
        case bpy.types.bpy_struct():
            return None
        case set():
            return sorted(value)
        case _:
            return [plain(item) for item in value]
