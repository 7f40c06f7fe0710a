"""Leaf cards, shaded as one soft volume."""

from ...builder import Colour, Float, Number, Vector, frame, vector_math
from ...functions import (
    absolute,
    dot,
    length,
    luma,
    maximum,
    minimum,
    mix,
    normalize,
    saturate,
    sin,
    smoothstep,
)
from ...group import shader_group
from ..common import Cutout, Surface
from ..look.light import DIMMEST_KEY, cel_bands, darkness, highlight, illuminate, light_through
from ..weather import snow_share, weathered


def from_beneath(view: Vector) -> Float:
    """How steeply the eye looks up, from 0 to 1."""
    return smoothstep(-0.2, -0.75, view.z)


@shader_group
def leaf_normal(envelope_normal: Vector, crown_normal: Vector, view: Vector) -> Vector:
    """A leaf's normal: part its lobe's and part the whole crown's, tipped upward."""
    with frame("The far side shows through gaps. Unless lit as the near side, it is speckle"):
        # From beneath it stays as it is, since there it is the sunlit leaves that shine through.
        turned = 2 * (1 - from_beneath(view))
        lobe, crown = (
            each - view * (turned * minimum(dot(each, view), 0))
            for each in (envelope_normal, crown_normal)
        )
    return normalize(lobe * 0.6 + crown * 0.4 + (0, 0, 0.25))


@shader_group
def bough_normal(
    envelope_normal: Vector, crown_normal: Vector, view: Vector, position: Vector, origin: Vector
) -> Vector:
    """As `leaf_normal`. From under a fir, the thin ends of boughs shade as their tops do."""
    out = length((position - origin) * (1, 1, 0))
    thin = smoothstep(0.7, 2.5, out) * smoothstep(-0.5, -0.8, view.z)
    return normalize(mix(leaf_normal(envelope_normal, crown_normal, view), (0, 0, 1), 0.9 * thin))


@shader_group
def far_coverage(alpha: Number, distance: Float) -> Float:
    """A card that is only a few pixels wide has its mean alpha, and would be cut away whole."""
    return saturate(alpha * mix(1.0, 2.2, smoothstep(90, 200, distance)))


@shader_group
def leaf_surface(
    low: Colour,
    high: Colour,
    texel: Colour,
    texel_alpha: Float,
    crown_rise: Float,
    crown_normal: Vector,
    card_normal: Vector,
    mirrored: Float,
    position: Vector,
    origin: Vector,
    view: Vector,
    lit_normal: Vector,
    light: Colour,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    translucency: Float,
    wetness: Float,
    snow_cover: Float,
) -> Cutout:
    """Leaves in cel light: dark and cool below, light and warm on top."""
    with frame("High in a crown, shadows are pale: one lobe's would speckle the next"):
        facing = dot(lit_normal, key_direction)
        # Less so in a bush, which would else look sunlit in the depth of a wood.
        paleness = mix(0.3, 0.7, smoothstep(2, 5, absolute(position.z - origin.z)))
        unshadowed = key_colour * (
            maximum(facing, 0) * smoothstep(-0.1, 0.8, crown_rise) * paleness
        )
        softened = vector_math("MAXIMUM", light, unshadowed).vector()
    with frame("Half-Lambert: light wraps round the crown"):
        wrapped = key_colour * (0.5 * (facing * 0.5 + 0.5 - maximum(facing, 0)))
        banded = cel_bands(softened + wrapped, key_colour, bands, softness)
    with frame("Light through the leaves, at the rim"):
        whole = normalize(lit_normal + crown_normal * 2)
        rim = mix(0.2, 1.4, smoothstep(0.75, 0.2, dot(view, whole)))
        upward = from_beneath(view)
        through = light_through(whole, view, key_direction) * translucency * rim
        through *= 1 - 0.6 * upward
        beneath = upward * translucency
    with frame("Albedo. In shade it is a little deeper, or pale tops would show as grey shards"):
        shone = saturate(2 * luma(banded) / maximum(luma(key_colour), DIMMEST_KEY) + through - 0.2)
        leaf = luma(texel) - 0.94
        modelled = (0.44 - 0.4 * beneath) * lit_normal.z + leaf * (0.8 + 3 * beneath)
        # From beneath, low leaves are dark shapes against the glow of those above them.
        aglow = smoothstep(0.05, 0.6, crown_rise + 0.3 * lit_normal.z + 1.5 * leaf)
        # The sun reaches even the lowest in patches, or a deep crown would be a dark lid.
        patches = sin(dot(position, (2.3, 1.1, 0.7))) * sin(dot(position, (-1.3, 2.1, 0.9)))
        fleck = smoothstep(0, 0.9, 0.7 * patches + 0.4 * sin(dot(card_normal, (9, 7, 5))))
        aglow = mix(aglow, 1.5, 0.8 * fleck * (1 - aglow))
        height = (
            0.5 * crown_rise + modelled + mix(-0.04, 0.1, shone) + beneath * (0.1 + 0.6 * aglow)
        )
        lighter, warmer = sin(dot(origin, (1.3, 0.7, 0))), sin(dot(origin, (0.5, -1.1, 0)))
        graded = mix(low, high, smoothstep(-0.15, 0.95, height + 0.11 * lighter))
        # The lowest leaves go on darkening, or they would be one flat patch.
        graded *= 1 + 0.6 * minimum(height, 0.1) + leaf * mix(2.2, 0.4, shone)
        # Deep shade has paler sprays in it, seen from any side.
        sprays = fleck * (1 - shone) * smoothstep(0.4, 0.05, height)
        graded = mix(graded, high, sprays * (0.15 + 0.5 * maximum(leaf, -0.2)))
        # Each tree is a little warmer or cooler than the next.
        dry = graded * (warmer * (0.09, 0.02, -0.06) + 1)
    with frame("Snow caps each lobe. From beneath, its leaves hide it"):
        exposure = smoothstep(0.33, 0.7, lit_normal.z + 0.15 * crown_rise) * (1 - upward)
        snow = snow_share(origin + (position - origin) * 0.3, 0.85 * exposure, snow_cover)
        albedo = weathered(dry, 0.6 * wetness, snow)
    with frame("Shade has forms: the sky lights a clump's top, and the ground its underside"):
        skyward = smoothstep(0.1, 0.55, lit_normal.z + 1.2 * leaf)
        night = darkness(shade)
        sky = shade * (mix(0.8, 1.25 + 0.6 * night, skyward) - 1)
        ground = key_colour * (0.13 * smoothstep(0.1, -0.7, lit_normal.z))
    with frame("Highlight, and light that has passed from leaf to leaf, and taken on their hue"):
        gleam = highlight(lit_normal, view, key_direction, 18) * (0.12 + 0.5 * wetness)
        hue = dry / maximum(maximum(dry.x, dry.y), 0.05)
        from_behind = smoothstep(0.9, -0.3, dot(view, lit_normal))
        passed = hue * (
            (0.17 + beneath * (0.1 + 0.35 * aglow + 0.5 * from_behind)) * (1 - shone) * (1 - snow)
        )
        ambient = (sky + ground) * (1 - 0.8 * shone) + key_colour * (passed + through)
        # Blossom holds its colour after dark, where blue light alone would turn it to mud.
        ambient += hue * (0.3 * night * minimum(dry.z, 0.3) * dry.x)
        direct = banded * (0.9 + gleam - 0.25 * snow) * mix((1, 1, 1), hue, saturate(beneath))
        lit = illuminate(albedo, shade, direct + ambient)
    with frame("Cards seen edge-on fade out, except in a mirror"):
        face_on = saturate(absolute(dot(view, card_normal)) * 2.6 + mirrored)
        alpha = texel_alpha * face_on > 0.5
    return Cutout(lit, albedo, alpha)


@shader_group
def crown_shadow_surface(shade: Colour) -> Surface:
    """The flakes that cast a crown's shadow. Alpha on them would double a frame's time."""
    return Surface(shade, shade)
