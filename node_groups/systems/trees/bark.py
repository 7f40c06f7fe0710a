"""The shading of trunks and limbs."""

from ...builder import Colour, Float, Vector, frame
from ...functions import mix, smoothstep
from ...group import shader_group
from ..common import Surface, noise
from ..look.light import cel_bands, illuminate
from ..weather import snow_share, weathered


@shader_group
def bark_surface(
    wood: Colour,
    moss: Colour,
    leaves: Colour,
    texel: Colour,
    shelter: Float,
    position: Vector,
    origin: Vector,
    lit_normal: Vector,
    light: Colour,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    wetness: Float,
    snow_cover: Float,
) -> Surface:
    """Baked bark, with moss at the foot. `texel` holds occlusion, curvature and stain."""
    with frame("Albedo"):
        grain = mix(0.5, 1.0, texel.x) * (0.72 + 0.56 * texel.y) * (1 - 0.88 * texel.z)
        patches = noise(position * (0.3, 0.3, 0) + position.z * (0.11, 0.17, 0)).y
        damp = patches + 0.45 * lit_normal.z - 0.35 * (position.z - origin.z)
        albedo = mix(wood * grain, moss * (0.5 + 0.5 * grain), smoothstep(0.42, 0.62, damp) * 0.85)
        # Limbs sink into the shade and the hue of their crown, or they would end like stumps.
        albedo = mix(albedo, leaves * (0.6 + 0.35 * grain), 0.9 * shelter**2)
        snow = snow_share(position, 0.7 * smoothstep(0.3, 0.9, lit_normal.z), snow_cover)
        albedo = weathered(albedo, wetness, snow)
    with frame("Light, with some bounced up from the meadow"):
        bounce = (key_colour + shade) * (0.12 - 0.08 * lit_normal.z)
        banded = bounce + cel_bands(light, key_colour, bands, softness)
        lit = illuminate(albedo, shade, banded * (1 - 0.7 * shelter))
    return Surface(lit, albedo)
