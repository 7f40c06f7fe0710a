"""Blender data that an export makes for itself, and takes away again."""

from typing import Any, Self, TypeVar

import bpy

from ...node_groups.group import Group, title
from ..scene import tags

B = TypeVar("B")


class Scratch:
    """Also the node builder's library: it gives the glade's own data, or makes what that lacks."""

    def __init__(self, root: bpy.types.Object) -> None:
        self._made: list[Any] = []
        self._shared: dict[tuple[str, str], list[Any]] = {}
        for kind in ("node_groups", "images"):
            for block in getattr(bpy.data, kind):
                if block.get(tags.ID) == root[tags.ID]:
                    self._shared.setdefault((kind, block[tags.KEY]), []).append(block)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        bpy.data.batch_remove(self._made)

    def add(self, block: B) -> B:
        self._made.append(block)
        return block

    def group(self, group: Group[..., Any]) -> Any:
        address = ("node_groups", group.key)
        if address not in self._shared:
            tree_type: Any = group.tree_type
            tree = self.add(bpy.data.node_groups.new(group.name, tree_type))
            self._shared[address] = [tree]
            group.write(tree, self)
        return tags.original(self._shared[address])

    def image(self, key: str) -> Any:
        """A made one is blank: only its name is translated."""
        address = ("images", key)
        if address not in self._shared:
            self._shared[address] = [self.add(bpy.data.images.new(f"Glade {title(key)}", 1, 1))]
        return tags.original(self._shared[address])
