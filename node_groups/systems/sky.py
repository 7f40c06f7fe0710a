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
BOW_CENTRE, BOW_RADIUS, BOW_WIDTH = (0.0, 0.97, -0.243), 0.57, 0.03
SUN_RADIUS = 0.03
MOON_RADIUS = 0.042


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
    billows = noise(flat * 5).z - 0.5
    shape = mix(before, after, share) * 2 - 1 + billows * (0.09, 0.3, 0)
    with frame("A cloud grows from its middle as the cover passes its rank"):
        grown = saturate((cover - mix(rank_before, rank_after, share)) * 40)
        opacity = smoothstep(-0.012, 0.03, shape.x - 0.3 * (1 - grown)) * saturate(8 * grown)
    with frame("Bright on the side that faces up and toward the light"):
        facing = shape.y + shape.z * cross(direction, key_direction).z * 0.8
        exposure = 0.6 * smoothstep(-0.6, 0.3, facing) + 0.4 * smoothstep(0.04, 0.13, facing)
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
    shaded = mix(mix(cloud_colour, horizon, 0.3), zenith, 0.46) * (1.08, 0.98, 1.04)
    bright = cloud_colour + key_colour * (0.4 * maximum(dot(direction, key_direction), 0) ** 8)
    with frame("Streaks, which show best in a low light"):
        layers = noise(direction * (0.3, 0.1, 0) + vector(cloud_turn, 3.2 * direction.z, 0))
        streaks = smoothstep(0.52, 0.68, mix(layers.x, layers.y, 0.22)) * saturate(6 * cover)
        streaks *= smoothstep(0.55, 0.2, key_direction.z) * smoothstep(0.65, 0.3, direction.z)
        sky = mix(clear, bright * mix(horizon, (1, 1, 1), 0.6), 0.75 * streaks)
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
    return vector(red + violet, 0.7 * green, 0.8 * blue) * (0.3 * rainbow * by_day)


@shader_group
def starlight(direction: Vector, time: Float, loop: Float) -> Colour:
    """Stars that twinkle, and thin out toward the horizon."""
    star = texture("stars", direction * (1.05, 1.05, 0) / (1 + maximum(direction.z, 0))).vector(
        "Color"
    )
    twinkle = 0.7 + 0.3 * sin(tau * (cycles(time, loop, 0.5) + 3 * star.y))
    brightness = 1.6 * star.x * twinkle * smoothstep(0.02, 0.3, direction.z)
    return mix((0.75, 0.88, 1.2), (1.2, 1.0, 0.75), star.z) * brightness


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
    with frame("Gradient, with the sun and a halo round the key light"):
        gradient = mix(horizon, zenith, smoothstep(0, 0.55, direction.z) ** 0.62)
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
    return mix(cloudy, clear, panorama_share) + rainbow_light(direction, sun_direction, rainbow)
