"""Runes, motes and wisps, drifting petals, and shafts of light."""

from math import pi, tau

from ..builder import Colour, Float, Vector, frame, math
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
from .common import Cutout, cycles, facing_eye, noise
from .look.light import darkness, illuminate

SHAFT_LENGTH = 13.0


@shader_group
def rune_surface(
    colour: Colour, texel_alpha: Float, position: Vector, time: Float, loop: Float, shade: Colour
) -> Cutout:
    """A glow that runs round the ring, and burns brighter after dark."""
    pulse = 1 + 0.3 * sin(tau * cycles(time, loop, 0.3) + position.x + position.y)
    glow = (colour + 0.1) * (pulse * mix(1.3, 2.6, darkness(shade)))
    return Cutout(glow, colour, texel_alpha > 0.35)


@shader_group
def mote_vertex(
    position: Vector,
    corner: Vector,
    radius: Float,
    travel: Float,
    wander: Float,
    eye: Vector,
    time: Float,
    loop: Float,
    shade: Colour,
) -> Vector:
    """Moves a mote, which rises by `travel` and fades, or a wisp, which wanders after dusk."""
    age = math("FRACT", cycles(time, loop, 0.15) + 13 * corner.z)
    turn = tau * (cycles(time, loop, 0.05) + 7 * corner.z)
    drift = vector(sin(turn), cos(2 * turn + 9 * corner.z), 0.22 * sin(3 * turn)) * wander
    offset = drift + vector(0, 0, travel * age)
    size = mix(darkness(shade) * (0.85 + 0.15 * sin(5 * turn)), sin(pi * age), travel > 0)
    return offset + facing_eye(position + offset, eye, corner) * (radius * size)


@shader_group
def mote_surface(colour: Colour, corner: Vector) -> Cutout:
    """A soft disc with a hot core."""
    away = length(corner * (1, 1, 0))
    core = smoothstep(0.22, 0.08, away)
    return Cutout(
        colour * (saturate(1 - away) ** 3 * 0.9 + 3 * core) + core * 0.5, colour, away < 1
    )


@shader_group
def petal_vertex(
    position: Vector,
    eye: Vector,
    corner: Vector,
    radius: Float,
    travel: Float,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
) -> Vector:
    """Moves a petal, which leaves its crown, tumbles down by `travel`, and shrinks away."""
    age = math("FRACT", cycles(time, loop, 0.1) + 17 * corner.z)
    turn = tau * (cycles(time, loop, 0.45) + 31 * corner.z)
    with frame("The wind stretches its path, and so never changes its pace"):
        blown = wind_heading * (wind_strength * travel * (0.5 + 1.2 * corner.z))
        swing = vector(sin(turn), cos(turn), 0.5 * sin(2 * turn)) * 0.16
        fallen = (blown - vector(0, 0, travel)) * age + swing
    with frame("Tumble"):
        along = vector(cos(turn), sin(turn), sin(2 * turn + 5 * corner.z))
        across = normalize(cross(along, vector(sin(2 * turn), 0.6, cos(2 * turn))))
        size = radius * smoothstep(0, 0.06, age) * smoothstep(1, 0.92, age)
        # Close to the lens it would be a blot.
        size *= smoothstep(1.5, 6, length(position + fallen - eye))
    return fallen + (normalize(along) * corner.y + across * (0.7 * corner.x)) * size


@shader_group
def petal_surface(colour: Colour, corner: Vector, shade: Colour, key_colour: Colour) -> Cutout:
    """A pointed oval, in half light."""
    inside = absolute(corner.x) < 1 - corner.y * corner.y
    lit = illuminate(colour, shade, key_colour * (0.55 + 0.25 * corner.z))
    return Cutout(lit, colour, inside)


@shader_group
def shaft_vertex(
    position: Vector,
    corner: Vector,
    radius: Float,
    travel: Float,
    eye: Vector,
    key_direction: Vector,
) -> Vector:
    """A ribbon from the ground toward the key light, which keeps its face to the eye.

    One in a wood is longer, by `travel`.
    """
    along = normalize(key_direction + (0, 0, 0.3))
    across = normalize(cross(along, eye - position))
    return along * ((corner.y + 1) * (0.5 * (SHAFT_LENGTH + travel))) + across * (corner.x * radius)


@shader_group
def shaft_surface(
    corner: Vector,
    travel: Float,
    view: Vector,
    distance: Float,
    time: Float,
    loop: Float,
    key_direction: Vector,
    key_colour: Colour,
    overcast: Float,
    shafts: Float,
) -> Cutout:
    """Streaks that slowly come and go, brightest against the light."""
    breath = 0.65 + 0.35 * sin(tau * (cycles(time, loop, 0.1) + 5 * corner.z))
    streaks = smoothstep(
        0.3, 0.65, noise(vector(0.07 * corner.x + 3 * corner.z, 0.004 * corner.y, 0)).y
    )
    shape = smoothstep(1, 0.2, absolute(corner.x)) * smoothstep(-1, -0.7, corner.y)
    shape *= smoothstep(1, -0.3, corner.y) * smoothstep(3, 9, distance)
    # From above a wood, its many shafts would be scratches.
    shape *= 1 - smoothstep(45, 90, distance) * (travel > 0)
    # Seen from beneath, they would cross the open sky.
    shape *= 1 - smoothstep(-0.12, -0.36, view.z) * (travel > 0)
    against = 0.45 + 0.55 * maximum(-dot(view, key_direction), 0)
    strength = shafts * 0.2 * breath * against * (0.35 + 0.65 * streaks) * (1 - overcast)
    return Cutout(key_colour * strength, key_colour, shape)
