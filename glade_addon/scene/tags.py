"""The custom properties by which Glade knows its own data, whatever it is called."""

from collections.abc import Iterable
from typing import Any

ROLE = "glade_role"
ID = "glade_id"
KEY = "glade_key"
NAME = "glade_name"
SYSTEM = "glade_system"
PRINTS = "glade_prints"
# By name, the value that Glade gave each of an object's controls.
CONTROLS = "glade_controls"
ALL = (ROLE, ID, KEY, NAME, SYSTEM, PRINTS, CONTROLS)


def original(copies: Iterable[Any]) -> Any:
    """Duplicating copies the tags. The original still has its first name, or else is the oldest."""
    return min(copies, key=lambda block: (block.name != block.get(NAME), block.session_uid))
