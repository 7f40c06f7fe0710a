"""Brings shaders that Glade no longer redraws up to date: edited ones, and the artist's copies.

Their links and their picture stay as they are. They can arrive at any time, as by appending a
species, so this is part of every rebuild.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import bpy

from ....node_groups.shell import PLACED, attribute_name, lamp_light, scene_property
from .. import tags
from ..build import Build
from ..ledger import SHARED, is_edited
from ..own.look import ORIGINAL

_ON_SCENE = {scene_property(name): name for name in PLACED}


def upgrade_shaders(build: Build) -> bool:
    """Return whether any changed."""
    outdated = [
        (tree, node)
        for block in _shaded_blocks(build.scene, build.root)
        if not block.library and (tree := block.node_tree)
        if (nodes := [n for n in tree.nodes if _reads_scene(n) or _is_bare_light(n)])
        if ORIGINAL in block or (tags.ID in block and is_edited(block, "nodes"))
        for node in nodes
    ]
    for tree, node in outdated:
        if _reads_scene(node):
            node.attribute_name = attribute_name(_ON_SCENE[node.attribute_name])
        else:
            with build.ledger.working_for(SHARED):
                _replace(tree, node, build.library.group(lamp_light))
    return bool(outdated)


def read_from_scene(scene: Any, root: Any) -> set[str]:
    """Those of PLACED that a shader looks for on the scene itself, as a linked one may."""
    trees = {block.node_tree for block in _shaded_blocks(scene, root)} - {None}
    waiting, names = list(trees), set()
    while waiting:
        for node in waiting.pop().nodes:
            if _reads_scene(node):
                names.add(_ON_SCENE[node.attribute_name])
            elif node.type == "GROUP" and node.node_tree and node.node_tree not in trees:
                trees.add(node.node_tree)
                waiting.append(node.node_tree)
    return names


def _shaded_blocks(scene: Any, root: Any) -> set[Any]:
    """The materials and the world that the scene may show."""
    glades = (block for block in bpy.data.materials if block.get(tags.ID) == root[tags.ID])
    worn = (slot.material for obj in _shown(scene.objects, set()) for slot in obj.material_slots)
    return {*glades, *worn, scene.world} - {None}


def _shown(objects: Iterable[Any], seen: set[Any]) -> Iterator[Any]:
    for obj in objects:
        yield obj
        if (instanced := obj.instance_collection) and instanced not in seen:
            seen.add(instanced)
            yield from _shown(instanced.all_objects, seen)


def _reads_scene(node: Any) -> bool:
    is_shared = node.type == "ATTRIBUTE" and node.attribute_type == "VIEW_LAYER"
    return is_shared and node.attribute_name in _ON_SCENE


def _is_bare_light(node: Any) -> bool:
    """Whether it gives a group its light, and so would count the world's on top of the shade."""
    if node.type != "SHADERTORGB":
        return False
    return any(link.to_socket.name == "Light" for link in node.outputs[0].links)


def _replace(tree: Any, old: Any, group: Any) -> None:
    new = tree.nodes.new("ShaderNodeGroup")
    new.node_tree, new.parent, new.location, new.label = group, old.parent, old.location, old.label
    for link in old.inputs[0].links:
        tree.links.new(link.from_socket, new.inputs[0])
    for socket in old.outputs:
        for target in [link.to_socket for link in socket.links]:
            tree.links.new(new.outputs[socket.name], target)
    name = old.name
    tree.nodes.remove(old)
    new.name = name
