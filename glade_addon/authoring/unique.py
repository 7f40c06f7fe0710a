"""Make Unique: one tree gets its own parts, where it stands."""

from collections.abc import Iterable
from typing import Any, cast

import bpy
from bpy.types import Object
from mathutils import Matrix, Vector

from ..errors import InputError
from ..rebuild import tags
from ..rebuild.modifiers import repoint_inputs
from ..systems.trees.parts import is_design_trunk


def make_unique(tree: Object) -> list[Object]:
    """Give a tree copies of its design's parts as children, and return them."""
    design = tree.instance_collection
    if tree.library or not design or tags.ROLE not in tree:
        raise InputError(f"{tree.name!r} is not one of the glade's shared trees or plants.")
    copies: dict[Object, Object] = {}

    def own(part: Any) -> Any:
        if not isinstance(part, bpy.types.Object):
            return part
        if part not in copies:
            copy = copies[part] = _copied(part, tree, design.instance_offset)
            for modifier in cast(Iterable[Any], copy.modifiers):
                if getattr(modifier, "node_group", None):
                    repoint_inputs(modifier, own)
                elif getattr(modifier, "object", None):
                    modifier.object = own(modifier.object)
        return copies[part]

    # Copied to a list, because linking an object frees Blender's own.
    for part in list(design.all_objects):
        if part.get(tags.ROLE) == "canopy" or is_design_trunk(part):
            # They cast their own shadows, whatever the artist does to them.
            own(part).visible_shadow = True
        elif part.get(tags.ROLE) != "shadow":
            own(part)
    tree.instance_type, tree.instance_collection = "NONE", None
    return [*copies.values()]


def _copied(part: Object, tree: Object, offset: Vector) -> Object:
    copy = part.copy()
    copy.name = f"{tree.name} {part.get(tags.ROLE, part.name).title()}"
    copy.data = part.data and part.data.copy()
    for block in filter(None, (copy, copy.data)):
        for tag in tags.LEDGER:
            block.pop(tag, None)
    copy.parent, copy.matrix_parent_inverse = tree, Matrix.Identity(4)
    copy.location = part.location - offset
    tree.users_collection[0].objects.link(copy)
    if copy.get(tags.ROLE) == "shell":
        # It lies just outside the envelope, and would take every click.
        copy.display_type, copy.hide_select = "BOUNDS", True
        copy.hide_set(True)
    return copy
