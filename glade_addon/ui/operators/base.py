"""What all of Glade's operators share."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import Any

import bpy

from ... import scene as glade
from ...errors import InputError
from ...rebuild import tags
from ...rebuild.ledger import KINDS
from ...rebuild.root import check_editable
from ...recipe import load_preset
from ...systems.build import Build
from .. import rebuilds
from ..roots import root_of

Status = set[Any]


def reporting(method: Callable[..., Status]) -> Callable[..., Status]:
    """Make `execute` or `invoke` report bad input and file errors as plain messages."""

    def guarded(operator: Any, *arguments: Any) -> Status:
        before = _count_blocks()
        try:
            return method(operator, *arguments)
        except (InputError, OSError) as error:
            operator.report({"ERROR"}, str(error))
            # A cancelled operator gets no undo step, and undo crashes on data that is in none.
            if _count_blocks() != before and not bpy.app.background:
                bpy.ops.ed.undo_push(message=operator.bl_label)
            return {"CANCELLED"}

    # Blender counts a method's arguments when it registers the class.
    def execute(operator: Any, context: Any) -> Status:
        return guarded(operator, context)

    def invoke(operator: Any, context: Any, event: Any) -> Status:
        return guarded(operator, context, event)

    return invoke if method.__name__ == "invoke" else execute


def _count_blocks() -> int:
    return sum(len(getattr(bpy.data, kind)) for kind in KINDS)


def prepare_change(context: Any) -> None:
    """Refuse a glade that must be left alone, and go where undo records the whole file."""
    if context.scene.library:
        raise InputError(f"The scene {context.scene.name!r} is linked. Change it in its own file.")
    if root := root_of(context.scene):
        check_editable(root)
    enter_object_mode(context)


def open_glade(context: Any) -> Build:
    """The scene's glade, up to date. A scene with none gets one that adds nothing to see."""
    prepare_change(context)
    if root_of(context.scene) is None:
        glade.create(context.scene, load_preset("foliage_only"), settings=())
    else:
        rebuilds.catch_up(context.scene)
    context.view_layer.update()
    return glade.open_build(context.scene)


@contextmanager
def glade_on_trial(context: Any) -> Generator[Build]:
    """As `open_glade`, but a glade that was added for the block goes again if that is refused."""
    is_new, build = root_of(context.scene) is None, open_glade(context)
    try:
        yield build
    except InputError:
        if is_new:
            glade.remove(context.scene)
        raise


def selected(context: Any) -> list[Any]:
    """The active object first."""
    objects = context.view_layer.objects
    return sorted(objects.selected, key=lambda obj: obj != objects.active)


def with_descendants(context: Any, *types: str) -> list[Any]:
    """The artist's selected objects and their children. Importers put meshes under an empty."""
    family = (each for obj in selected(context) for each in (obj, *obj.children_recursive))
    return [obj for obj in dict.fromkeys(family) if obj.type in types and tags.ID not in obj]


def select_only(context: Any, objects: list[Any]) -> None:
    context.view_layer.update()
    for obj in selected(context):
        obj.select_set(False)
    for obj in (obj for obj in objects if obj.visible_get()):
        obj.select_set(True)
        context.view_layer.objects.active = obj


def enter_object_mode(context: Any) -> None:
    # Blender lets no hidden object change its mode.
    mode_set: Any = bpy.ops.object.mode_set
    if context.mode != "OBJECT" and mode_set.poll():
        mode_set(mode="OBJECT")
