"""Short digests of arrays and of plain data."""

import hashlib
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np


def digest(*parts: object) -> str:
    hasher = hashlib.sha1(usedforsecurity=False)
    for part in parts:
        if not isinstance(part, np.ndarray):
            hasher.update(repr(part).encode())
        else:
            hasher.update(part.data if part.flags.c_contiguous and part.size else part.tobytes())
    return hasher.hexdigest()[:16]


def deep_digest(*parts: object) -> str:
    """A digest of values that hold arrays, whose `repr` would leave most of them out."""
    return digest(_spelt_out(parts))


def _spelt_out(value: Any) -> object:
    match value:
        case str() | int() | float() | None:
            return value
        case np.ndarray():
            return value.shape, digest(value)
        case dict():
            return [(key, _spelt_out(item)) for key, item in value.items()]
        case list() | tuple():
            return [_spelt_out(item) for item in value]
        case _ if is_dataclass(value):
            known = getattr(value, "digest", None)
            return known or [_spelt_out(getattr(value, each.name)) for each in fields(value)]
        case _ if hasattr(value, "session_uid"):
            # Blender's data is known by Glade's key, or else by its name.
            return value.get("glade_key", value.name)
        case _:
            return value
