"""All that the artist has changed in one of Glade's blocks, in words, and how to undo it."""

import re
from collections.abc import Iterator
from typing import Any

import bpy
from bpy.types import ID, Object

from ....node_groups.group import title
from ...blender.compat import reads_attribute
from ...blender.meshes import holder_of
from .. import tags
from ..animation_digests import action_of
from ..ledger import Ledger, edited_aspects
from ..modifiers import input_identifiers
from . import mesh_parts
from .differences import Difference, differences_in
from .driven import edited_drivers
from .parking import homes_of
from .records import is_alike, load, modifier_path, read_path, recorded
from .specimens import kind_of, usual_values
from .values import driven_components

_LABELS = {
    "animation_data": "Animation",
    "data": "Object Data",
    "instance_collection": "Design",
    "rotation_euler": "Rotation",
    mesh_parts.POSITION: "Shape",
    mesh_parts.TOPOLOGY: "Whole Mesh",
    "UVMap": "UV Map",
}


def edits_of(ledger: Ledger, block: ID) -> list[str]:
    """The names of the parts that are the artist's, such as "Location" or "Modifiers"."""
    return [*dict.fromkeys(label_of(block, part) for part in edited_parts(ledger, block))]


def is_edited_at_all(ledger: Ledger, block: ID) -> bool:
    return any(edited_parts(ledger, block))


def edited_parts(ledger: Ledger, block: ID) -> Iterator[str]:
    """Yield the paths and the aspects that the artist has changed, the quickest to find first."""
    if tags.stem(block.name) != tags.stem(block.get(tags.NAME, block.name)):
        yield "name"
    yield from ledger.values(block).edited()
    yield from edited_aspects(block)
    yield from ("drivers" for _ in edited_drivers(block))
    if isinstance(block, bpy.types.Object):
        yield from _edited_stack(block)
        if not _is_at_home(ledger, block):
            yield "collections"
    if isinstance(block, bpy.types.Mesh):
        edited = mesh_parts.edited_parts(block)
        # Adding or deleting a vertex changes every part.
        yield from [mesh_parts.TOPOLOGY] if mesh_parts.TOPOLOGY in edited else edited
        yield from ["sculpting"] * bool(block.get(tags.SCULPTED))
    yield from (difference.path for difference in unrecorded(block))


def unrecorded(block: ID) -> list[Difference]:
    """What is unusual in the block, and was not written by Glade."""
    if kind_of(block) not in usual_values():
        return []  # Its type was changed, which its record shows.
    known = {*load(block, tags.VALUES), *(f'["{name}"]' for name in block.get(tags.CONTROLS, ()))}
    if block.id_type == "COLLECTION" and block.get(tags.ROLE) != "design":
        # No rebuild deletes or shows a folder, and hiding one is no reason to outlast Remove.
        known |= {"hide_viewport", "hide_render", "hide_select"}
    if tags.PARKED in block and not isinstance(block, bpy.types.Object):
        known.add("use_fake_user")
    return differences_in(block, known, driven_components(block))


def is_modifier_edited(ledger: Ledger, obj: Object, name: str) -> bool:
    paths = (*ledger.values(obj).edited(), *(difference.path for difference in unrecorded(obj)))
    return any(path.startswith(modifier_path(name)) for path in (*paths, *_edited_stack(obj)))


def hand_back(ledger: Ledger, block: ID) -> None:
    """Drop the artist's changes to a block, except its name.

    The next rebuild then writes all that is Glade's.
    """
    block[tags.NAME], block[tags.ASPECT_DIGESTS] = block.name, {}
    if hasattr(block, "animation_data"):
        block.animation_data_clear()
    for table in (tags.DRIVERS, tags.MESH_PARTS, tags.SCULPTED):
        block.pop(table, None)
    if isinstance(block, bpy.types.Object):
        block.modifiers.clear()
        ledger.values(block).forget("modifiers")
        _bring_home(ledger, block)
    if isinstance(block, bpy.types.Mesh):
        with holder_of(block) as holder:
            holder.shape_key_clear()
            holder.vertex_groups.clear()
    for difference in reversed(unrecorded(block)):
        difference.revert()
    values = ledger.values(block)
    values.take_back(*values.left)


def is_converted(obj: Object) -> bool:
    """Whether an object's data is now of another type, which Blender cannot change back."""
    left = load(obj, tags.VALUES).get("data", "")
    return bool(obj.data) and ":" in left and not left.startswith(f"{obj.data.id_type}:")


def with_data(obj: Object) -> list[ID]:
    """An object, and the blocks that the artist edits through it."""
    # A prop's mesh is shared by all its copies, so an edit of it is no edit of any one.
    parts = obj, obj.get(tags.ROLE) != "prop" and obj.data, action_of(obj)
    return [part for part in parts if part and part.get(tags.ID) == obj.get(tags.ID)]


def _edited_stack(obj: Object) -> Iterator[str]:
    """Yield the edits to Glade's modifiers: another order, and inputs that Glade never set."""
    left = load(obj, tags.VALUES)
    given = [path.removesuffix(".type") for path in left if path.endswith('"].type')]
    present = {modifier_path(m.name): m for m in obj.modifiers if modifier_path(m.name) in given}
    if [*present] != [path for path in given if path in present]:
        yield "modifiers"
    driven = driven_components(obj)
    for path, modifier in present.items():
        if not (group := getattr(modifier, "node_group", None)):
            continue
        for name, identifier in input_identifiers(group).items():
            socket, usual = f'{path}["{identifier}"]', _default_of(group, name)
            is_known = socket in left or socket in driven
            if reads_attribute(modifier, identifier) or not (
                is_known or is_alike(read_path(obj, socket), usual)
            ):
                yield socket


def _default_of(group: Any, name: str) -> Any:
    inputs = (item for item in group.interface.items_tree if getattr(item, "in_out", "") == "INPUT")
    return recorded(getattr(next(i for i in inputs if i.name == name), "default_value", None))


def _is_at_home(ledger: Ledger, obj: Object) -> bool:
    home = ledger.blocks.get(("collections", obj.get(tags.FOLDER)))
    return tags.FOLDER not in obj or homes_of(ledger, obj) == [home]


def _bring_home(ledger: Ledger, obj: Object) -> None:
    home = ledger.blocks.get(("collections", obj.get(tags.FOLDER)))
    if not home:
        obj.pop(tags.FOLDER, None)
        return
    obj.pop(tags.PARKED, None)
    if home not in obj.users_collection:
        home.objects.link(obj)
    for other in set(obj.users_collection) - {home}:
        other.objects.unlink(obj)


def label_of(block: ID, part: str) -> str:
    if part.startswith('["'):
        return "Custom Properties"
    first = re.split(r"[.\[]", part.removeprefix("."))[0]
    declared = block.bl_rna.properties.get(first)
    return _LABELS.get(first) or (declared.name if declared else title(first))
