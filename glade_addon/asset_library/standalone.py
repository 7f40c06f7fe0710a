"""Turns a glade's models into ones that need no glade."""

from typing import Any

import bpy
from bpy.types import Collection, Depsgraph, NodeTree, Object, Scene

from ...node_groups.shell import UNPAIRED, WORLD_LIGHT, scene_property
from ..rebuild import tags
from ..rebuild.ledger import KINDS

# A scene with no glade has no wind, and its world gives no shade tint.
_ZERO = {scene_property(name) for name in (WORLD_LIGHT, "time", "wind_strength", "wind_gusts")}


def apply_modifiers(instancer: Object, depsgraph: Depsgraph) -> None:
    """Have an instancer show plain meshes, which need no envelope beside them."""
    design = instancer.instance_collection
    if not design:
        return
    plain: Collection = bpy.data.collections.new(instancer.name)
    for part in [*design.all_objects]:
        mesh = bpy.data.meshes.new_from_object(
            part.evaluated_get(depsgraph), preserve_all_data_layers=True, depsgraph=depsgraph
        )
        if mesh.polygons:
            copy = part.copy()
            copy.modifiers.clear()
            copy.data, copy.location = mesh, part.location - design.instance_offset
            copy.name = mesh.name = f"{instancer.name} {part[tags.ROLE].title()}"
            plain.objects.link(copy)
    instancer.instance_collection = plain


def fix_shared_values(evaluated: Scene) -> None:
    """Give each shader the scene's present values, in place of its View Layer attributes.

    In another scene those would read as zero, and the materials would be black.
    """
    trees = [*bpy.data.node_groups, *(material.node_tree for material in bpy.data.materials)]
    for tree in filter(None, trees):
        nodes: list[Any] = [node for node in tree.nodes if node.type == "ATTRIBUTE"]
        for node in nodes:
            if node.attribute_type != "VIEW_LAYER":
                continue
            name, alpha = UNPAIRED.get(node.attribute_name, (node.attribute_name, ""))
            if alpha:
                _replace(tree, node, [node.outputs["Alpha"]], _value(evaluated, alpha))
            _replace(tree, node, node.outputs, _value(evaluated, name))
            tree.nodes.remove(node)


def retag() -> None:
    """Mark all data as the library's, so that no glade in another file takes it for its own."""
    for kind in KINDS:
        for block in getattr(bpy.data, kind):
            tags.strip(block)
            block[tags.LIBRARY_DATA] = True


def _value(scene: Scene, name: str) -> Any:
    if name in _ZERO:
        return 0.0
    return scene.path_resolve(name if name.startswith("[") else f'["{name}"]')


def _replace(tree: NodeTree, attribute: Any, outputs: Any, value: Any) -> None:
    if not (targets := [link.to_socket for output in outputs for link in output.links]):
        return
    is_number = isinstance(value, int | float)
    fixed: Any = tree.nodes.new("ShaderNodeValue" if is_number else "ShaderNodeCombineXYZ")
    sockets, values = (fixed.outputs, [value]) if is_number else (fixed.inputs, value)
    for socket, each in zip(sockets, values, strict=True):
        socket.default_value = each
    fixed.label, fixed.parent, fixed.hide = attribute.label, attribute.parent, True
    fixed.location = attribute.location
    for target in targets:
        tree.links.new(fixed.outputs[0], target)
