"""What all of Glade's operators share."""

from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import Any

import bpy
from bpy.types import Context, Event, Object, Operator

from ... import scene as glade
from ...blender.typed import scene_of, view_layer_of
from ...errors import InputError
from ...rebuild import tags
from ...rebuild.ledger import KINDS
from ...rebuild.root import check_editable
from ...rebuild.stepwise import Work, finished
from ...recipe import load_preset
from ...systems.build import Build
from .. import progress, rebuilds
from ..progress import Reports
from ..roots import root_of

Status = set[Any]


def reporting(method: Callable[..., Status]) -> Callable[..., Status]:
    """Make `execute` or `invoke` report bad input and file errors as plain messages."""

    def guarded(operator: Operator, *arguments: object) -> Status:
        progress.finish()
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
    def execute(operator: Operator, context: Context) -> Status:
        return guarded(operator, context)

    def invoke(operator: Operator, context: Context, event: Event) -> Status:
        return guarded(operator, context, event)

    return invoke if method.__name__ == "invoke" else execute


def carry_out(operator: Operator, context: Context, work: Work[Reports]) -> Status:
    """End an operator with work that rebuilds. A script waits for it, and an artist can stop it.

    The work may outlast the operator, so it must not use it.
    """
    options = operator.options
    is_repeat = options.is_repeat or options.is_repeat_last
    if options.is_invoke and not is_repeat and not bpy.app.background:
        rebuilds.start(scene_of(context), work, operator.bl_label)
    else:
        for kind, text in finished(work):
            operator.report({kind}, text)  # pyright: ignore[reportArgumentType]
    return {"FINISHED"}


def quietly(work: Work[object]) -> Work[Reports]:
    yield from work
    return ()


def end_with_rebuild(operator: Operator, context: Context) -> Status:
    """End an operator that has changed settings, which Esc takes back."""
    return carry_out(operator, context, quietly(rebuilds.rebuild_now.in_steps(scene_of(context))))


def _count_blocks() -> int:
    return sum(len(getattr(bpy.data, kind)) for kind in KINDS)


def prepare_change(context: Context) -> None:
    """Refuse a glade that must be left alone, and go where undo records the whole file."""
    if scene_of(context).library:
        raise InputError(
            f"The scene {scene_of(context).name!r} is linked. Change it in its own file."
        )
    if root := root_of(scene_of(context)):
        check_editable(root)
    enter_object_mode(context)


def open_glade(context: Context) -> Build:
    """The scene's glade, up to date. A scene with none gets one that adds nothing to see."""
    prepare_change(context)
    if root_of(scene_of(context)) is None:
        glade.create(scene_of(context), load_preset("foliage_only"), settings=())
    else:
        rebuilds.catch_up(scene_of(context))
    view_layer_of(context).update()
    return glade.open_build(scene_of(context))


@contextmanager
def glade_on_trial(context: Context) -> Generator[Build]:
    """Open the scene's glade or add one, and remove an added one if the block is refused."""
    is_new, build = root_of(scene_of(context)) is None, open_glade(context)
    try:
        yield build
    except InputError:
        if is_new:
            glade.remove(scene_of(context))
        raise


def selected(context: Context) -> list[Object]:
    """The selected objects, with the active one first."""
    objects = view_layer_of(context).objects
    return sorted(objects.selected, key=lambda obj: obj != objects.active)


def with_descendants(context: Context, *types: str) -> list[Object]:
    """The artist's selected objects and their children. Importers put meshes under an empty."""
    family = (each for obj in selected(context) for each in (obj, *obj.children_recursive))
    return [obj for obj in dict.fromkeys(family) if obj.type in types and tags.ID not in obj]


def select_only(context: Context, objects: list[Object]) -> None:
    view_layer_of(context).update()
    for obj in selected(context):
        obj.select_set(False)
    for obj in (obj for obj in objects if obj.visible_get()):
        obj.select_set(True)
        view_layer_of(context).objects.active = obj


def enter_object_mode(context: Context) -> None:
    # Blender lets no hidden object change its mode.
    mode_set: Any = bpy.ops.object.mode_set
    if context.mode != "OBJECT" and mode_set.poll():
        mode_set(mode="OBJECT")
