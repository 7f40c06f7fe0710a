"""The shading of trunks and limbs."""

from ...builder import Colour, Float, Vector, frame
from ...functions import dot, luma, maximum, mix, saturate, sin, smoothstep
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
    twig: Float,
    position: Vector,
    origin: Vector,
    lit_normal: Vector,
    view: Vector,
    light: Colour,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    wetness: Float,
    snow_cover: Float,
) -> Surface:
    """Baked bark, with moss at the foot. `texel` holds occlusion, curvature and stain."""
    with frame("Albedo. Each tree, and each stretch of it, is a little greyer or warmer"):
        layers = noise(position * (0.2, 0.2, 0) + position.z * (0.05, 0.08, 0))
        grain = mix(0.4, 1.0, texel.x) * (0.66 + 0.68 * texel.y) * (1 - 0.88 * texel.z)
        greyed = 0.3 + 0.22 * sin(dot(origin, (1.1, 1.7, 0))) + 1.2 * (layers.x - 0.5)
        weathering = mix(wood, luma(wood) * (1.1, 1.12, 1.05), saturate(greyed))
        # Twigs are dark, even on a birch.
        dark = weathering * mix(1, 0.16 / maximum(luma(wood), 0.16), 0.9 * twig)
        # Deep in a crown, limbs take some of its hue, or they would show as dark scraps.
        albedo = mix(
            dark * grain,
            leaves * (0.5 + 0.3 * grain + 0.6 * twig),
            (0.3 + 0.35 * twig) * shelter**2,
        )
    with frame("Moss lies on the roots, and climbs the side away from the sun, along the furrows"):
        damp = 0.6 * lit_normal.z + 0.25 * lit_normal.y - 0.36 * (position.z - origin.z)
        growth = damp + 0.7 * layers.x + 0.9 * layers.y - 0.55 * texel.y + 0.1
        green = moss * mix((0.42, 0.36, 0.45), (0.95, 0.66, 0.5), smoothstep(0.55, 1.3, growth))
        mossy = 0.3 * smoothstep(0, 0.6, growth) + 0.62 * smoothstep(0.52, 0.68, growth)
        albedo = mix(albedo, green * (0.6 + 0.4 * grain), mossy)
        snow = snow_share(position, 0.7 * smoothstep(0.3, 0.9, lit_normal.z), snow_cover)
        albedo = weathered(albedo, wetness, snow)
    with frame("Shade has forms: the sky from above, the meadow from below, and a paler rim"):
        sunward = smoothstep(-0.9, 0.3, dot(lit_normal, key_direction))
        rim = smoothstep(0.6, 0.3, dot(lit_normal, view))
        sky = shade * (0.25 * lit_normal.z + 0.4 * rim + 0.2 * sunward - 0.15)
        bounce = key_colour * (0.05 - 0.08 * lit_normal.z + 0.22 * sunward)
        # In a crown, that light has come through the leaves.
        bounce *= mix((1, 1, 1), leaves + 0.6, shelter)
        banded = cel_bands(light, key_colour, bands, softness) * (1 - 0.35 * shelter)
        lit = illuminate(albedo, shade, banded + sky + bounce)
    return Surface(lit, albedo)
