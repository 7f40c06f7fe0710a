"""Finds the shaders that a scene shows, and the shared values that they read from it."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeGuard

import bpy
from bpy.types import Collection, Material, Node, Object, Scene, ShaderNodeAttribute, World

from ....node_groups.shell import PLACED, scene_property
from ...rebuild import tags

ON_SCENE = {scene_property(name): name for name in PLACED}


def read_from_scene(scene: Scene, root: Object) -> set[str]:
    """The names in PLACED that some shader looks for on the scene itself, as a linked one may."""
    trees: set[Any] = {block.node_tree for block in shaded_blocks(scene, root)} - {None}
    waiting, names = list(trees), set()
    while waiting:
        for node in waiting.pop().nodes:
            if reads_scene(node):
                names.add(ON_SCENE[node.attribute_name])
            elif node.type == "GROUP" and node.node_tree and node.node_tree not in trees:
                trees.add(node.node_tree)
                waiting.append(node.node_tree)
    return names


def shaded_blocks(scene: Scene, root: Object) -> set[Material | World]:
    """The materials and the world that the scene may show."""
    glades = (block for block in bpy.data.materials if block.get(tags.ID) == root[tags.ID])
    worn = (slot.material for obj in _shown(scene.objects, set()) for slot in obj.material_slots)
    return set(filter(None, (*glades, *worn, scene.world)))


def _shown(objects: Iterable[Object], seen: set[Collection]) -> Iterator[Object]:
    for obj in objects:
        yield obj
        if (instanced := obj.instance_collection) and instanced not in seen:
            seen.add(instanced)
            yield from _shown(instanced.all_objects, seen)


def reads_scene(node: Node) -> TypeGuard[ShaderNodeAttribute]:
    if not isinstance(node, ShaderNodeAttribute):
        return False
    return node.attribute_type == "VIEW_LAYER" and node.attribute_name in ON_SCENE
