"""Puts the month into the material of one of the artist's species."""

from typing import Any

from bpy.types import NodeTree

from .builder import Colour, Float, node
from .functions import mix
from .group import shader_group
from .shell import Shell, to_glade_space
from .systems.seasons.calendar import month_of
from .systems.seasons.meadow import guest_colour


@shader_group
def species_in_season(colour: Colour, dries: Float) -> Colour:
    """Frosts a plant of the artist's. If it `dries`, its greens turn as the grass does."""
    shell = Shell({})
    world = node("ShaderNodeNewGeometry").vector("Position")
    position = shell.call(to_glade_space, world - shell["root_origin"])
    return mix(
        colour, guest_colour(colour, dries, month_of(shell["year"]), position), shell["year"].z
    )


def insert(tree: Any, target: Any, group: NodeTree, dries: bool) -> None:
    """Put the group on the link that feeds `target`."""
    source, added = target.links[0].from_socket, tree.nodes.new("ShaderNodeGroup")
    added.node_tree, added.parent = group, target.node.parent
    added.location = target.node.location.x - 220, target.node.location.y + 160
    added.inputs["Dries"].default_value = dries
    tree.links.new(source, added.inputs["Colour"])
    tree.links.new(added.outputs[0], target)
