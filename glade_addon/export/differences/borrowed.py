"""Objects that particles or Geometry Nodes take in, which are evaluated as in the viewport."""

import bpy
from bpy.types import ID, Modifier, Object, Scene

from ...rebuild import tags
from ..sampling.snapshot import Snapshot
from ..sampling.stage import for_render

_BORROWERS = ("NODES", "PARTICLE_SYSTEM", "BOOLEAN")


def note_borrowed(snapshot: Snapshot) -> None:
    """Names each borrower of an object whose modifiers differ between viewport and render."""
    borrowers = {
        obj
        for obj in snapshot.inventory.places
        if tags.ROLE not in obj and any(modifier.type in _BORROWERS for modifier in obj.modifiers)
    }
    lent = [obj for obj in bpy.data.objects if any(map(_renders_otherwise, obj.modifiers))]
    if not (borrowers and lent):
        return
    users = bpy.data.user_map()
    for obj in lent:
        if found := [each for each in borrowers & _users(obj, users) if each.parent != obj]:
            text = f"It takes in {obj.name!r} with the modifiers that the viewport shows."
            snapshot.note(text, *found)


def _renders_otherwise(modifier: Modifier) -> bool:
    is_finer = any(getattr(modifier, name) != value for name, value in for_render(modifier).items())
    return modifier.show_viewport != modifier.show_render or (modifier.show_render and is_finer)


def _users(obj: Object, users: dict[ID, set[ID]]) -> set[ID]:
    """The other objects that use an object, directly or through node groups, collections and
    settings.
    """
    found: list[ID] = [obj]
    for block in found:
        if block == obj or not isinstance(block, Object | Scene):
            found += [user for user in users[block] if user not in found]
    return set(found[1:])
