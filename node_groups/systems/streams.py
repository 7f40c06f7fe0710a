"""Water that moves: streams and their banks, falls and their spray, and waves on a shore."""

from math import pi, tau
from typing import NamedTuple

from ..builder import Colour, Float, Number, Vector, frame, math
from ..functions import (
    absolute,
    cos,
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
    vector,
)
from ..group import shader_group
from .common import Cutout, cycles, facing_eye, noise, texture
from .look.light import cel_bands, illuminate
from .water import fresnel
from .weather import SNOW, rain_rings, snow_share

FOAM, SHADED_FOAM = (0.8, 0.86, 0.92), (0.42, 0.66, 0.8)
# How many times a second the ripples start afresh.
RENEWAL = 0.45
# Metres across the texture of pebbles.
PEBBLE_TILE = 2.3


class Drift(NamedTuple):
    """Noise about zero, which moves with the current. `streaks` are long and `ripples` short."""

    ripples: Vector
    streaks: Vector


@shader_group
def carried(course: Vector, travel: Float, phase: Float, scale: Vector) -> Vector:
    """Noise that moves `travel` metres in a cycle (Vlachos 2010).

    It is read twice, half a cycle apart, and each has no weight at the moment that it jumps back.
    """
    first, second = (math("FRACT", phase + later) - 0.5 for later in (0, 0.5))
    early = noise((course - vector(travel * first, 0, 0)) * scale) - 0.5
    late = noise((course - vector(travel * second, 0, 0)) * scale + (0.37, 0.61, 0)) - 0.5
    weight = 2 * absolute(second)
    with frame("An even mix would have less contrast than either, and the water would pulse"):
        return mix(late, early, weight) / length(vector(weight, 1 - weight, 0))


@shader_group
def drift(course: Vector, flow: Vector, position: Vector, time: Float, loop: Float) -> Drift:
    """`course` is metres along the stream and across it, and `flow` the water's velocity."""
    travel = length(flow) / cycles(loop, loop, RENEWAL) * loop
    phase = cycles(time, loop, RENEWAL) + 0.8 * noise(position / 23).x
    return Drift(
        carried(course, travel, phase, vector(1 / 6.5, 1 / 3.6, 0)),
        carried(course, travel, phase + 0.25, vector(1 / 19, 1 / 3.4, 0)),
    )


@shader_group
def stream_normal(
    course: Vector,
    flow: Vector,
    calm: Float,
    position: Vector,
    time: Float,
    loop: Float,
    rain: Float,
) -> Vector:
    """Ripples that are steeper in a fast current, with raindrop rings on top."""
    ripples = drift(course, flow, position, time, loop).ripples
    left = vector(-flow.y, flow.x, 0)
    slope = (flow * (ripples.z + 0.4 * ripples.y) + left * ripples.x) / (length(flow) + 0.3)
    rings = rain_rings(position, time, loop, rain).slope
    return normalize(slope * (0.42 - 0.3 * calm) + rings * 0.3 + (0, 0, 1))


@shader_group
def pebble_bed(sand: Colour, rock: Colour, place: Vector) -> Colour:
    """Round stones, warm and cool, with patches of sand between them."""
    pebbles = texture("pebbles", place / PEBBLE_TILE).vector("Color")
    stone = mix(
        rock * (1.05, 1.0, 0.9), sand * (1.0, 0.86, 0.72), smoothstep(0.25, 0.75, pebbles.y)
    )
    stony = mix(sand * (0.36, 0.34, 0.3), stone * (0.7 + 0.6 * pebbles.z), pebbles.x)
    return mix(stony, sand * 0.8, 0.8 * smoothstep(0.55, 0.66, noise(place / 13).x))


@shader_group
def bank_colour(
    colour: Colour, pale: Colour, stone: Colour, depth: Float, position: Vector, normal: Vector
) -> Colour:
    """Turf and shingle, which are dark where they are wet, and rock where steep.

    `depth` is metres inside the water's edge.
    """
    layers = noise(position / 6.5) - 0.5
    shingle = pebble_bed(pale, stone, position * 1.25)
    shingle = mix(shingle, colour, 0.25) * mix(0.6, 1.05, smoothstep(0.02, 0.25, -depth))
    with frame("Turf comes down to the water, but for a beach here and there"):
        beach = 0.34 * smoothstep(0.48, 0.66, noise(position / 27).x)
        inland = 0.1 * layers.x - depth - beach
        turf = colour * mix((0.55, 0.66, 0.66), (1, 1, 1), smoothstep(0, 0.4, inland))
        shore = mix(shingle, turf, smoothstep(0, 0.09, inland))
    return mix(shore, stone * 0.8, smoothstep(0.62, 0.55, normal.z + 0.4 * layers.y))


@shader_group
def damp_sand(pale: Colour, ground_sand: Float, depth: Float, position: Vector) -> Colour:
    """The sand of a bank, which is dark along the water. `depth` is metres inside its edge."""
    inland = 0.6 * (noise(position / 6.5).x - 0.5) - depth
    damp = smoothstep(0.75, 0.3, inland) * smoothstep(0.15, 0.4, ground_sand)
    return pale * mix((1, 1, 1), (0.56, 0.54, 0.52), damp)


@shader_group
def mirrored_gradient(
    normal: Vector, view: Vector, zenith: Colour, horizon: Colour, woods: Colour
) -> Colour:
    """The sky's gradient as water mirrors it, over a low band of dark land."""
    height = 2 * dot(normal, view) * normal.z - view.z
    sky = mix(horizon, zenith, smoothstep(0.05, 0.6, height))
    return mix(mix(woods, sky, 0.35), sky, smoothstep(0.07, 0.13, height))


@shader_group
def stream_surface(
    shallow: Colour,
    deep: Colour,
    sand: Colour,
    rock: Colour,
    depth: Float,
    foam: Float,
    calm: Float,
    merge: Float,
    course: Vector,
    flow: Vector,
    position: Vector,
    view: Vector,
    distance: Float,
    lit_normal: Vector,
    light: Colour,
    time: Float,
    loop: Float,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    zenith: Colour,
    horizon: Colour,
    bands: Float,
    softness: Float,
    rain: Float,
    snow_cover: Float,
) -> Cutout:
    """Clear water over a painted bed.

    As `calm` nears 1 it takes on a pond's colours. As `merge` does, it frays into other water.
    """
    ripples, streaks = drift(course, flow, position, time, loop)
    with frame("The bed lies deeper than the surface, and the ripples bend its picture"):
        sunk = (view / (view.z + 0.7) + lit_normal * 1.2) * (1, 1, 0) * minimum(depth, 0.5)
        bed = pebble_bed(sand, rock, position - sunk)
        bed *= mix((1, 1, 1), shallow * 1.5, smoothstep(-0.06, 0.22, depth))
        caustics = smoothstep(0.045, 0, absolute(ripples.x + 0.5 * ripples.z))
        bed *= 1 + 0.5 * caustics * smoothstep(0.02, 0.12, depth) * (1 - saturate(3 * rain))
        body = mix(shallow, deep, smoothstep(0.03, 0.55, depth + 0.35 * streaks.x * (1 - calm)))
        murk = smoothstep(-0.08, 0.52, depth + 0.25 * rain)
        water = mix(bed, body, maximum(murk, maximum(calm, saturate(1.6 * foam))))
    with frame("Foam, with thin lines that show the current"):
        lace = 0.9 * ripples.z + 0.7 * ripples.y + 0.8 * streaks.y
        froth = (
            foam
            + (0.2 + 0.8 * streaks.x) * smoothstep(0.07, 0, depth) * (1 - 0.6 * calm)
            + lace * saturate(5 * foam + 0.6)
        )
        width = smoothstep(-0.08, 0.18, streaks.z) * 0.026 * (1 - calm) * saturate(3 * length(flow))
        lines = smoothstep(0, 0.008, width - absolute(streaks.x - 0.05)) * smoothstep(
            60, 20, distance
        )
        white = maximum(0.45 * smoothstep(0.4, 0.44, froth), 0.6 * lines)
        white = maximum(white, smoothstep(0.56, 0.6, froth))
        ice = snow_share(position, smoothstep(0.24, 0, depth), snow_cover)
        white = maximum(white, 0.5 * rain_rings(position, time, loop, rain).crest)
        whites = mix(FOAM, SHADED_FOAM, 0.6 * smoothstep(0.06, 0.1, ripples.z) * saturate(foam))
        albedo = mix(mix(water, whites, white), SNOW, ice)
    with frame("Light, glint and sky"):
        clear = (1 - white) * (1 - ice)
        lit = illuminate(albedo, shade, cel_bands(light, key_colour, bands, softness))
        woods = deep * (shade + key_colour * 0.3)
        sky = mirrored_gradient(lit_normal, view, zenith, horizon, woods)
        # What shades the water also hides its sky, but for gaps that the ripples break up.
        shaded = saturate(1 - (luma(light) + 0.02) / (0.25 * luma(key_colour) + 0.02))
        hidden = shaded * smoothstep(0.1, 0.07, streaks.x + 0.4 * ripples.x)
        # So does the bank, along the water's edge.
        hidden = maximum(hidden, smoothstep(0.2, 0.16, depth + 0.5 * ripples.x) * (1 - calm))
        sky = mix(sky, woods * (1.5, 1.1, 0.55), 0.85 * hidden)
        colour = mix(lit, sky, fresnel(lit_normal, view) * clear * mix(0.62, 1.0, calm))
        glint = maximum(dot(lit_normal, normalize(key_direction + view)), 0) ** 400
        sparkle = smoothstep(0.5, 0.7, glint) * smoothstep(0.08, 0.14, ripples.y)
        colour += light * (0.8 * sparkle * clear)
    with frame("Foam is the last to go"):
        kept = 0.5 + 1.8 * streaks.y + 0.6 * streaks.x + 0.4 * white
    return Cutout(colour, albedo, mix(0.02, 0.98, saturate(kept)) > merge)


@shader_group
def fall_surface(
    shallow: Colour,
    deep: Colour,
    depth: Float,
    foam: Float,
    course: Vector,
    light: Colour,
    time: Float,
    loop: Float,
    key_colour: Colour,
    shade: Colour,
    horizon: Colour,
    bands: Float,
    softness: Float,
) -> Cutout:
    """Glassy at its lip, then bands of white that stretch as they fall, and fray at the foot.

    `course` is the seconds since the lip, and metres across. `depth` is how thick the sheet is.
    """
    broad = noise(course * (0.42, 0.3, 0) - vector(cycles(time, loop, 0.36), 0, 0)) - 0.5
    fine = noise(course * (0.2, 0.42, 0) - vector(cycles(time, loop, 0.2), 0, 0)) - 0.5
    with frame("Three flat tones"):
        air = foam - 0.06 + 1.1 * broad.x + 1.0 * fine.y + 0.4 * broad.z
        albedo = mix(
            mix(deep, shallow, 0.35), mix(shallow, SHADED_FOAM, 0.6), smoothstep(0.2, 0.26, air)
        )
        albedo = mix(albedo, mix(SHADED_FOAM, FOAM, 0.4), smoothstep(0.46, 0.5, air))
        albedo = mix(albedo, FOAM, smoothstep(0.66, 0.7, air))
    with frame("Light passes through it, so it is never in full shade"):
        banded = cel_bands(light, key_colour, bands, softness) * 0.65 + key_colour * 0.25
        colour = mix(illuminate(albedo, shade, banded), horizon, 0.08)
    return Cutout(colour, albedo, depth + 1.6 * fine.y + 0.8 * broad.z > 0.3)


@shader_group
def fall_normal(normal: Vector) -> Vector:
    """Tipped upward, so that the sheet is lit much as the stream is."""
    return normalize(normal * 0.5 + (0, 0, 1))


@shader_group
def puff_age(corner: Vector, time: Float, loop: Float, frequency: Number) -> Float:
    return math("FRACT", cycles(time, loop, frequency) + 13 * corner.z)


@shader_group
def spray_vertex(
    position: Vector,
    corner: Vector,
    radius: Float,
    travel: Float,
    flow: Vector,
    eye: Vector,
    time: Float,
    loop: Float,
) -> Vector:
    """A ball of foam that is thrown `travel` metres up and along `flow`, swells and shrinks."""
    age = puff_age(corner, time, loop, 0.9)
    offset = flow * age + vector(0, 0, 4 * travel * age * (1 - age))
    size = sin(pi * age**0.6)
    return offset + facing_eye(position + offset, eye, corner) * (radius * size)


@shader_group
def spray_surface(corner: Vector, shade: Colour, key_colour: Colour) -> Cutout:
    """A lumpy disc, shaded underneath."""
    lumps = noise(corner * (0.11, 0.11, 0) + vector(7 * corner.z, 3 * corner.z, 0)).z - 0.5
    albedo = mix(
        mix(SHADED_FOAM, FOAM, 0.45), FOAM, smoothstep(-0.3, -0.15, corner.y + 1.5 * lumps)
    )
    colour = illuminate(albedo, shade * 1.1, key_colour * 0.68)
    return Cutout(colour, albedo, length(corner * (1, 1, 0)) - 0.7 * lumps < 0.8)


@shader_group
def mist_vertex(
    position: Vector,
    corner: Vector,
    radius: Float,
    travel: Float,
    flow: Vector,
    eye: Vector,
    time: Float,
    loop: Float,
) -> Vector:
    """A cloud that grows as it rises by `travel` and drifts along `flow`."""
    age = puff_age(corner, time, loop, 0.22)
    turn = tau * (age + corner.z)
    offset = flow * age + vector(0.1 * sin(turn), 0.1 * cos(turn), travel * age)
    return offset + facing_eye(position + offset, eye, corner) * (radius * (0.5 + 0.7 * age))


@shader_group
def mist_surface(
    corner: Vector, distance: Float, time: Float, loop: Float, shade: Colour, key_colour: Colour
) -> Cutout:
    """A soft cloud that comes and goes."""
    wisps = noise(corner * (0.14, 0.14, 0) + vector(7 * corner.z, 3 * corner.z, 0)).x
    fade = sin(pi * puff_age(corner, time, loop, 0.22)) * smoothstep(0.5, 3, distance)
    alpha = smoothstep(1, 0.1, length(corner * (1, 1, 0))) * wisps * fade * 0.42
    albedo = vector(*FOAM)
    return Cutout(illuminate(albedo, shade * 1.2, key_colour * 0.6), albedo, alpha)


@shader_group
def surf_surface(
    shallow: Colour,
    depth: Float,
    foam: Float,
    position: Vector,
    light: Colour,
    time: Float,
    loop: Float,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    snow_cover: Float,
) -> Cutout:
    """Soft, unbroken lines that roll in and lap. `depth` is metres from the shore."""
    broad = noise(position / 21) - 0.5
    wave = cycles(time, loop, 0.17) + 1.3 * broad.x
    with frame("Each wave has a sharp front, and thickens as it nears the shore"):
        behind = math("FRACT", 0.95 * maximum(depth, 0) ** 0.65 + wave)
        is_wave = smoothstep(4.8 * foam, 0.2, depth) * (1 - behind) ** 2 > 0.3
    with frame("The wash swells as each one arrives"):
        wash = foam * (0.5 + 0.16 * cos(tau * wave - 5.2) + broad.y / 2)
    # White foam would break into dashes from afar, and ring a still lake like an outline.
    albedo = shallow * mix((0.8, 0.85, 0.85), (0.55, 0.72, 0.8), smoothstep(0, 2, depth))
    is_iced = snow_share(position, smoothstep(1, 0, depth), snow_cover)
    colour = illuminate(albedo, shade, cel_bands(light, key_colour, bands, softness))
    return Cutout(
        colour, albedo, maximum(is_wave, wash > depth) * (foam > 0.05) * (1 - is_iced) > 0.5
    )
