"""What the systems share: results of surfaces, tiling textures and the looping clock."""

from typing import NamedTuple

from ..builder import Colour, Float, Graph, Node, Number, Vector, node
from ..functions import cross, floor, maximum, normalize
from ..group import shader_group


class Surface(NamedTuple):
    """What a surface group gives.

    `colour` is lit but not yet fogged, and `albedo` is for renderers that light it themselves.
    """

    colour: Colour
    albedo: Colour


class Cutout(NamedTuple):
    """A surface that shows only as far as `alpha` says."""

    colour: Colour
    albedo: Colour
    alpha: Float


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


@shader_group
def facing_eye(place: Vector, eye: Vector, corner: Vector) -> Vector:
    """Where a quad's corner lies from its middle, for a radius of 1."""
    toward = normalize(eye - place)
    right = normalize(cross((0, 0, 1), toward))
    return right * corner.x + cross(toward, right) * corner.y
