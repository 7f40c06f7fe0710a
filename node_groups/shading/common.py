"""The noise texture and the looping clock."""

from ..builder import Float, Graph, Number, Vector, node
from ..functions import floor, maximum
from ..group import shader_group


def noise(coordinates: Vector) -> Vector:
    """Broad (x), fine (y) and billowy (z) noise about 0.5, which tiles every unit."""
    image = Graph.current().library.image("noise")
    return node("ShaderNodeTexImage", {"Vector": coordinates}, image=image).vector("Color")


@shader_group
def cycles(time: Float, loop: Float, frequency: Number) -> Float:
    """Cycles done by now, at the nearest frequency that fits the loop a whole number of times."""
    return maximum(floor(frequency * loop + 0.5), 1) * time / loop
