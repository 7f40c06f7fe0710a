"""The master material of creatures and props."""

from ...builder import Colour, Float, Number, Vector, frame
from ...functions import dot, luma, maximum, mix, normalize, saturate, smoothstep
from ...group import shader_group
from ..common import Surface
from ..weather import snow_share, weathered
from .light import cel_bands, darkness, highlight, illuminate

# A creature may be right beside a lamp. More light than this would burn its colours out.
BRIGHTEST = 0.72


@shader_group
def master_surface(
    colour: Colour,
    texel: Colour,
    openness: Number,
    position: Vector,
    view: Vector,
    lit_normal: Vector,
    light: Colour,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    wetness: Float,
    snow_cover: Float,
) -> Surface:
    """Flat tones in cel light. `texel` holds shading, gloss and glow."""
    snow = snow_share(position, openness * smoothstep(0.1, 0.8, lit_normal.z), snow_cover)
    albedo = weathered(colour * texel.x, 0.6 * wetness, snow)
    with frame("Light"):
        limited = light * (BRIGHTEST / maximum(luma(light), BRIGHTEST))
        banded = cel_bands(limited, key_colour, bands, softness)
        bounce = key_colour * ((0.14 - 0.1 * lit_normal.z) * (0.4 + 0.8 * key_direction.z))
        rim = smoothstep(0.32, 0.22, dot(lit_normal, view)) * saturate(lit_normal.z + 0.4)
        # A fill light of its own keeps a creature apart from the forest after dark.
        fill = (
            (0.1 + 0.08 * lit_normal.z) * (1 - 0.7 * openness) * mix(0.4, 1.0, darkness(shade))
        ) * (1.5, 1.0, 0.8)
        # Warm bounce and blue shade alone would add up to grey.
        tinted = shade * (0.92 + 0.22 * lit_normal.z) + luma(shade) * (0.2, 0, 0.42)
    with frame("A second tone of shade, or a form that is lit from behind would look flat"):
        skyward = smoothstep(0.2, 0.34, dot(lit_normal, normalize(view * 0.55 + (0, 0, 1))))
        thin = saturate(6 * texel.z)
        tone = mix((0.56, 0.56, 0.8), (1.06, 1.04, 1), maximum(skyward, thin))
        added = (tinted + bounce + fill) * tone - tinted + (shade + key_colour * 0.5) * rim
        lit = illuminate(albedo, tinted, banded + added)
    with frame("Against the light, edges are bright and thin parts shine"):
        against = smoothstep(0.3, 0.9, -dot(view, key_direction))
        edge = against * smoothstep(0.72, 0.6, dot(lit_normal, view))
        halo = key_colour * (albedo * 0.6 + 0.28) * (edge * saturate(20 * luma(light)))
        halo += (
            key_colour * albedo * (0.3 * against * thin * smoothstep(0.2, 0.5, luma(key_colour)))
        )
    with frame("Glint, and a glow that shows after dark"):
        glint = banded * (
            highlight(lit_normal, view, key_direction, 40) * maximum(texel.y, 0.6 * wetness)
        )
        glow = albedo * (texel.z * (0.6 + 2.4 * texel.z) * mix(0.15, 1.0, darkness(shade)))
    return Surface(lit + halo + glint + glow, albedo)
