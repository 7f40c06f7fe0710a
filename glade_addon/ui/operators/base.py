"""What all of Glade's operators share."""

from collections.abc import Callable
from typing import Any

import bpy

from ...errors import InputError
from ..roots import check_editable, root_of

Status = set[Any]


def reporting(method: Callable[..., Status]) -> Callable[..., Status]:
    """Make `execute` or `invoke` report bad input and file errors as plain messages."""

    def guarded(operator: Any, *arguments: Any) -> Status:
        try:
            return method(operator, *arguments)
        except (InputError, OSError) as error:
            operator.report({"ERROR"}, str(error))
            return {"CANCELLED"}

    # Blender counts a method's arguments when it registers the class.
    def execute(operator: Any, context: Any) -> Status:
        return guarded(operator, context)

    def invoke(operator: Any, context: Any, event: Any) -> Status:
        return guarded(operator, context, event)

    return invoke if method.__name__ == "invoke" else execute


def prepare_change(context: Any) -> None:
    """Refuse a glade that must be left alone, and go where undo records the whole file."""
    if context.scene.library:
        raise InputError(f"The scene {context.scene.name!r} is linked. Change it in its own file.")
    if root := root_of(context.scene):
        check_editable(root)
    enter_object_mode(context)


def enter_object_mode(context: Any) -> None:
    if context.mode != "OBJECT":
        bpy.ops.object.mode_set(mode="OBJECT")
