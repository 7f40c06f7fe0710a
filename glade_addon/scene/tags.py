"""The custom properties by which Glade knows its own data, whatever it is called."""

from collections.abc import Iterable
from typing import Any

ROLE = "glade_role"
ID = "glade_id"
KEY = "glade_key"
NAME = "glade_name"
SYSTEM = "glade_system"
PRINTS = "glade_prints"
ALL = (ROLE, ID, KEY, NAME, SYSTEM, PRINTS)


def original(copies: Iterable[Any]) -> Any:
    """Duplicating copies the tags. The original still has its first name, or else is the oldest."""
    return min(copies, key=lambda block: (block.name != block.get(NAME), block.session_uid))
