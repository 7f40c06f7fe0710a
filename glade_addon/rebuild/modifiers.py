"""Modifier stacks, described as data."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bpy.types import NodeTree, Object

from ...node_groups.group import title
from ..blender.compat import modifier_input, set_modifier_input
from .edits.records import modifier_path, write_path


@dataclass(frozen=True)
class Modifier:
    """A modifier to add: a node `group` and its inputs, or else a `kind` and its properties."""

    name: str
    values: Mapping[str, object]
    group: NodeTree | None = None
    kind: Literal["NODES", "ARMATURE", "DATA_TRANSFER"] = "NODES"


def input_identifiers(group: Any) -> dict[str, str]:
    """The inputs of a node group that a modifier can set, by name."""
    return {
        item.name: item.identifier
        for item in group.interface.items_tree
        if getattr(item, "in_out", "") == "INPUT" and item.socket_type != "NodeSocketGeometry"
    }


def repoint_inputs(modifier: Any, swap: Callable[[Any], Any]) -> None:
    """Pass each input of a Geometry Nodes modifier through `swap`."""
    for identifier in input_identifiers(modifier.node_group).values():
        set_modifier_input(modifier, identifier, swap(modifier_input(modifier, identifier)))


def add_modifiers(obj: Object, stack: Sequence[Modifier]) -> None:
    """Add modifiers and keep no record of them, for an object that is the artist's."""
    for described in stack:
        obj.modifiers.new(described.name, described.kind)
        for path, value in values_by_path(described).items():
            write_path(obj, path, value)


def values_by_path(described: Modifier) -> dict[str, object]:
    """A described modifier's values, by their paths from the object."""
    at = modifier_path(described.name)
    if not described.group:
        return {f"{at}.{name}": value for name, value in described.values.items()}
    identifiers = input_identifiers(described.group)
    # The artist may have taken an input out of the group.
    given = {identifiers.get(title(name)): value for name, value in described.values.items()}
    inputs = {f'{at}["{socket}"]': value for socket, value in given.items() if socket}
    return {f"{at}.node_group": described.group, **inputs}
