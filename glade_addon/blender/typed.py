"""Gives types to what bpy's stubs type too loosely or wrongly. Nothing here checks a value."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from bpy.types import (
    ID,
    AnimData,
    Context,
    Depsgraph,
    Image,
    Light,
    Mesh,
    NodeSocket,
    Object,
    Scene,
    ViewLayer,
    bpy_struct,
)

from ..geometry.maths import Array

_Value = TypeVar("_Value")


def present(value: _Value | None) -> _Value:
    """A value that the stubs call optional, but that the caller knows to be there.

    They say so of nearly every pointer, such as `context.scene` and `link.from_node`.
    """
    return cast(_Value, value)


def mesh_data(obj: Object) -> Mesh:
    """The data of an object that is known to be a mesh."""
    return cast(Mesh, obj.data)


def depsgraph_of(scene: Scene) -> Depsgraph:
    """The dependency graph of a scene's first view layer, which must have been updated."""
    return present(scene.view_layers[0].depsgraph)


def property_ui(owner: bpy_struct, name: str) -> Any:
    """The limits, default and description of a custom property, which the stubs leave untyped."""
    return owner.id_properties_ui(name)


def image_size(image: Image) -> tuple[int, int]:
    """An image's width and height, which the stubs give as an array that cannot be read."""
    width, height = cast(Sequence[int], image.size)
    return width, height


def set_pixels(image: Image, pixels: Array) -> None:
    """Fill an image from an array of 32-bit floats, which the stubs do not let it take."""
    image.pixels.foreach_set(cast(Sequence[float], pixels.ravel()))


def animation_of(block: ID) -> AnimData | None:
    """The animation of any block. Not every type of block can have one."""
    return getattr(block, "animation_data", None)


def floats(array: object) -> Sequence[float]:
    """One of Blender's arrays, such as a colour, which the stubs do not let one index."""
    return cast(Sequence[float], array)


def light_data(obj: Object) -> Light:
    """The data of an object that is known to be a lamp."""
    return cast(Light, obj.data)


def node_at(socket: NodeSocket) -> Any:
    """A socket's node, untyped, for code that tells nodes apart by their `type`."""
    return socket.node


def scene_of(context: Context) -> Scene:
    """The scene of a context in which an operator runs or a panel draws, which always has one."""
    return present(context.scene)


def view_layer_of(context: Context) -> ViewLayer:
    """The view layer of a context in which an operator runs or a panel draws."""
    return present(context.view_layer)
