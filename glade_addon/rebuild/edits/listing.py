"""Lists what is edited, parked and deleted in a glade."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bpy.types import ID

from ....node_groups.group import title
from .. import tags
from ..composed import PREFIX, composed_handles, deleted_entries, edits_of_handle
from ..ledger import Ledger
from .finding import edits_of, with_data
from .parking import is_parked

State = Literal["edited", "parked", "deleted"]


@dataclass(frozen=True)
class Entry:
    """One line of the list of edits.

    `kind` names a list in `bpy.data`, and `parts` says what is the artist's. What the artist made
    has no `key`, and what they deleted has no block of that `name`.
    """

    state: State
    kind: str
    key: str
    name: str
    parts: tuple[str, ...] = ()


def entries(ledger: Ledger) -> Iterator[Entry | None]:
    """Yield the entries, and None for each block without one, so that a caller can pause."""
    objects = {key: obj for (kind, key), obj in ledger.blocks.items() if kind == "objects"}
    objects.pop("root", None)
    through_objects = {part for obj in objects.values() for part in with_data(obj)}
    found: dict[ID, list[str]] = {}

    def parts_of(block: ID) -> list[str]:
        if block not in found:
            found[block] = edits_of(ledger, block)
        return found[block]

    for key, obj in objects.items():
        parts = tuple(dict.fromkeys(part for block in with_data(obj) for part in parts_of(block)))
        is_off = is_parked(obj) or (parts and tags.UNWANTED in obj)
        state = "parked" if is_off else "edited"
        yield Entry(state, "objects", key, obj.name, parts) if parts or is_off else None
    for (kind, key), block in ledger.blocks.items():
        if kind != "objects" and block not in through_objects:
            state, parts = "parked" if is_parked(block) else "edited", tuple(parts_of(block))
            yield Entry(state, kind, key, block.name, parts) if parts else None
    root = ledger.blocks["objects", "root"]
    for number, obj in composed_handles(ledger.scene).items():
        parts = tuple(edits_of_handle(ledger, root, obj))
        state = "parked" if is_parked(obj) else "edited"
        is_listed = parts or is_parked(obj)
        yield Entry(state, "objects", f"{PREFIX}{number}", obj.name, parts) if is_listed else None
    for name in deleted_entries(ledger.scene, root):
        yield Entry("deleted", "objects", PREFIX + name, name)
    for obj in ledger.scene.objects:
        # A tree's own parts are listed as the tree.
        if is_parked(obj) and tags.ID not in obj and (tags.PATCH in obj or tags.ROLE not in obj):
            yield Entry("parked", "objects", "", obj.name, ("All of it",))
    for key in ledger.deleted():
        yield Entry("deleted", "objects", key, title(key.replace("/", " ")))
