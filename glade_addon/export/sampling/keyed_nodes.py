"""Values of shader nodes that are keyed or driven, such as a material's colour or a swatch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, Material, Scene, World, bpy_struct

from ....node_groups.mirror_values import also_in_mirror
from ...blender.keys import animated_paths
from ...geometry.maths import Array
from ...rebuild import tags
from ..scratch import Scratch


@dataclass(frozen=True)
class KeyedValue:
    """A keyed value: `holder` is a socket or a ramp's stop, and `path` leads to it from `block`."""

    holder: bpy_struct
    block: ID
    path: str


class KeyedNodes:
    """Samples the keyed values of node trees.

    `users` has the materials or the world that each value is in, and `rows` its samples.
    """

    def __init__(
        self, scene: Scene, scratch: Scratch, materials: Iterable[Material | None]
    ) -> None:
        """Find the values, and put their materials in `scene`, the scratch scene to be played."""
        self.users: dict[KeyedValue, list[ID]] = {}
        mesh = scratch.add(bpy.data.meshes.new("Glade Export"))
        for owner in filter(None, [*materials, scene.world]):
            found = list(_keyed_values(owner))
            for value in found:
                self.users.setdefault(value, []).append(owner)
            if found and isinstance(owner, Material):
                mesh.materials.append(owner)
        scene.collection.objects.link(scratch.add(bpy.data.objects.new("Glade Export", mesh)))
        self._rows: dict[KeyedValue, list[Array]] = {value: [] for value in self.users}

    def record(self, depsgraph: Depsgraph) -> None:
        for value, rows in self._rows.items():
            now = value.block.evaluated_get(depsgraph).path_resolve(value.path)
            rows.append(np.array(now, float).ravel()[:3])

    def rows(self) -> dict[KeyedValue, Array]:
        return {value: np.array(rows) for value, rows in self._rows.items()}


def trees_of(owner: Material | World) -> list[Any]:
    """The node tree of a material or a world, and every group in it."""
    trees: list[Any] = [owner.node_tree] if owner.node_tree else []
    for tree in trees:
        inner = (node.node_tree for node in tree.nodes if node.type == "GROUP" and not node.mute)
        trees += [group for group in dict.fromkeys(inner) if group and group not in trees]
    return trees


def is_followed(path: str) -> bool:
    """Whether an export follows the keys on this path of a node tree."""
    return path.endswith(".default_value") or (".elements[" in path and path.endswith(".color"))


def _keyed_values(owner: Material | World) -> Iterator[KeyedValue]:
    if not owner.node_tree and "diffuse_color" in animated_paths(owner):
        yield KeyedValue(owner, owner, "diffuse_color")
    # That group's drivers only copy uniforms.
    for tree in (each for each in trees_of(owner) if each.get(tags.KEY) != also_in_mirror.key):
        block, prefix = (owner, "node_tree.") if tree.is_embedded_data else (tree, "")
        for path in sorted(filter(is_followed, animated_paths(tree))):
            try:
                holder = tree.path_resolve(path.rpartition(".")[0])
            except ValueError:  # Keys outlive the node that they were set on.
                continue
            yield KeyedValue(holder, block, prefix + path)
