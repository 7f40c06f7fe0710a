"""The shading of water."""

from math import tau
from typing import NamedTuple

from ..builder import Colour, Float, Vector, frame
from ..functions import cos, dot, maximum, mix, normalize, sin, smoothstep
from ..group import shader_group
from .common import cycles, noise
from .look.light import cel_bands, illuminate
from .weather import SNOW, rain_rings, snow_share, wave_slope

# Wave vector, amplitude and angular speed.
WAVES = (
    ((1.7 * 0.9, 1.7 * 0.6, 0.0), 0.030, 1.3),
    ((2.6 * -0.6, 2.6, 0.0), 0.018, 1.7),
    ((3.9 * 0.4, 3.9 * -0.9, 0.0), 0.010, 2.3),
)


class Mirror(NamedTuple):
    """What a mirroring surface gives: its mirror image, times `mirror`, is added to `colour`."""

    colour: Colour
    albedo: Colour
    mirror: Float


@shader_group
def fresnel(normal: Vector, view: Vector) -> Float:
    """The mirror's share of what the eye sees in water."""
    return mix(0.1, 1.0, (1 - maximum(dot(view, normal), 0)) ** 3)


@shader_group
def water_normal(
    position: Vector, distance: Float, time: Float, loop: Float, ripples: Float, rain: Float
) -> Vector:
    """The gradient of three long waves, with finer ones and raindrop rings on top."""
    with frame("Long waves"):
        first, second, third = (
            (cos(dot(position, k) + tau * cycles(time, loop, speed / tau)) * amplitude) * k
            for k, amplitude, speed in WAVES
        )
        # From afar, such regular waves would hatch a lake.
        swell = (first + second + third) * (-ripples * smoothstep(160, 80, distance))
    chop = wave_slope(position, time, loop) * (0.1 * ripples + 0.1 * rain)
    return normalize(swell + chop + rain_rings(position, time, loop, rain).slope * 0.3 + (0, 0, 1))


@shader_group
def water_surface(
    shallow: Colour,
    deep: Colour,
    depth: Float,
    position: Vector,
    view: Vector,
    lit_normal: Vector,
    light: Colour,
    time: Float,
    loop: Float,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    rain: Float,
    snow_cover: Float,
) -> Mirror:
    """Water that deepens in colour from a pale shore line. In snow, ice grows from the bank."""
    with frame("Albedo"):
        lapping = 0.012 * sin(tau * cycles(time, loop, 0.25) + 14 * noise(position / 12).x)
        foam = smoothstep(0.06, 0.045, depth + lapping)
        ice = snow_share(position, smoothstep(0.45, 0, depth), snow_cover)
        pale = maximum(
            maximum(0.22 * foam, ice), 0.55 * rain_rings(position, time, loop, rain).crest
        )
        albedo = mix(mix(shallow, deep, smoothstep(0.03, 0.55, depth)), SNOW, pale)
    with frame("Light, glint and mirror"):
        banded = cel_bands(light, key_colour, bands, softness)
        mirror = fresnel(lit_normal, view) * (1 - pale)
        glint = maximum(dot(lit_normal, normalize(key_direction + view)), 0) ** 140
        colour = illuminate(albedo, shade, banded) * (1 - mirror) + key_colour * (
            0.6 * glint * (1 - pale)
        )
    return Mirror(colour, albedo, mirror)
