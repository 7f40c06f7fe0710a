"""What sets a creature in the picture: soft forms, the colours round it, and a shadow under it."""

from ...builder import Colour, Float, Vector, frame
from ...functions import dot, luma, mix, normalize, saturate, smoothstep
from ...group import shader_group
from ..common import Cutout, Surface
from .master import master_surface


@shader_group
def creature_normal(normal: Vector, view: Vector, texel: Colour) -> Vector:
    """Flattens what is thin or fair, and lets scales break the edges of the bands."""
    ragged = (texel.x - 1) * (0, 0, 1.3)
    return normalize(normal + (0, 0, 0.15) + view * saturate(1.3 * texel.z) + ragged)


@shader_group
def creature_surface(
    colour: Colour,
    texel: Colour,
    green: Colour,
    position: Vector,
    view: Vector,
    normal: Vector,
    lit_normal: Vector,
    light: Colour,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    horizon: Colour,
    bands: Float,
    softness: Float,
    wetness: Float,
    snow_cover: Float,
) -> Surface:
    """The master material, in the colours of the air and the meadow round it."""
    lighting = (light, key_direction, key_colour, shade, bands, softness + 0.1)
    weather = wetness, snow_cover
    plain = master_surface(colour, texel, 0, position, view, lit_normal, *lighting, *weather)
    with frame("In shade its own colour gives way to the sky's above, and the meadow's below"):
        sunless = smoothstep(0.5, 0.1, luma(light) / (luma(key_colour) + 0.05))
        around = shade + green * key_colour * saturate(0.2 - normal.z)
        # What glows keeps its colour.
        share = (0.04 + 0.15 * sunless) * saturate(1 - 3 * texel.z)
        veiled = mix(plain.colour, around * (0.08 + luma(plain.albedo)), share)
    with frame("The key light shines through a wing from its far side"):
        membrane = saturate(6 * texel.z) * saturate(2 - 7 * texel.z)
        veiled += plain.albedo * key_colour * (0.24 * membrane * sunless)
    with frame("Its edges melt into the air"):
        edge = saturate(1 - dot(normal, view))
        return Surface(mix(veiled, horizon, 0.14 * edge**3), plain.albedo)


@shader_group
def contact_surface(shade: Colour, tint_alpha: Float, radius: Float) -> Cutout:
    """A soft patch of deep shade, which the object's alpha fades."""
    return Cutout(shade * 0.1, shade * 0.1, 0.7 * tint_alpha * smoothstep(1, 0.35, radius))
