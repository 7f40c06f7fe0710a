"""Lays a tree out so that it reads from left to right, with each frame as one block."""

from collections import defaultdict
from graphlib import TopologicalSorter

import bpy

COLUMN = 240
ROW = 22
GAP = 40


def arrange(tree: bpy.types.NodeTree) -> None:
    feeds: dict[bpy.types.Node, set[bpy.types.Node]] = defaultdict(set)
    for link in tree.links:
        if link.from_node and link.to_node:
            feeds[link.from_node].add(link.to_node)

    left, places = 0, {}
    for block in _blocks(tree):
        columns = _columns(block, feeds)
        for index, column in enumerate(columns):
            top = 0
            for node in column:
                places[node] = (left + index * COLUMN, top)
                top -= 0 if node is column[-1] else _height(node) + GAP
        left += len(columns) * COLUMN + 2 * GAP
    # All at once, since each assignment would have Blender update the whole tree.
    tree.nodes.foreach_set("location", [v for node in tree.nodes for v in places.get(node, (0, 0))])
    tree.nodes.foreach_set("select", [False] * len(tree.nodes))


def _blocks(tree: bpy.types.NodeTree) -> list[list[bpy.types.Node]]:
    """Runs of nodes that share a frame. A node is made after its sources, so runs are in order."""
    blocks: list[list[bpy.types.Node]] = []
    for node in tree.nodes:
        if node.bl_idname == "NodeFrame":
            continue
        if not blocks or blocks[-1][0].parent != node.parent:
            blocks.append([])
        blocks[-1].append(node)
    return blocks


def _columns(
    block: list[bpy.types.Node], feeds: dict[bpy.types.Node, set[bpy.types.Node]]
) -> list[list[bpy.types.Node]]:
    """A block's nodes in columns, each node just left of the first one that reads it."""
    readers = {node: feeds[node].intersection(block) for node in block}
    depth: dict[bpy.types.Node, int] = {}
    for node in TopologicalSorter(readers).static_order():
        depth[node] = max((depth[reader] + 1 for reader in readers[node]), default=0)
    levels = range(max(depth.values()), -1, -1)
    return [[node for node in block if depth[node] == level] for level in levels]


def _height(node: bpy.types.Node) -> int:
    """A node's estimated height. Blender measures one only when it draws it."""
    sockets = [socket for socket in (*node.inputs, *node.outputs) if socket.enabled]
    unfolded = [s for s in sockets if s.type == "VECTOR" and not (s.is_linked or s.is_output)]
    return ROW * (3 + len(sockets) + 3 * len(unfolded))
