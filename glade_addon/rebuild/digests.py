"""Blender's values as plain data, for digests."""

from typing import Any

import bpy

from . import tags

_AS_THEY_ARE = {str, int, bool, type(None)}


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
