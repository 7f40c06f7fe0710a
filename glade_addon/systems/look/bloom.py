"""Bloom: one group just before the compositor's output, after what the artist has there."""

from typing import Any

import bpy
from bpy.types import CompositorNodeGroup, NodeTree, Scene

from ....node_groups.builder import Graph
from ....node_groups.systems.look.bloom import draw_bloom
from ...blender.compat import (
    compositor,
    compositor_output,
    set_compositor,
    start_compositor,
    stop_compositor,
)
from ...blender.typed import present
from ...rebuild import tags
from ...rebuild.aspects import ASPECTS
from ...rebuild.reads import Stage
from ...rebuild.steps import step
from ..build import Build
from .scene_settings import is_borrowed
from .settings import Look

# On the scene, if its compositor was off until Glade turned it on.
STARTED = "glade_compositor"
# On the scene: the compositor that it shared with another, until Glade gave it a copy.
SHARED = "glade_shared_compositor"
PLUMBING = {"R_LAYERS", "COMPOSITE", "GROUP_OUTPUT"}


@step("bloom", Stage.FINISH)
def build_bloom(build: Build) -> None:
    scene, look = build.scene, build.recipe[Look]
    if not (look.enabled and look.bloom and is_borrowed(build, "bloom")):
        remove_bloom(scene)
        return

    def draw() -> None:
        with Graph(group, build.library):
            draw_bloom(look.bloom, look.bloom_threshold)

    def new() -> NodeTree:
        made: Any = bpy.data.node_groups.new("Glade Bloom", "CompositorNodeTree")
        for direction in ("OUTPUT", "INPUT"):
            made.interface.new_socket("Image", in_out=direction, socket_type="NodeSocketColor")
        return made

    group = build.ledger.block("node_groups", "bloom", new)
    build.ledger.write(group, "nodes", (look.bloom, look.bloom_threshold), draw)
    if not compositor(scene) and start_compositor(scene):
        scene[STARTED] = True
    tree = own_compositor(scene)
    if tree and not bloom_nodes(tree):
        _insert(tree, group)
    for node in bloom_nodes(tree):
        node.node_tree = group


def own_compositor(scene: Scene) -> NodeTree | None:
    """The scene's compositor, which becomes a copy if another scene uses it too."""
    tree = compositor(scene)
    if tree and any(compositor(other) == tree for other in bpy.data.scenes if other != scene):
        scene[SHARED] = tree
        set_compositor(scene, tree.copy())
    return compositor(scene)


def remove_bloom(scene: Scene) -> None:
    tree: Any = own_compositor(scene) if bloom_nodes(compositor(scene)) else compositor(scene)
    for node in bloom_nodes(tree):
        for source in present(node.inputs[0].links):
            for target in present(node.outputs[0].links):
                tree.links.new(source.from_socket, target.to_socket)
        tree.nodes.remove(node)
    shared, was_started = scene.pop(SHARED, None), scene.pop(STARTED, False)
    if tree and was_started and {node.type for node in tree.nodes} <= PLUMBING:
        stop_compositor(scene)
    elif tree and shared and ASPECTS["nodes"](tree) == ASPECTS["nodes"](shared):
        stop_compositor(scene)
        set_compositor(scene, shared)


def bloom_nodes(tree: NodeTree | None) -> list[CompositorNodeGroup]:
    groups = (node for node in tree.nodes if isinstance(node, CompositorNodeGroup)) if tree else ()
    return [node for node in groups if node.node_tree and node.node_tree.get(tags.KEY) == "bloom"]


def _insert(tree: NodeTree, group: NodeTree) -> None:
    end: Any = compositor_output(tree)
    if not end or not end.inputs[0].is_linked:
        return
    node: Any = tree.nodes.new("CompositorNodeGroup")
    node.node_tree, node.select = group, False
    node.location = end.location.x - 60, end.location.y - 180
    tree.links.new(end.inputs[0].links[0].from_socket, node.inputs[0])
    tree.links.new(node.outputs[0], end.inputs[0])
