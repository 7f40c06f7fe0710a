"""The optional finishes: ink outlines, and brush strokes that break up the bands."""

from ...builder import Colour, Number, Vector
from ...functions import absolute, length, minimum, mix, normalize, vector
from ...group import shader_group
from ..common import Surface, texture

# A line of width 1, as a share of its distance, and at most in metres.
INK_SHARE, WIDEST_INK = 0.0014, 0.06


@shader_group
def ink_vertex(position: Vector, normal: Vector, eye: Vector, ink: Number) -> Vector:
    """Swells a hull that is inside out, so that only its far side shows, round the model."""
    return normal * (-ink * minimum(INK_SHARE * length(position - eye), WIDEST_INK))


@shader_group
def ink_surface(colour: Colour, shade: Colour) -> Surface:
    """A deep tone of the colour that it bounds. Black would be harsh among pastels."""
    deep = (colour * colour * 0.22 + (0.03, 0.012, 0.035)) * (shade + 0.25)
    return Surface(deep, deep)


@shader_group
def brushed(
    lit_normal: Vector, position: Vector, origin: Vector, tile: Number, painterly: Number
) -> Vector:
    """Tips the normal by brush strokes, which lie on top of things or on their sides."""
    local = (position - origin) / tile
    flat = mix(vector(local.x + 0.7 * local.y, local.z, 0), local, absolute(lit_normal.z) > 0.8)
    return normalize(lit_normal + (texture("strokes", flat).vector("Color") - 0.5) * painterly)
