"""Tiling textures and the looping clock."""

from ..builder import Float, Graph, Node, Number, Vector, node
from ..functions import floor, maximum
from ..group import shader_group


def texture(key: str, coordinates: Vector) -> Node:
    image = Graph.current().library.image(key)
    return node("ShaderNodeTexImage", {"Vector": coordinates}, image=image)


def noise(coordinates: Vector) -> Vector:
    """Broad (x), fine (y) and billowy (z) noise about 0.5, which tiles every unit."""
    return texture("noise", coordinates).vector("Color")


@shader_group
def cycles(time: Float, loop: Float, frequency: Number) -> Float:
    """Cycles done by now, at the nearest frequency that fits the loop a whole number of times."""
    return maximum(floor(frequency * loop + 0.5), 1) * time / loop
