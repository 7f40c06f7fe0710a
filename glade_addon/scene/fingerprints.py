"""Digests of the aspects of Blender data that an artist can edit.

A digest ignores what is not an edit: names, selection, node positions, and driven values.
"""

import hashlib
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import bpy
import numpy as np

from ..compat import modifier_input
from . import tags
from .meshes import read_attribute
from .modifiers import input_identifiers


def digest(*parts: object) -> str:
    hasher = hashlib.sha1(usedforsecurity=False)
    for part in parts:
        is_array = isinstance(part, np.ndarray)
        hasher.update(part.tobytes() if is_array else repr(part).encode())
    return hasher.hexdigest()[:16]


def plain(value: Any) -> object:
    """A value of Blender's as plain data. Glade's own data is known by key."""
    match value:
        case bpy.types.ID():
            return value.get(tags.KEY, value.name)
        case float():
            return float(f"{value:.5g}")
        case str() | int() | None:
            return value
        case bpy.types.bpy_struct():
            return None
        case set():
            return sorted(value)
        case _:
            return [plain(item) for item in value]


def _drivers_of(block: Any) -> Iterable[Any]:
    return block.animation_data.drivers if block.animation_data else ()


def _values(block: Any, names: Iterable[str]) -> list[object]:
    driven = {curve.data_path for curve in _drivers_of(block)}
    keyed = bool(block.animation_data and block.animation_data.action)
    return [keyed, *(plain(getattr(block, name)) for name in names if name not in driven)]


def _place(obj: Any) -> str:
    names = ("parent", "location", "rotation_mode", "rotation_euler", "scale", "delta_location")
    return digest(_values(obj, names), len(obj.constraints))


def _contents(obj: Any) -> str:
    names = ("data", "instance_collection", "visible_shadow", "hide_render", "hide_viewport")
    linked = [plain(slot.material) for slot in obj.material_slots if slot.link == "OBJECT"]
    return digest([plain(getattr(obj, name)) for name in names], linked)


def _modifiers(obj: Any) -> str:
    def described(modifier: Any) -> list[object]:
        group = getattr(modifier, "node_group", None)
        sockets = input_identifiers(group).values() if group else ()
        inputs = [modifier_input(modifier, identifier) for identifier in sockets]
        shown = modifier.show_viewport, modifier.show_render
        return [modifier.type, group, getattr(modifier, "object", None), *shown, *inputs]

    return digest(plain([described(modifier) for modifier in obj.modifiers]))


def _drivers(block: Any) -> str:
    def described(curve: Any) -> list[object]:
        points = np.empty(2 * len(curve.keyframe_points), np.float32)
        curve.keyframe_points.foreach_get("co", points)
        return [curve.data_path, curve.array_index, curve.driver.expression, digest(points)]

    return digest([described(curve) for curve in _drivers_of(block)])


def _shape(mesh: Any) -> str:
    names = sorted(a.name for a in mesh.attributes if a.name[0] != "." or a.name == ".corner_vert")
    arrays = [read_attribute(mesh.attributes[name]) for name in names]
    shape_keys = mesh.shape_keys is not None
    return digest(names, len(mesh.edges), len(mesh.polygons), shape_keys, *arrays)


@cache
def _own_properties(node_type: Any) -> list[str]:
    inherited = bpy.types.Node.bl_rna.properties
    return [p.identifier for p in node_type.bl_rna.properties if p.identifier not in inherited]


def _nodes(owner: Any) -> str:
    tree = getattr(owner, "node_tree", owner)
    nodes = [node for node in tree.nodes if node.type != "FRAME"] if tree else []
    parts: list[object] = [bool(tree and tree.animation_data)]
    for node in sorted(nodes, key=lambda node: node.name):
        names = [name for name in _own_properties(type(node)) if name != "is_active_output"]
        sockets = node.inputs or node.outputs
        constants = [getattr(s, "default_value", None) for s in sockets if s.enabled]
        parts.append(
            plain([node.bl_idname, node.mute, *(getattr(node, n) for n in names), *constants])
        )
    links = [
        (link.from_node.name, link.from_socket.name, link.to_node.name, link.to_socket.identifier)
        for link in (tree.links if tree else ())
        if not link.is_muted
    ]
    return digest(parts, sorted(links))


def _material_settings(material: Any) -> str:
    names = ("displacement_method", "surface_render_method", "use_backface_culling")
    return digest(_values(material, names))


def _pixels(image: Any) -> str:
    packed = image.packed_file.data if image.packed_file else b""
    return digest(image.is_dirty, np.frombuffer(packed, np.uint8))


ASPECTS: dict[str, Callable[[Any], str]] = {
    "place": _place,
    "contents": _contents,
    "modifiers": _modifiers,
    "drivers": _drivers,
    "shape": _shape,
    "materials": lambda mesh: digest(plain(mesh.materials)),
    "nodes": _nodes,
    "material settings": _material_settings,
    "pixels": _pixels,
    "lens": lambda camera: digest(_values(camera, ("type", "lens", "clip_start", "clip_end"))),
    "lamp": lambda light: digest(_values(light, ("type", "energy", "color"))),
}
