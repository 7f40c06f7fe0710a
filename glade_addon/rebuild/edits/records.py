"""What Glade left in a block, kept on that block: tables of plain data, and values by path."""

import json
import re
from math import isclose
from typing import Any

import bpy
from bpy.types import ID

from ...blender.compat import modifier_input, set_modifier_input
from .. import tags

# Stands for a value that has no counterpart, such as a setting of a modifier that is gone.
ABSENT = "absent"
_MODIFIER_INPUT = re.compile(r'(modifiers\[".*"\])\["(\w+)"\]')
_AS_THEY_ARE = {str, int, bool, type(None)}


def load(block: ID, table: str) -> dict[str, Any]:
    return json.loads(block.get(table, "{}"))


def store(block: ID, table: str, rows: dict[str, Any]) -> None:
    # As text, because the name of a custom property is too short for a path.
    block[table] = json.dumps(rows, separators=(",", ":"))


def recorded(value: Any) -> Any:
    """A value in the form in which it is kept. Glade's own data is known by type and key."""
    if type(value) in _AS_THEY_ARE:
        return value
    match value:
        case float():
            return float(f"{value:z.7g}")
        case bpy.types.Object() if tags.FEATURE in value and tags.ID not in value:
            # A handle is known by its feature's id, since the artist may rename it.
            return f"OBJECT:feature/{value[tags.FEATURE]}"
        case bpy.types.ID():
            return f"{value.id_type}:{tags.key_or_name(value)}"
        case set():
            return sorted(value)
        case _ if hasattr(value, "__len__"):
            return [recorded(item) for item in value]
        case _:
            return recorded(value.item())  # One of numpy's numbers.


def is_alike(first: Any, second: Any) -> bool:
    """Whether two recorded values differ by no more than the rounding to 32 bits."""
    if first == second:
        return True
    if isinstance(first, list) and isinstance(second, list):
        return len(first) == len(second) and all(map(is_alike, first, second))
    if isinstance(first, int | float) and isinstance(second, int | float):
        return isclose(first, second, rel_tol=2e-6, abs_tol=1e-7)
    return False


def modifier_path(name: str) -> str:
    return f'modifiers["{bpy.utils.escape_identifier(name)}"]'


def read_path(block: ID, path: str) -> Any:
    """The recorded form of the value at a path. A modifier's input is spelt as before 5.2."""
    try:
        if found := _MODIFIER_INPUT.fullmatch(path):
            return recorded(modifier_input(block.path_resolve(found[1]), found[2]))
        return recorded(block.path_resolve(path))
    except (ValueError, AttributeError, TypeError):
        return ABSENT


def write_path(block: ID, path: str, value: object) -> None:
    if found := _MODIFIER_INPUT.fullmatch(path):
        set_modifier_input(block.path_resolve(found[1]), found[2], value)
    else:
        owner, _, name = path.rpartition(".")
        setattr(block.path_resolve(owner) if owner else block, name, value)
