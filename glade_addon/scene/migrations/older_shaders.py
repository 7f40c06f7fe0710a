"""Brings shaders that Glade no longer redraws up to date: edited ones, and the artist's copies.

Their links and their picture stay as they are. They can arrive at any time, as by appending a
species, so this is part of every rebuild.
"""

from typing import Any

from bpy.types import Node, NodeTree

from ....node_groups.shell import attribute_name, lamp_light
from ...authoring.look import ORIGINAL
from ...blender.typed import present
from ...rebuild import tags
from ...rebuild.ledger import SHARED, is_edited
from ...systems.build import Build
from ...systems.look.shaders_in_use import ON_SCENE, reads_scene, shaded_blocks


def upgrade_shaders(build: Build) -> bool:
    """Update the outdated nodes of the glade's shaders, and return whether any changed."""
    outdated = [
        (tree, node)
        for block in shaded_blocks(build.scene, build.root)
        if not block.library and (tree := block.node_tree)
        if (nodes := [n for n in tree.nodes if reads_scene(n) or _is_bare_light(n)])
        if ORIGINAL in block or (tags.ID in block and is_edited(block, "nodes"))
        for node in nodes
    ]
    for tree, node in outdated:
        if reads_scene(node):
            node.attribute_name = attribute_name(ON_SCENE[node.attribute_name])
        else:
            with build.ledger.working_for(SHARED):
                _replace(tree, node, build.library.group(lamp_light))
    return bool(outdated)


def _is_bare_light(node: Node) -> bool:
    """Whether a node is a Shader to RGB that gives a group its light.

    Such a node would count the world's light on top of the shade.
    """
    if node.type != "SHADERTORGB":
        return False
    return any(present(link.to_socket).name == "Light" for link in present(node.outputs[0].links))


def _replace(tree: NodeTree, old: Node, group: NodeTree) -> None:
    new: Any = tree.nodes.new("ShaderNodeGroup")
    new.node_tree, new.parent, new.location, new.label = group, old.parent, old.location, old.label
    for link in present(old.inputs[0].links):
        tree.links.new(link.from_socket, new.inputs[0])
    for socket in old.outputs:
        for target in [link.to_socket for link in present(socket.links)]:
            tree.links.new(new.outputs[socket.name], target)
    name = old.name
    tree.nodes.remove(old)
    new.name = name
