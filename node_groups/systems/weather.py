"""Rain and snow: what they do to the light and to surfaces, and their falling drops.

Each drop is a quad with no size, which its material opens and moves.
"""

from math import pi, tau
from typing import NamedTuple

from ..builder import Colour, Float, Number, Vector, frame, math, vector_math
from ..functions import (
    absolute,
    cos,
    cross,
    length,
    luma,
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

SNOW = (0.88, 0.93, 1.1)
SNOW_DEPTH = 0.26
# The share of the key light that a full overcast holds back.
OVERCAST_DIMMING = 0.8
# The drops fill a box of this size, which repeats for ever. The copy round the eye is drawn.
BOX = (26.0, 26.0, 16.0)


class Daylight(NamedTuple):
    key_colour: Colour
    shade: Colour
    zenith: Colour
    horizon: Colour
    cloud_colour: Colour


@shader_group
def daylight(
    clear_key_colour: Colour,
    clear_shade: Colour,
    clear_zenith: Colour,
    clear_horizon: Colour,
    clear_cloud_colour: Colour,
    overcast: Float,
) -> Daylight:
    """The hour's colours under cloud: less key light, more even shade, and a slate sky."""

    def slate(colour: Colour, tint: tuple[float, float, float]) -> Colour:
        return mix(colour, luma(colour) * tint, 0.85 * smoothstep(0, 0.5, overcast))

    return Daylight(
        clear_key_colour * (1 - OVERCAST_DIMMING * overcast),
        slate(clear_shade, (0.8, 1.0, 1.36)),
        slate(clear_zenith, (0.36, 0.52, 1.15)),
        slate(clear_horizon, (0.42, 0.56, 0.8)),
        slate(clear_cloud_colour, (0.2, 0.28, 0.52)),
    )


@shader_group
def snow_share(position: Vector, exposure: Number, snow_cover: Float) -> Float:
    """Where snow lies, as 1 or 0. It comes in patches, first where `exposure` to the sky is 1."""
    layers = noise((position + vector(position.z, position.z, 0) * 0.4) / 9)
    patches = mix(layers.x, layers.y, 0.4) - 0.5
    return smoothstep(0, 0.07, snow_cover * exposure * (1 + 1.6 * patches) - 0.25) * (
        snow_cover > 0
    )


@shader_group
def weathered(albedo: Colour, wetness: Float, snow: Float) -> Colour:
    """An albedo under weather: wet things are darker and deeper, and snow covers all."""
    soaked = albedo * mix(albedo, (1, 1, 1), 0.55)
    return mix(mix(albedo, soaked, wetness), SNOW, snow)


@shader_group
def snow_lift(openness: Float, snow_cover: Float) -> Vector:
    """How far the ground rises with the snow that has piled on it."""
    return vector(0, 0, SNOW_DEPTH * openness * smoothstep(0.3, 1, snow_cover))


@shader_group
def wave_slope(position: Vector, time: Float, loop: Float) -> Vector:
    """One normal map at two scales and speeds, as a level offset of the normal."""
    broad = texture("waves", position / 4.3 + vector(cycles(time, loop, 0.05), 0, 0))
    fine = texture("waves", position / 1.3 + vector(0, cycles(time, loop, 0.15), 0))
    return (broad.vector("Color") + fine.vector("Color") - 1) * (1, 1, 0)


class Rings(NamedTuple):
    slope: Vector
    crest: Float


@shader_group
def rain_rings(position: Vector, time: Float, loop: Float, rain: Float) -> Rings:
    """Rings that spread from each drop: a level offset of the normal, and how bright they are."""
    drops = texture("rings", position / 2.6)
    texel = drops.vector("Color")
    age = math("FRACT", drops.number("Alpha") + cycles(time, loop, 1.1))
    with frame(
        "Blue falls from 1 at the drop to 0 at the rim, so the front is where it is 1 - age"
    ):
        behind = minimum(saturate(age - 1 + texel.z) * 7, 3)
        ripple = sin(behind * pi) * (1 - age) * saturate(4 * texel.z) * saturate(5 * rain)
    falls = rain > 0
    return Rings((texel * 2 - 1) * (1, 1, 0) * ripple * falls, saturate(ripple) * falls)


@shader_group
def falling(
    position: Vector, eye: Vector, time: Float, loop: Float, speed: Number, slant: Vector
) -> Vector:
    """Where a drop is now. `position` is its place in a unit cube."""
    fallen = position - vector(0, 0, cycles(time, loop, speed / BOX[2]))
    # The wind shears the whole box, so that it never changes how fast anything moves.
    upright_eye = eye + slant * eye.z
    near = (vector_math("FRACTION", fallen - upright_eye / BOX).vector() - 0.5) * BOX + upright_eye
    return near - slant * near.z


@shader_group
def rain_vertex(
    position: Vector,
    corner: Vector,
    eye: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    rain: Float,
) -> Vector:
    """Opens a streak. `corner` holds the corner's x and y, from -1 to 1, and the drop's rank."""
    slant = wind_heading * (0.13 * wind_strength)
    drop = falling(position, eye, time, loop, 9, slant)
    along, away = normalize(-slant + (0, 0, 1)), length(drop - eye)
    across = normalize(cross(along, eye - drop))
    opened = across * (corner.x * (0.001 + 0.00035 * away)) + along * (corner.y * 0.24)
    return drop + opened * ((corner.z < rain) * (away > 1.2)) - position


@shader_group
def rain_surface(corner: Vector, horizon: Colour, shade: Colour) -> Cutout:
    """A pale streak that fades toward its ends."""
    colour = (horizon + shade * 0.3) * (0.7 - 0.4 * corner.z)
    return Cutout(colour, colour, saturate(1.6 - 1.6 * absolute(corner.y)))


@shader_group
def snow_vertex(
    position: Vector,
    corner: Vector,
    eye: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    snowfall: Float,
) -> Vector:
    """Opens a flake that faces the eye, wanders and spins."""
    turn = tau * (cycles(time, loop, 0.2) + 37 * corner.z)
    wander = vector(sin(turn), cos(2 * turn), 0) * 0.2
    flake = falling(position, eye, time, loop, 0.8, wind_heading * (0.35 * wind_strength)) + wander
    with frame("Face the eye"):
        x = corner.x * cos(turn) - corner.y * sin(turn)
        y = corner.x * sin(turn) + corner.y * cos(turn)
        opened = facing_eye(flake, eye, vector(x, y, 0)) * 0.03
    return flake + opened * ((corner.z < snowfall) * (length(flake - eye) > 0.8)) - position


@shader_group
def snow_surface(corner: Vector, shade: Colour, key_colour: Colour) -> Cutout:
    """A snowflake of six arms, each with a pair of barbs."""
    radius, bearing = length(corner * (1, 1, 0)), math("ARCTAN2", corner.y, corner.x)
    off_arm = absolute(sin(3 * bearing)) * radius
    barbs = 0.42 * smoothstep(0.16, 0.02, absolute(radius - 0.5 - 0.3 * off_arm))
    alpha = smoothstep(0.34, 0.24, off_arm - barbs) * smoothstep(1, 0.85, radius)
    colour = shade * 1.7 + key_colour * 0.5 + 0.1
    return Cutout(colour, colour, alpha)
