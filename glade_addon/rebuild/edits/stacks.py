"""Keeps Glade's modifiers up to date, among the artist's own and with their changes to them."""

from collections.abc import Sequence

from bpy.types import Object

from ..ledger import Ledger
from ..modifiers import Modifier, values_by_path
from .finding import is_modifier_edited
from .records import modifier_path


def write_stack(ledger: Ledger, obj: Object, stack: Sequence[Modifier]) -> None:
    """Make an object's modifiers match a described stack.

    A modifier is Glade's if its type is on record. One that the artist removed stays away.
    """
    own, names = ledger.values(obj), {described.name for described in stack}
    if "modifiers" in own.left:  # The whole stack is the artist's.
        return
    for name in [modifier.name for modifier in obj.modifiers if modifier.name not in names]:
        is_glades = f"{modifier_path(name)}.type" in own.left
        if is_glades and not is_modifier_edited(ledger, obj, name):
            obj.modifiers.remove(obj.modifiers[name])
            own.forget(modifier_path(name))
    for index, described in enumerate(stack):
        at = modifier_path(described.name)
        if f"{at}.type" not in own.left and described.name not in obj.modifiers:
            obj.modifiers.new(described.name, described.kind)
            if index < len(obj.modifiers) - 1:
                obj.modifiers.move(len(obj.modifiers) - 1, index)
            own.take_back(f"{at}.type")
        is_glades = f"{at}.type" in own.left and described.name in obj.modifiers
        if is_glades and not own.is_artists(f"{at}.node_group"):
            own.write(values_by_path(described))
