"""Blades of grass, shaded as the ground is, so that both read as one soft surface."""

from ...builder import Colour, Float, Vector, frame, vector_math
from ...functions import dot, luma, maximum, mix, saturate, sin, smoothstep
from ...group import shader_group
from ..common import Cutout
from ..look.light import cel_bands, cloud_shadow, highlight, illuminate, light_through, under_clouds
from ..terrain import foreground_tone, root_tone
from ..weather import snow_share, weathered
from ..wind import wind_gust


@shader_group
def grass_surface(
    colour: Colour,
    tips: Colour,
    rise: Float,
    openness: Float,
    texel_alpha: Float,
    position: Vector,
    view: Vector,
    distance: Float,
    lit_normal: Vector,
    light: Colour,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    clouds: Float,
    bands: Float,
    softness: Float,
    foreground: Float,
    grass_lit: Float,
    wetness: Float,
    snow_cover: Float,
) -> Cutout:
    """The ground's colour at the root, and a pale tip that brightens as a gust passes."""
    with frame("Albedo"):
        gust = wind_gust(position, time, loop, wind_heading) * wind_gusts * saturate(wind_strength)
        tip = rise * rise
        body = colour * mix(root_tone(distance), 1.04, smoothstep(0, 0.8, rise))
        # Close up, each blade has its own tone, and is cool at the root and warm at the tip.
        own = sin(colour.y * 110) * smoothstep(9, 1, distance)
        warmth = (rise - 0.5) * smoothstep(24, 6, distance) + 0.4 * own
        body *= warmth * (0.75, 0.42, -0.3) + mix(0.75, 1.0, smoothstep(0.1, 1.5, distance))
        dry = mix(body, tips, tip * (0.07 + 0.5 * luma(colour) + 0.22 * gust))
        dry *= foreground_tone(distance, 0, foreground)
        snow = snow_share(position, openness * (1 - 0.6 * rise), snow_cover)
        albedo = weathered(dry, wetness * (1 - 0.6 * tip), snow)
    with frame("Light"):
        sunlit = key_colour * maximum(dot(lit_normal, key_direction), 0)
        banded = cel_bands(mix(sunlit, light, grass_lit), key_colour, bands, softness)
        clouded = under_clouds(banded, sunlit, cloud_shadow(position, time, loop, clouds, snow))
    with frame("Sheen on the tips"):
        gleam = highlight(lit_normal, view, key_direction, 12) * (0.2 + 0.6 * wetness)
        sheen = 1 + tip * (gleam + 0.6 * light_through(lit_normal, view, key_direction))
    with frame("Near tips catch light from above, or grass in shade would be one flat patch"):
        caught = key_colour * (0.2 * tip * (1 + 0.6 * own) * smoothstep(14, 4, distance))
        direct = vector_math("MAXIMUM", clouded * sheen, caught).vector()
    lit = illuminate(albedo, shade, direct)
    return Cutout(lit, albedo, texel_alpha > 0.5)
