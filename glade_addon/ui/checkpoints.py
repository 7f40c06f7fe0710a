"""An undo step to go back to if a rebuild is stopped. The rebuild's own step takes its place."""

from typing import Any

import bpy
from bpy.types import Context, Operator, Scene

from ..blender.typed import present

# On a scene from its checkpoint to the end of its rebuild, and so in any undo step made meanwhile.
_MIDWAY = "glade_midway"

# By the name of an undo step, the operator that replaces it.
_replacers: dict[str, type[Operator]] = {}


def is_possible() -> bool:
    """Whether an undo step would now hold the whole file."""
    edit = present(bpy.context.preferences).edit
    return bpy.context.mode == "OBJECT" and edit.use_global_undo and edit.undo_steps > 0


def is_midway(scene: Scene) -> bool:
    return _MIDWAY in scene


def mark(scene: Scene, midway: bool) -> None:
    if midway:
        scene[_MIDWAY] = True
    else:
        scene.pop(_MIDWAY, None)


def go_back(scene_uid: int) -> None:
    """Undo all that has changed since the scene was marked. This frees all of Blender's data."""
    # Undo restores only what differs between steps, so the changes must be in one.
    bpy.ops.ed.undo_push(message="Rebuild Glade, unfinished")
    undo: Any = bpy.ops.ed.undo
    while undo.poll() and any(s.session_uid == scene_uid and is_midway(s) for s in bpy.data.scenes):
        undo()


def replace_step(name: str) -> None:
    """Record an undo step, in place of the last if that has the same name.

    Blender does this only for an operator that is UNDO_GROUPED, and names the step after it.
    """
    if name not in _replacers:
        members = {
            "bl_idname": f"glade.undo_step_{len(_replacers)}",
            "bl_label": name,
            "bl_options": {"UNDO_GROUPED", "INTERNAL"},
            "execute": _do_nothing,
        }
        _replacers[name] = type(f"GLADE_OT_undo_step_{len(_replacers)}", (Operator,), members)
        bpy.utils.register_class(_replacers[name])
    operators: Any = bpy.ops
    getattr(operators.glade, _replacers[name].bl_idname.partition(".")[2])("EXEC_DEFAULT", True)


def detach() -> None:
    while _replacers:
        bpy.utils.unregister_class(_replacers.popitem()[1])


def _do_nothing(_operator: Operator, _context: Context) -> set[str]:
    return {"FINISHED"}
