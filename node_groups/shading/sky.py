"""The sky: a gradient, the sun and the moon, stars and clouds."""

from math import tau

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
)
from ..group import shader_group
from .common import cycles, noise, texture

# Radians a second.
CLOUD_SPEED = 0.003
SUN_RADIUS = 0.03
MOON_RADIUS = 0.042


@shader_group
def cloud_shape(direction: Vector) -> Float:
    """Heaps with billowy edges. A stereographic map has no seam and keeps the billows round."""
    height = maximum(direction.z, 0)
    heaps = noise(direction * (0.62, 0.62, 0) / (1 + 3.2 * height) + (0.31, 0.12, 0)).x
    dome = direction * (1, 1, 0) / (1 + 1.5 * height)
    return heaps + 0.2 * noise(dome * 1.15).z + 0.075 * noise(dome * 3.3).z


@shader_group
def cloud_density(
    direction: Vector, time: Float, loop: Float, clouds: Float, cloud_turn: Float
) -> Float:
    """Above zero inside a cloud. Two drifting phases cross-fade, so that slow clouds can loop."""

    def drifted(phase: Float) -> Float:
        turn = (phase - 0.5) * loop * CLOUD_SPEED + cloud_turn
        return cloud_shape(
            direction * cos(turn)
            + cross((0, 0, 1), direction) * sin(turn)
            + direction * (0, 0, 1) * (1 - cos(turn))
        )

    first, second = math("FRACT", time / loop + 0.5), math("FRACT", time / loop)
    shape = mix(drifted(first), drifted(second), smoothstep(0, 1, absolute(2 * first - 1)))
    return shape + 0.7 * clouds - 0.98 - 0.2 * smoothstep(0.08, 0.5, direction.z)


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
    seas = smoothstep(0.45, 0.6, noise(face).x)
    return mix((0.95, 0.82, 0.5), (0.62, 0.58, 0.42), seas) * disc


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
) -> Colour:
    """The sky in one direction. A panorama replaces the gradient, the sun and the clouds."""
    with frame("Gradient, with the sun and a halo round the key light"):
        gradient = mix(horizon, zenith, smoothstep(0, 0.55, direction.z) ** 0.62)
        halo = maximum(dot(direction, key_direction), 0)
        gradient += key_colour * (0.09 * halo**14 + 0.22 * halo**200)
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
    with frame("Clouds, bright on the side that faces up and toward the light"):
        cover = maximum(clouds, 0.95 * overcast)
        heaped = cloud_density(direction, time, loop, cover, cloud_turn)
        # Fair-weather clouds part round the moon.
        density = heaped - smoothstep(0.5, 0.05, from_moon) * 0.5 * (1 - overcast)
        lightward = normalize(
            direction + (sun_direction + moon_direction * 2) * 0.004 + (0, 0, 0.018)
        )
        relief = heaped - cloud_density(lightward, time, loop, cover, cloud_turn)
        exposed = smoothstep(-0.07, 0.02, relief - 0.22 * density)
        cloud = mix(mix(mix(cloud_colour, horizon, 0.6), zenith, 0.22), cloud_colour, exposed)
        opacity = smoothstep(0, 0.014, density) * saturate(direction.z * 5) * saturate(10 * cover)
    return mix(clear, cloud, opacity * (1 - panorama_share))
