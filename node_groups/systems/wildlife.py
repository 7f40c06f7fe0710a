"""Birds, fish and insects, which have no size until their materials open and move them.

`glade_addon/systems/creatures/wildlife/circuits.py` says what their attributes hold.
"""

from math import tau

from ..builder import Colour, Float, Number, Vector, frame
from ..functions import (
    absolute,
    cos,
    cross,
    floor,
    maximum,
    mix,
    normalize,
    sin,
    smoothstep,
    vector,
)
from ..group import shader_group
from .common import Cutout, Surface, cycles
from .look.light import darkness, illuminate

# The places at which a dragonfly hovers on each lap.
HOVERS = 7


def _beat(time: Float, loop: Float, rate: Number, flow: Vector, apart: int = 11) -> Float:
    """The angle of a rhythm, such as the wings'. `apart` puts the creatures out of step."""
    return tau * (cycles(time, loop, rate) + apart * flow.z)


@shader_group
def on_circuit(body: Vector, laps: Float, course: Vector, flow: Vector, bank: Number) -> Vector:
    """Where a point of a body is after so many laps, from the middle of its circuit."""
    turn, form, reach = tau * (laps + course.y), tau * flow.y, course.x
    with frame("An oval with a second, quicker turn on it, and the way along that"):
        east, north, rise = 2 * turn + form, 2 * turn + 2 * form, 2 * turn + 3 * form
        scale = vector(absolute(reach), reach, flow.x)
        place = vector(
            0.78 * cos(turn) + 0.15 * cos(east), 0.64 * sin(turn) + 0.15 * sin(north), sin(rise)
        )
        way = vector(
            -0.78 * sin(turn) - 0.3 * sin(east), 0.64 * cos(turn) + 0.3 * cos(north), cos(rise)
        )
    with frame("It faces the way that it goes, and leans into the turn"):
        ahead = normalize(way * scale)
        inward = normalize(place * scale * (-1, -1, 0))
        right = normalize(cross(ahead, inward * bank + (0, 0, 1)))
    return place * scale + right * body.x + ahead * body.y + cross(right, ahead) * body.z


@shader_group
def with_wings_raised(corner: Vector, angle: Float) -> Vector:
    return vector(corner.x * cos(angle), corner.y, corner.z + absolute(corner.x) * sin(angle))


@shader_group
def bird_vertex(
    corner: Vector,
    course: Vector,
    flow: Vector,
    radius: Float,
    travel: Float,
    time: Float,
    loop: Float,
) -> Vector:
    """A bird beats its wings for a while and then glides. The hand trails the arm."""
    beat = _beat(time, loop, travel, flow)
    effort = smoothstep(-0.35, 0.35, sin(_beat(time, loop, 0.2, flow, 5)))
    arm = with_wings_raised(corner, 0.3 + 0.62 * effort * sin(beat))
    hand = maximum(absolute(corner.x) - 0.2, 0) * (-0.5 - 0.55 * effort * cos(beat))
    body = (arm + vector(0, 0, hand - 0.04 * effort * sin(beat))) * radius
    return on_circuit(body, cycles(time, loop, course.z), course, flow, 0.45)


@shader_group
def dragonfly_vertex(
    corner: Vector,
    course: Vector,
    flow: Vector,
    radius: Float,
    travel: Float,
    time: Float,
    loop: Float,
    shade: Colour,
    snow_cover: Float,
) -> Vector:
    """A dragonfly darts from one place to the next. It is gone at night and in snow."""
    darts = HOVERS * (cycles(time, loop, course.z) + flow.z)
    laps = (floor(darts) + smoothstep(0, 0.35, darts - floor(darts))) / HOVERS
    beat = _beat(time, loop, travel, flow) + 18 * corner.y
    size = radius * (1 - darkness(shade)) * smoothstep(0.2, 0, snow_cover)
    return on_circuit(with_wings_raised(corner, 0.35 * sin(beat)) * size, laps, course, flow, 0)


@shader_group
def flutter_vertex(
    corner: Vector,
    course: Vector,
    flow: Vector,
    radius: Float,
    travel: Float,
    time: Float,
    loop: Float,
) -> Vector:
    """A butterfly, which each beat of its wings lifts."""
    beat = _beat(time, loop, travel, flow)
    jinks = _beat(time, loop, 0.55, flow, 3)
    wobble = vector(0.7 * sin(jinks), 0, 0.4 * cos(2 * jinks) - 0.2 * sin(beat))
    body = (with_wings_raised(corner, 0.55 + 0.75 * sin(beat)) + wobble) * radius
    return on_circuit(body, cycles(time, loop, course.z), course, flow, 0.3)


@shader_group
def flier_surface(colour: Colour, view: Vector, shade: Colour, key_colour: Colour) -> Surface:
    """Flat colour, which is in half shade from beneath."""
    light = key_colour * mix(0.4, 0.8, smoothstep(-0.5, 0.1, view.z))
    return Surface(illuminate(colour, shade, light), colour)


@shader_group
def fish_vertex(
    corner: Vector,
    course: Vector,
    flow: Vector,
    radius: Float,
    travel: Float,
    time: Float,
    loop: Float,
    key_direction: Vector,
) -> Vector:
    """A wave runs down a fish to its tail. Its shadow lies a little away from the light."""
    beat = _beat(time, loop, travel, flow)
    bend = sin(beat + 5 * corner.y) * 0.13 * (0.6 - corner.y) ** 1.5
    body = vector(corner.x + bend, corner.y, 0) * radius
    aside = key_direction * (0.35, 0.35, 0) * radius + (0, 0, 0.001)
    return on_circuit(body, cycles(time, loop, course.z), course, flow, 0) + aside * corner.z


@shader_group
def fish_surface(
    colour: Colour,
    shallow: Colour,
    corner: Vector,
    flow: Vector,
    view: Vector,
    time: Float,
    loop: Float,
    shade: Colour,
    key_colour: Colour,
    snow_cover: Float,
) -> Cutout:
    """A fish as it shows through water: fainter as it dives, and lost in the mirror from afar."""
    dive = 0.5 + 0.5 * sin(_beat(time, loop, 0.08, flow, 7))
    is_shadow = corner.z < -0.5
    albedo = mix(colour, shallow * 0.6, (0.08 + 0.25 * dive) * (1 - is_shadow))
    clear = smoothstep(0.03, 0.25, view.z) * smoothstep(0.4, 0.1, snow_cover)
    alpha = mix(0.92 - 0.3 * dive, 0.28, is_shadow) * clear
    return Cutout(illuminate(albedo, shade, key_colour * 0.6), albedo, alpha)
