"""One wind field, and how each kind of plant gives way to it."""

from math import tau
from typing import NamedTuple

from ..builder import Float, Vector, frame
from ..functions import cross, dot, length, maximum, mix, normalize, sin, smoothstep, vector
from ..group import shader_group
from .common import cycles, noise

GUST_TILE = 60
JIGGLE_TILE = 11


@shader_group
def wind_gust(position: Vector, time: Float, loop: Float, wind_heading: Vector) -> Float:
    """Broad fronts, from 0 to 1, that travel downwind."""
    along = dot(position, wind_heading) / GUST_TILE - cycles(time, loop, 3 / GUST_TILE)
    across = cross(position, wind_heading).z / GUST_TILE
    # Twice as many tiles along the wind make the fronts long and narrow.
    layers = noise(vector(along * 2, across, 0))
    return smoothstep(0.4, 0.75, mix(layers.x, layers.y, 0.2))


@shader_group
def wind_jiggle(position: Vector, time: Float, loop: Float, wind_heading: Vector) -> Vector:
    """A fine, fast flutter, up to about 1 long."""
    slanted = position + vector(position.z, position.z, 0) * 0.6
    along = dot(slanted, wind_heading) / JIGGLE_TILE - cycles(time, loop, 1.2 / JIGGLE_TILE)
    layers = noise(vector(along, cross(slanted, wind_heading).z / JIGGLE_TILE, 0)) - 0.5
    return vector(layers.y, layers.z, layers.x) * 2.5


@shader_group
def grass_vertex(
    position: Vector,
    rise: Float,
    blade_height: Float,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
) -> Vector:
    """How far the wind moves a point of a blade. The root stays fixed."""
    gust = mix(0.4, wind_gust(position, time, loop, wind_heading), wind_gusts)
    jiggle = wind_jiggle(position, time, loop, wind_heading) * (1, 1, 0)
    push = (wind_heading * (0.1 + 0.65 * gust) + jiggle * (0.1 + 0.16 * gust)) * wind_strength
    with frame("Bow over without stretching"):
        bowed = normalize(push * rise + (0, 0, 1))
        return (bowed - (0, 0, 1)) * (blade_height * rise)


class Sway(NamedTuple):
    offset: Vector
    gust: Float


@shader_group
def tree_sway(
    position: Vector,
    origin: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
) -> Sway:
    """A whole tree leans from its foot, so that its wood and its leaves stay together."""
    gust = mix(0.4, wind_gust(origin, time, loop, wind_heading), wind_gusts)
    phase = dot(origin, (0.37, 0.61, 0)) + length(position - origin) * -0.2
    rock = sin(tau * cycles(time, loop, 0.3) + phase)
    height = maximum(position.z - origin.z, 0)
    lean = (0.5 * gust + 0.4 * rock) * wind_strength * 0.008 * height**1.5
    return Sway(wind_heading * lean, gust)


@shader_group
def bark_vertex(
    position: Vector,
    origin: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
) -> Vector:
    """How far the wind moves a point of wood."""
    return tree_sway(position, origin, time, loop, wind_heading, wind_strength, wind_gusts).offset


@shader_group
def leaf_vertex(
    position: Vector,
    origin: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
) -> Vector:
    """How far the wind moves a corner of a leaf card."""
    sway = tree_sway(position, origin, time, loop, wind_heading, wind_strength, wind_gusts)
    flutter = wind_jiggle(position, time, loop, wind_heading)
    return sway.offset + flutter * ((0.03 + 0.07 * sway.gust) * wind_strength)
