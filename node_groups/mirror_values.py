"""Shared values that a plane probe's depth pass can read. It reads View Layer attributes as zero.

A material that cuts or shrinks its shape by the month needs them, or a pond would mirror July.
"""

from typing import Any, NamedTuple

from .builder import Vector, node
from .functions import dot, mix
from .group import shader_group


class Mirrored(NamedTuple):
    year: Vector
    root_origin: Vector
    root_x: Vector
    root_y: Vector
    root_z: Vector


@shader_group
def also_in_mirror(
    year: Vector, root_origin: Vector, root_x: Vector, root_y: Vector, root_z: Vector
) -> Mirrored:
    """Passes these values on. Where they read as zero, it gives its own driven copies."""
    is_read, given = dot(root_x, root_x) > 0, (year, root_origin, root_x, root_y, root_z)
    copies = (node("ShaderNodeCombineXYZ", name=name).vector() for name in Mirrored._fields)
    return Mirrored(*(mix(copy, own, is_read) for copy, own in zip(copies, given, strict=True)))


def copy_paths(tree: Any, name: str) -> list[str]:
    """The paths to the three components of a value's copy in the group's tree."""
    copy = tree.nodes.get(name)
    return [each.path_from_id("default_value") for each in copy.inputs] if copy else []
