"""Cel bands, highlights, light through leaves, cloud shadows and fog."""

from typing import NamedTuple

from ...builder import Colour, Float, Number, Vector, frame, math, vector_math
from ...functions import (
    absolute,
    dot,
    exp,
    floor,
    luma,
    maximum,
    minimum,
    mix,
    normalize,
    saturate,
    smoothstep,
    vector,
)
from ...group import shader_group
from ..common import cycles, noise

# Bands are measured against the key light, but against no less than this as it fades at dusk.
DIMMEST_KEY = 0.25
CLOUD_TILE = 70
# Metres from the eye.
FOG_START = 14


@shader_group
def cel_bands(light: Colour, key_colour: Colour, bands: Float, softness: Float) -> Colour:
    """Cuts light into bands by its brightness, so that every lamp counts and keeps its hue."""
    full = maximum(luma(key_colour), DIMMEST_KEY)
    brightness = maximum(luma(light) / full, 1e-4)
    with frame("Above the key light's level, steps grow with the light"):
        level = bands * (minimum(brightness, 1) + math("LOGARITHM", maximum(brightness, 1), 2))
    with frame("Each step ends in a ramp as wide as the softness"):
        ramp = saturate((level - floor(level) - 1) / maximum(softness, 1e-3) + 1)
        stepped = (floor(level) + ramp) / bands
    with frame("Back to light"):
        banded = minimum(stepped, 1) * math("POWER", 2, maximum(stepped - 1, 0))
        return light * (banded / brightness)


@shader_group
def illuminate(albedo: Colour, shade: Colour, light: Colour) -> Colour:
    """Albedo times shade and light. At night the albedo fades, so the light's own hue shows."""
    night = smoothstep(0.4, 0.1, luma(shade))
    return mix(albedo, luma(albedo) * (1, 1, 1), 0.36 * night) * (shade + light)


@shader_group
def darkness(shade: Colour) -> Float:
    """How dark it is: 0 by day, and 1 from late dusk."""
    return smoothstep(0.38, 0.14, luma(shade))


@shader_group
def highlight(normal: Vector, view: Vector, key_direction: Vector, shininess: Number) -> Float:
    """A Blinn-Phong highlight, cut to a hard shape."""
    facing = maximum(dot(normal, normalize(key_direction + view)), 0)
    return smoothstep(0.45, 0.55, facing**shininess)


@shader_group
def light_through(normal: Vector, view: Vector, key_direction: Vector) -> Float:
    """How much of the key light comes through thin foliage toward the eye."""
    bent = normalize(key_direction + normal * 0.5)
    return maximum(-dot(view, bent), 0) ** 3


@shader_group
def cloud_shadow(position: Vector, time: Float, loop: Float, clouds: Float, snow: Number) -> Float:
    """The share of the key light that drifting clouds hold back. Half-lit snow would be grey."""
    drift = vector(cycles(time, loop, 1.5 / CLOUD_TILE), 0, 0)
    layers = noise(position / CLOUD_TILE - drift)
    cover = mix(layers.x, layers.z, 0.25) + 0.5 * clouds
    return (0.5 + 0.3 * snow) * smoothstep(0.84, 0.92, cover) * saturate(10 * clouds)


@shader_group
def under_clouds(light: Colour, sunlit: Colour, held_back: Float) -> Colour:
    """Dims the key light's part of `light`, and leaves lamps as they are."""
    return light - vector_math("MINIMUM", light, sunlit).vector() * held_back


class Mist(NamedTuple):
    """The position and the distance that `fog` is given."""

    position: Vector
    distance: Float


@shader_group
def fitted_mist(
    position: Vector, view: Vector, distance: Float, fog_fit: Vector, fog_density: Float
) -> Mist:
    """Fits the fog to the size of the land and the height of the eye.

    `fog_fit` has the fog's share of its usual thickness, and how far from the middle the land
    begins to fade and ends.
    """
    with frame("On a large land the mist is thinner and deeper"):
        lowered = fog_fit.x**0.7
        beyond = distance - FOG_START
    with frame("In open country, whose end is kilometres off, it gathers behind the subject"):
        is_open = fog_fit.z - fog_fit.y > 1000
        gathered = beyond * mix(1.0, mix(0.25, 1.0, smoothstep(20, 190, distance)), is_open)
    with frame("A high eye looks down through less of it, and a thick mist is a shallow one"):
        rise = maximum(view.z * distance - 15, 0) * lowered * maximum(fog_density, 1)
        thinned = gathered * fog_fit.x * (36 / (36 + rise * (1 + 1.2 * is_open)))
    with frame("The land's far edge stays hidden"):
        outward = maximum(absolute(position.x), absolute(position.y))
        fading = smoothstep(fog_fit.y, fog_fit.z, outward)
        hidden = minimum(beyond - thinned, 800) * fading * fading
    return Mist(position * lowered, FOG_START + thinned + hidden)


@shader_group
def fog(
    colour: Colour,
    position: Vector,
    distance: Float,
    fog_density: Float,
    horizon: Colour,
    zenith: Colour,
    overcast: Float,
) -> Colour:
    """Fades a colour toward the horizon's. Mist lies low, which parts the hills into layers."""
    thickness = 0.0017 + 0.003 * exp(maximum(position.z, 0) / -22)
    depth = maximum(distance - FOG_START, 0) * thickness
    clear = exp(-depth * fog_density * (1 + 1.6 * overcast))
    haze = mix(horizon, zenith, (0.3 + 0.5 * clear) * (1 - 0.6 * overcast))
    return mix(haze, colour, clear)
