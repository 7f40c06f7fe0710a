"""The artist's own data that a glade points to. Each link is a custom property of the root."""

from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import Object, Scene

from ...node_groups.inputs import PUSHERS
from ..blender.images import check_size, is_missing
from ..blender.typed import property_ui
from ..errors import InputError
from . import tags


@dataclass(frozen=True)
class Link:
    label: str
    tooltip: str
    id_type: str
    object_type: str = ""


LINKS = {
    "level": Link("Grow On", "Grass and flowers grow on this collection's meshes", "COLLECTION"),
    "ground": Link("Ground", "Your own mesh as the ground of the whole glade", "OBJECT", "MESH"),
    "keep_out": Link("Keep Out", "Plants avoid this collection's meshes", "COLLECTION"),
    "camera": Link(
        "Grass Camera", "Gather the grass along this camera's whole path", "OBJECT", "CAMERA"
    ),
    "sun": Link(
        "Sun", "The key light while Glade's sky is off. If empty, the first sun", "OBJECT", "LIGHT"
    ),
    **{
        f"pusher_{number}": Link(
            f"Pusher {number}", "An object that parts the grass as it moves", "OBJECT"
        )
        for number in PUSHERS
    },
    "leaf_image": Link("Leaf Image", "A spray of leaves, cut out by its alpha", "IMAGE"),
    "petal_image": Link("Petal Image", "One petal, foot down, cut out by its alpha", "IMAGE"),
    "card_image": Link("Grass Cards", "A tuft for the Cards style, cut out by its alpha", "IMAGE"),
    "ground_image": Link("Ground Image", "A texture that tiles", "IMAGE"),
}
# On the root: a count that makes the artist's meshes and images be read again.
READINGS = "glade_readings"


def link_property(name: str) -> str:
    return f"own_{name}"


def restore_link_properties(root: Object) -> None:
    """Give the root a property for each link, since the panel can draw only one that exists."""
    for name, link in LINKS.items():
        if link_property(name) not in root:
            root[link_property(name)] = None
            hints = property_ui(root, link_property(name))
            hints.update(id_type=link.id_type, description=link.tooltip)


def linked(scene: Scene, root: Object, name: str) -> Any:
    """What a link points to, or None. An object that has left the scene no longer counts."""
    block = root.get(link_property(name))
    is_gone = isinstance(block, bpy.types.Object) and scene not in block.users_scene
    return None if is_gone else block


def check_links(scene: Scene, root: Object) -> None:
    for name, link in LINKS.items():
        block = linked(scene, root, name)
        if block is None:
            continue
        wanted = (link.object_type or link.id_type).lower()
        is_right = getattr(block, "id_type", "") == link.id_type
        if not is_right or link.object_type not in ("", getattr(block, "type", "")):
            given = getattr(block, "name", block)
            raise InputError(f"{link.label} is {given!r}, which is no {wanted}.")
        if name == "ground" and tags.ID in block:
            raise InputError(f"Ground is {block.name!r}, which is Glade's. Choose your own mesh.")
        if link.id_type == "IMAGE":
            fault = f"{link.label} is the image {block.name!r}, but"
            if is_missing(block):
                raise InputError(
                    f"{fault} its file {block.filepath!r} is missing or cannot be read."
                )
            check_size(block.size, fault)
