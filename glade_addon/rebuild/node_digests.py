"""What a node tree holds, as plain data: exactly, and in an outline that outlasts conversion.

A newer Blender converts a tree as it opens the file. It adds options, and turns some into sockets,
so the exact form can be compared only within one version. The outline names only the options that
differ from a new node's, so one that nobody has touched may come or go.
"""

from functools import cache
from typing import Any

import bpy
from bpy.types import ID, Node, NodeSocket

from ..blender.compat import BLUR_SIZE_NODE, BLUR_SIZE_OPTIONS, CONVERTED_OPTIONS, blur_size
from ..geometry.digests import digest
from . import tags
from .animation_digests import drivers_of
from .digests import plain

# Properties have been turned into sockets of these types.
_OPTION_SOCKETS = ("MENU", "BOOLEAN")
# By the types of a tree and a node.
_USUAL_OPTIONS: dict[tuple[str, str], dict[str, object]] = {}


def nodes_digest(owner: ID) -> str:
    """A digest of a node tree, or of the tree of a material or a world."""
    tree: Any = getattr(owner, "node_tree", owner)
    exact, outline = _forms(tree) if tree else ([], [])
    return f"{bpy.app.version[:2]}/{digest(exact)}/{digest(outline)}/{notes_digest(tree)}"


def notes_digest(tree: Any) -> str:
    """A digest of what explains a tree but alters no picture: labels, colours, frames, sockets."""
    nodes: list[Node] = sorted(tree.nodes if tree else (), key=lambda node: node.name)
    notes = [
        (node.name, node.label, node.use_custom_color and plain(node.color), [*node.keys()])
        for node in nodes
        if node.label or node.use_custom_color or node.type == "FRAME" or node.keys()
    ]
    sockets = [
        (item.name, item.description, plain(getattr(item, "default_value", None)))
        for item in (tree.interface.items_tree if tree else ())
    ]
    return digest(notes, sockets)


def is_same(now: str, before: str) -> bool:
    """Compare two digests of an aspect. Of nodes from another Blender, only the outline counts."""
    mine, theirs = now.split("/"), before.split("/")
    return mine[2:] == theirs[2:] if mine[1:] and mine[0] != theirs[0] else now == before


def _forms(tree: Any) -> tuple[list[object], list[object]]:
    """A tree's exact form and its outline. Neither has frames or positions."""
    sources: dict[NodeSocket, list[tuple[str, int]]] = {}
    numbered: dict[NodeSocket, tuple[str, int]] = {}
    for link in (link for link in tree.links if not link.is_muted):
        if (source := link.from_socket) not in numbered:
            name, outputs = link.from_node.name, link.from_node.outputs
            numbered[source] = name, -1
            numbered |= {s: (name, at) for at, s in enumerate(s for s in outputs if s.enabled)}
        sources.setdefault(link.to_socket, []).append(numbered[source])

    exact: list[object] = [bool(tree.animation_data), len(tree.interface.items_tree)]
    outline = exact.copy()
    # What Glade's own drivers set changes with the frame.
    driven = {curve.data_path for curve in drivers_of(tree)} if tags.DRIVERS in tree else ()
    nodes = sorted((n for n in tree.nodes if n.type != "FRAME"), key=lambda n: n.name)
    _learn_usual_options(tree.bl_idname, {node.bl_idname for node in nodes} - {BLUR_SIZE_NODE})
    for node in nodes:
        sockets = node.outputs if node.type in ("RGB", "VALUE") else node.inputs
        fed = [
            sorted(sources[s]) if s in sources else plain(getattr(s, "default_value", None))
            for s in sockets
            if s.enabled and (s in sources or s.type not in _OPTION_SOCKETS)
            if not (driven and f"{s.path_from_id()}.default_value" in driven)
        ]
        options = _options(node)
        exact.append((node.name, node.bl_idname, node.mute, options, fed))
        if node.bl_idname != BLUR_SIZE_NODE:
            usual = _USUAL_OPTIONS[tree.bl_idname, node.bl_idname]
            chosen = {name: value for name, value in options.items() if value != usual.get(name)}
            if node.type == "BLUR":
                chosen = {name: chosen[name] for name in chosen if name not in BLUR_SIZE_OPTIONS}
                fed = [fed[0], plain(blur_size(node))]
            outline.append((node.name, node.mute, sorted(chosen.items()), fed))
    return exact, outline


def _options(node: Node) -> dict[str, object]:
    """A node's properties, and those of its tick boxes and menus that are sockets."""
    options = {name: _held(getattr(node, name)) for name in _own_properties(type(node))}
    if mapping := getattr(node, "texture_mapping", None):
        options["texture_mapping"] = plain([mapping.translation, mapping.rotation, mapping.scale])
    for socket in node.inputs:
        if socket.type in _OPTION_SOCKETS:
            options[socket.identifier] = getattr(socket, "default_value", None)
    return options


def _learn_usual_options(tree_type: Any, node_types: set[str]) -> None:
    """Note the options of new nodes, which Blender tells only by making one."""
    if not (unknown := [each for each in node_types if (tree_type, each) not in _USUAL_OPTIONS]):
        return
    scratch = bpy.data.node_groups.new("Glade Scratch", tree_type)
    try:
        for node_type in sorted(unknown):
            try:
                options = _options(scratch.nodes.new(node_type))
            except RuntimeError:  # The artist's, from an add-on that is now off.
                options = {}
            key = tree_type, node_type
            _USUAL_OPTIONS[key] = options | CONVERTED_OPTIONS.get(key, {})
    finally:
        bpy.data.node_groups.remove(scratch)


def _held(value: object) -> object:
    """A node's property as plain data. The artist's images are left out, as they may be renamed."""
    return None if isinstance(value, bpy.types.Image) and tags.ID not in value else plain(value)


@cache
def _own_properties(node_type: type[Node]) -> list[str]:
    names = {declared.identifier for declared in node_type.bl_rna.properties}
    return sorted(names - {*bpy.types.Node.bl_rna.properties.keys(), "is_active_output"})
