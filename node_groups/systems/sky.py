"""The sky: a gradient, the sun and the moon, stars, clouds from their map, and the rainbow."""

from math import tau
from typing import NamedTuple

from ..builder import Colour, Float, Number, Vector, frame, math
from ..functions import (
    absolute,
    cos,
    cross,
    dot,
    length,
    luma,
    maximum,
    mix,
    normalize,
    saturate,
    sin,
    smoothstep,
    vector,
)
from ..group import shader_group
from .common import cycles, noise, texture

# Radians a second.
CLOUD_SPEED = 0.0012
# The horizon's radius on the clouds' map.
MAP_HORIZON = 0.49
# The bow's centre is below the northern horizon, where the cameras look.
BOW_CENTRE, BOW_RADIUS, BOW_WIDTH = (0.0, 0.97, -0.243), 0.57, 0.036
SUN_RADIUS = 0.03
MOON_RADIUS = 0.042
# The Milky Way is the circle round this. It rises in the north-west, and leans to the east.
GALAXY_POLE = (0.55, 0.43, -0.72)


class Cloud(NamedTuple):
    opacity: Float
    exposure: Float


@shader_group
def cloud_layer(
    direction: Vector,
    turn: Number,
    height: Number,
    cover: Float,
    time: Float,
    loop: Float,
    key_direction: Vector,
) -> Cloud:
    """A layer of cloud, squashed by `height`. Two phases cross-fade, so that slow clouds loop."""
    flat = direction * (MAP_HORIZON, MAP_HORIZON, 0) / (1 + maximum(direction.z, 0) ** (1 / height))

    def drifted(phase: Float) -> tuple[Vector, Float]:
        angle = (phase - 0.5) * loop * CLOUD_SPEED + turn
        texel = texture("clouds", flat * cos(angle) + cross((0, 0, 1), flat) * sin(angle) + 0.5)
        return texel.vector("Color"), texel.number("Alpha")

    first, second = math("FRACT", time / loop + 0.5), math("FRACT", time / loop)
    share = smoothstep(0, 1, absolute(2 * first - 1))
    (before, rank_before), (after, rank_after) = drifted(first), drifted(second)
    grain = noise(flat * 8) - 0.5
    shape = mix(before, after, share) * 2 - 1 + grain.z * (0.1, 0.34, 0) + grain.y * (0.05, 0, 0)
    with frame("Bright on the side that faces up and toward the light, or at the rim against it"):
        against = maximum(dot(direction, key_direction), 0) ** 3
        facing = shape.y + shape.z * cross(direction, key_direction).z * 0.8
        facing += against * (0.9 * smoothstep(0.22, 0.02, shape.x) - 0.55)
        exposure = 0.7 * smoothstep(-0.75, 0.65, facing) + 0.3 * smoothstep(0.02, 0.11, facing)
    with frame("A cloud grows from its middle as the cover passes its rank. In shade it frays"):
        grown = saturate((cover - mix(rank_before, rank_after, share)) * 40)
        fray = mix(0.16, 0.025, smoothstep(0.05, 0.5, exposure))
        opacity = smoothstep(-0.012, fray, shape.x - 0.3 * (1 - grown)) * saturate(8 * grown)
    return Cloud(opacity, exposure)


@shader_group
def clouded(
    clear: Colour,
    direction: Vector,
    cover: Float,
    time: Float,
    loop: Float,
    cloud_turn: Float,
    key_direction: Vector,
    key_colour: Colour,
    zenith: Colour,
    horizon: Colour,
    cloud_colour: Colour,
) -> Colour:
    """The clear sky behind high streaks, a sheet of cloud, a far layer and a near one."""
    shaded = mix(mix(cloud_colour, horizon, 0.3), zenith, 0.64) * (0.96, 1, 0.98)
    bright = cloud_colour * 1.03 + key_colour * (
        0.4 * maximum(dot(direction, key_direction), 0) ** 8
    )
    with frame("Streaks that break up into flecks, and show best in a low light"):
        layers = noise(direction * (0.3, 0.1, 0) + vector(cloud_turn, 2.8 * direction.z, 0))
        flecks = noise(direction * (0.7, 1.2, 0) / (0.2 + maximum(direction.z, 0)))
        high = 0.68 * layers.x + 0.17 * flecks.z + 0.15 * flecks.y
        is_low = smoothstep(0.42, 0.2, key_direction.z) * smoothstep(0.2, 0.45, luma(cloud_colour))
        streaks = smoothstep(0.53, mix(0.74, 0.62, is_low), high) * saturate(6 * cover)
        streaks *= mix(0.3, 0.85, is_low) * smoothstep(0.75, 0.3, direction.z)
        streaks *= smoothstep(0.01, 0.1, direction.z)
    with frame("At sunset they are gold low down and rose above, and dark where they are thick"):
        glow = horizon * mix((1.3, 1.6, 1.5), (1, 0.95, 1.7), smoothstep(0.1, 0.5, direction.z))
        glow = mix(glow, zenith + 0.3 * horizon, 0.8 * smoothstep(0.6, 0.72, high))
        sky = mix(clear, bright * mix(mix(horizon, (1, 1, 1), 0.6), glow, is_low), streaks)
    with frame("The sheet"):
        rolls = noise(direction * (1, 1, 0) / (1.5 + 9 * maximum(direction.z, 0))).x
        closed = smoothstep(0.55, 1, cover + 0.8 * (rolls - 0.5) * saturate(cover))
        sky = behind = mix(sky, mix(zenith * 0.6, shaded, rolls), closed)
    for turn, height, later, haze in ((1.96, 0.8, 0.22, 0.12), (0, 1, 0, 0)):
        cloud = cloud_layer(
            direction, cloud_turn + turn, height, cover - later, time, loop, key_direction
        )
        hazy = mix(mix(shaded, bright, cloud.exposure), mix(behind, horizon, 0.7), haze)
        sky = mix(sky, hazy, cloud.opacity * smoothstep(0.03, 0.15, direction.z))
    return sky


@shader_group
def rainbow_light(direction: Vector, sun_direction: Vector, rainbow: Float) -> Colour:
    """A rainbow, red outside and violet inside, which shows only while the sun is up."""
    across = (length(direction - BOW_CENTRE) - BOW_RADIUS) / BOW_WIDTH
    red, green, blue = (smoothstep(0.75, 0.05, absolute(across - at)) for at in (0.42, 0, -0.45))
    violet = 0.35 * smoothstep(0.4, 0, absolute(across + 0.7))
    by_day = smoothstep(0, 0.15, sun_direction.z) * smoothstep(0, 0.1, direction.z)
    # The sky is paler inside the bow.
    inside = 0.12 * smoothstep(-6, -0.8, across) * smoothstep(-0.2, -0.8, across)
    return (vector(red + violet, 0.7 * green, 0.8 * blue) + inside) * (0.38 * rainbow * by_day)


@shader_group
def starlight(direction: Vector, time: Float, loop: Float) -> Colour:
    """Stars that twinkle and the Milky Way, which thin out toward the horizon."""
    chart = direction * (1.05, 1.05, 0) / (1 + maximum(direction.z, 0))
    star = texture("stars", chart).vector("Color")
    twinkle = 0.7 + 0.3 * sin(tau * (cycles(time, loop, 0.5) + 3 * star.y))
    brightness = 1.6 * star.x * twinkle * smoothstep(0.02, 0.3, direction.z)
    with frame("The Milky Way: bright clouds, parted by a dark lane"):
        dust = noise(chart * 3.4)
        aside = dot(direction, GALAXY_POLE) + 0.12 * (dust.x - 0.5)
        lane = smoothstep(0, 0.04, absolute(aside + 0.1 * dust.y - 0.03))
        band = smoothstep(0.22, 0, absolute(aside)) ** 2 * smoothstep(0.05, 0.3, direction.z)
        glow = band * (0.55 + 0.45 * lane) * (0.3 + 0.8 * dust.z + 0.6 * dust.y)
        galaxy = mix((0.01, 0.04, 0.13), (0.08, 0.075, 0.17), saturate(glow)) * glow
    return mix((0.75, 0.88, 1.2), (1.2, 1.0, 0.75), star.z) * (brightness * (1 + 2 * band)) + galaxy


@shader_group
def moon_disc(direction: Vector, moon_direction: Vector) -> Colour:
    """A pale disc with darker seas."""
    offset = direction - moon_direction
    disc = smoothstep(MOON_RADIUS, MOON_RADIUS * 0.95, length(offset))
    east = normalize(cross(moon_direction, (0, 0, 1)))
    face = dot(offset, east) * (5, 0, 0) + dot(offset, cross(east, moon_direction)) * (0, 5, 0)
    layers = noise(face)
    seas = 0.65 * smoothstep(0.52, 0.55, layers.x) + 0.35 * smoothstep(0.6, 0.63, layers.y)
    return mix((0.86, 0.72, 0.42), (0.48, 0.46, 0.36), seas) * disc


@shader_group
def sky_colour(
    panorama: Colour,
    panorama_share: Number,
    direction: Vector,
    time: Float,
    loop: Float,
    sun_direction: Vector,
    moon_direction: Vector,
    key_direction: Vector,
    key_colour: Colour,
    zenith: Colour,
    horizon: Colour,
    cloud_colour: Colour,
    clouds: Float,
    cloud_turn: Float,
    overcast: Float,
    stars: Float,
    rainbow: Float,
) -> Colour:
    """The sky in one direction. A panorama replaces the gradient, the sun and the clouds."""
    with frame("Blue and peach would meet in grey. So they meet in gold by a low sun, or low down"):
        is_low = smoothstep(0.6, 0.3, sun_direction.z) * smoothstep(-0.2, 0.05, sun_direction.z)
        sunward = maximum(0.5 + 0.5 * dot(direction, sun_direction), 0) ** 6
        rise = smoothstep(0, 0.55, direction.z)
        gradient = mix(horizon, zenith, rise ** (0.62 - 0.3 * is_low * (1 - sunward)))
        gold = is_low * sunward * (1 - rise) * smoothstep(0, 0.1, direction.z) * (1 - overcast)
        gradient += gold * horizon * (0.42, 0.24, -0.3)
    with frame("The sun, and a halo round the key light"):
        halo = maximum(dot(direction, key_direction), 0)
        gradient += key_colour * (0.13 * halo**14 + 0.26 * halo**160)
        in_view = smoothstep(-0.01, 0.01, direction.z) * (1 - overcast)
        sun = smoothstep(SUN_RADIUS, SUN_RADIUS * 0.9, length(direction - sun_direction))
        clear = mix(gradient + (sun * in_view) * (4, 3.2, 2), panorama, panorama_share)
    with frame("Moon and stars"):
        from_moon = length(direction - moon_direction)
        night = smoothstep(-0.04, -0.4, sun_direction.z) * smoothstep(MOON_RADIUS, 0.16, from_moon)
        heavens = moon_disc(direction, moon_direction) + starlight(direction, time, loop) * (
            night * stars
        )
        clear += heavens * in_view
    with frame("Clouds"):
        cover, colours = maximum(clouds, 0.95 * overcast), (zenith, horizon, cloud_colour)
        drift = (time, loop, cloud_turn)
        cloudy = clouded(clear, direction, cover, *drift, key_direction, key_colour, *colours)
    with frame("The bow hides part of the sky, or it would burn out on a white cloud"):
        bow = rainbow_light(direction, sun_direction, rainbow)
        return mix(cloudy, clear, panorama_share) * saturate(1 - dot(bow, (0.7, 0.7, 0.7))) + bow
