"""Rock, which is shaded alike on a pebble, a cliff and a mountainside."""

from typing import NamedTuple

from ..builder import Colour, Float, Number, Vector, frame
from ..functions import (
    absolute,
    dot,
    floor,
    luma,
    maximum,
    minimum,
    mix,
    normalize,
    saturate,
    sin,
    smoothstep,
    vector,
)
from ..group import shader_group
from .common import Surface, texture
from .look.light import DIMMEST_KEY, cel_bands, darkness, highlight, illuminate
from .look.master import BRIGHTEST
from .moss import MOSS_TILE, mossy
from .weather import snow_share, weathered

# Metres across the texture of rock on a stone.
STONE_TILE = 4.5
# Strata lie at right angles to this.
BEDDING = (0.17, 0.08, 1.0)


class Canvas(NamedTuple):
    """The directions in which a texture's X and Y run over a surface."""

    across: Vector
    upward: Vector


@shader_group
def rock_canvas(position: Vector, normal: Vector) -> Canvas:
    """The nearest of three planes to a surface. Where they change, rock looks merely cracked."""
    wander = sin(dot(position, (0.7, 0.9, 2.3))) + sin(dot(position, (0.1, 0.13, 0.31)))
    is_level = absolute(normal.z) + 0.015 * wander > 0.88
    faces_east = (absolute(normal.x) + 0.06 * wander > absolute(normal.y)) * (1 - is_level)
    return Canvas(mix((1, 0, 0), (0, 1, 0), faces_east), mix(BEDDING, (0, 1, 0), is_level))


class Facets(NamedTuple):
    """`lean` is added to the normal. The others are about 0, and a ledge is least bare."""

    lean: Vector
    tone: Float
    bareness: Float


@shader_group
def terraced(value: Float, steps: Number) -> Float:
    """A value in so many flat `steps` to a unit. A magnified texture then keeps crisp edges."""
    level = value * steps
    return (floor(level) + smoothstep(0.4, 0.6, level - floor(level))) / steps


@shader_group
def rock_facets(position: Vector, across: Vector, upward: Vector, tile: Number) -> Facets:
    """Strata, facets and cracks, which repeat every `tile` metres."""
    read = texture("rock", vector(dot(position, across), dot(position, upward), 0) / tile)
    texel = read.vector("Color") - 0.5
    lean = across * terraced(texel.x, 7) + upward * terraced(texel.y, 7)
    return Facets(lean, terraced(texel.z, 15), read.number("Alpha") - 0.5)


@shader_group
def rock_colour(rock: Colour, tone: Float) -> Colour:
    """Pale planes are warm, and dark ones and cracks are cool."""
    crack = smoothstep(-0.1, -0.16, tone)
    return rock * ((1.7, 1.45, 0.9) * tone + 1) * mix((1, 1, 1), (0.74, 0.78, 0.94), crack)


@shader_group
def bedrock(
    rock: Colour, tone: Float, position: Vector, distance: Float, noise: Float, dabs: Colour
) -> Colour:
    """The land's own rock, in warm and cool beds. `dabs` is a texel of the texture "moss"."""
    beds = sin(dot(position, BEDDING) * 0.23 + 7 * noise) + 0.6 * sin(position.z * 0.071)
    tinted = rock * mix((1.16, 1.12, 1.08), (1.4, 1.22, 1.0), smoothstep(-0.3, 0.1, beds))
    with frame("Near the eye, tones meet in crisp dabs and not in a blur"):
        near = smoothstep(13, 4, distance)
        dabbed = floor(tone * 16 + 1.1 * dabs.x + 0.5 * dabs.z - 0.3) / 16
        lichen = mix((1, 1, 1), (1.2, 1.3, 1.05), near * smoothstep(0.77, 0.785, dabs.x))
    return rock_colour(tinted, mix(tone, dabbed, near)) * lichen


@shader_group
def rock_ambience(
    normal: Vector, key_direction: Vector, key_colour: Colour, shade: Colour
) -> Colour:
    """Light to add to the shade's: the sky from above, and the ground's warm bounce from below.

    Without it, rock that faces away from the sun would be one flat tone.
    """
    sky = shade * (0.6 * smoothstep(-0.1, 0.9, normal.z) - 0.22)
    away = dot(normal, key_direction * (-1, -1, 0)) * 0.07 + 0.06 - 0.05 * normal.z
    return (
        sky + key_colour * (away * (0.4 + 0.8 * key_direction.z)) + luma(shade) * (0.14, 0.24, 0.62)
    )


@shader_group
def violet_shade(albedo: Colour, light: Colour, key_colour: Colour, shade: Colour) -> Colour:
    """Colour to add to warm rock in shade, which blue light alone turns grey. Moss gets none."""
    warmth = saturate(minimum(albedo.x - 1.25 * albedo.z, 3 * (albedo.x - albedo.y)))
    is_shaded = smoothstep(0.4, 0.05, luma(light) / maximum(luma(key_colour), DIMMEST_KEY))
    return (warmth * is_shaded * luma(shade)) * (0.05, 0.22, 1.8)


class Hewn(NamedTuple):
    lit_normal: Vector
    rock_tone: Float


@shader_group
def stone_relief(rock: Float, position: Vector, normal: Vector) -> Hewn:
    """Facets and cracks across a stone's own faces, with dabs of weathering and lichen."""
    canvas = rock_canvas(position, normal)
    facets = rock_facets(position, *canvas, STONE_TILE)
    flat = vector(dot(position, canvas.across), 1.6 * dot(position, canvas.upward), 0)
    dabs = texture("moss", flat / MOSS_TILE).vector("Color").x
    weathering = 0.13 * (terraced(dabs, 6) - 0.45) + 0.2 * smoothstep(0.76, 0.775, dabs)
    return Hewn(normalize(normal + facets.lean * (0.9 * rock)), rock * (facets.tone + weathering))


@shader_group
def stone_surface(
    colour: Colour,
    green: Colour,
    texel: Colour,
    moss: Float,
    rock: Float,
    rock_tone: Float,
    position: Vector,
    view: Vector,
    normal: Vector,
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
    """Rock or dead wood, with moss. `texel` holds shading, gloss and glow."""
    with frame("Albedo"):
        dry = mossy(rock_colour(colour * texel.x, rock_tone), green, moss, position, normal)
        snow = snow_share(position, smoothstep(0.1, 0.8, lit_normal.z), snow_cover)
        albedo = weathered(dry, 0.6 * wetness, snow)
    with frame("Light"):
        limited = light * (BRIGHTEST / maximum(luma(light), BRIGHTEST))
        banded = cel_bands(limited, key_colour, bands, softness)
        ambience = rock_ambience(lit_normal, key_direction, key_colour, shade)
        # After dark, a stone would sink into the wood behind it.
        ambience += darkness(shade) * (0.06 + 0.04 * lit_normal.z) * (1.1, 1.0, 1.1)
        lit = illuminate(albedo, shade, banded + ambience)
        lit += violet_shade(albedo, light, key_colour, shade) * rock
    with frame("A glint when wet, and a glow that shows after dark"):
        glint = banded * (highlight(lit_normal, view, key_direction, 40) * (0.25 * wetness))
        glow = albedo * (texel.z * (0.6 + 2.4 * texel.z) * mix(0.15, 1.0, darkness(shade)))
    return Surface(lit + glint + glow, albedo)
