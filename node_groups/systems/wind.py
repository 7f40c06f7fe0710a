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
def dragon_gust(
    position: Vector, dragon_position: Vector, downwash: Float, gust_reach: Float
) -> Vector:
    """A level vector away from the dragon, whose length is its gust, from 0 to 1."""
    away = position - dragon_position
    return normalize(away * (1, 1, 0)) * (maximum(1 - length(away) / gust_reach, 0) * downwash)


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
    dragon_position: Vector,
    downwash: Float,
    gust_reach: Float,
    openness: Float,
    snow_cover: Float,
) -> Vector:
    """How far the wind moves a point of a blade. The root stays fixed, and snow bows the rest."""
    gust = mix(0.4, wind_gust(position, time, loop, wind_heading), wind_gusts)
    jiggle = wind_jiggle(position, time, loop, wind_heading) * (1, 1, 0)
    push = (wind_heading * (0.1 + 0.65 * gust) + jiggle * (0.1 + 0.16 * gust)) * wind_strength
    with frame("Pressed outward, in rings, under the dragon's wings"):
        blast = dragon_gust(position, dragon_position, downwash, gust_reach)
        rings = sin(1.3 * length(position - dragon_position) - tau * cycles(time, loop, 1.1))
        push += blast * (1.7 + 0.8 * rings) + jiggle * (0.4 * length(blast))
    with frame("Bow over without stretching"):
        bowed = normalize(push * rise + (0, 0, 1))
        bowed *= 1 - 0.62 * openness * smoothstep(0.3, 1, snow_cover)
        return (bowed - (0, 0, 1)) * (blade_height * rise)


class Sway(NamedTuple):
    offset: Vector
    flutter: Float


@shader_group
def tree_sway(
    position: Vector,
    origin: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
    dragon_position: Vector,
    downwash: Float,
    gust_reach: Float,
) -> Sway:
    """Leans a whole tree from its foot, so that its wood and its leaves stay together."""
    gust = mix(0.4, wind_gust(origin, time, loop, wind_heading), wind_gusts)
    phase = dot(origin, (0.37, 0.61, 0)) + length(position - origin) * -0.2
    rock = sin(tau * cycles(time, loop, 0.3) + phase)
    calm = wind_heading * ((0.5 * gust + 0.4 * rock) * wind_strength)
    with frame("In the dragon's gust, a wide, quick sway takes over"):
        blast = dragon_gust(origin, dragon_position, downwash, gust_reach)
        thrash = blast * (3 + 5 * sin(tau * cycles(time, loop, 1.1) + 2 * phase))
        lean = calm * (1 - length(blast)) + thrash
    with frame("The foot of the trunk is stiff"):
        offset = lean * (0.009 * maximum(position.z - origin.z - 1.2, 0) ** 1.5)
    return Sway(offset, (0.03 + 0.07 * gust) * wind_strength + 0.3 * length(blast))


@shader_group
def bark_vertex(
    position: Vector,
    origin: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
    dragon_position: Vector,
    downwash: Float,
    gust_reach: Float,
) -> Vector:
    """How far the wind moves a point of wood."""
    wind = (time, loop, wind_heading, wind_strength, wind_gusts)
    return tree_sway(position, origin, *wind, dragon_position, downwash, gust_reach).offset


@shader_group
def leaf_vertex(
    position: Vector,
    origin: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
    dragon_position: Vector,
    downwash: Float,
    gust_reach: Float,
) -> Vector:
    """How far the wind moves a corner of a leaf card."""
    wind = (time, loop, wind_heading, wind_strength, wind_gusts)
    sway = tree_sway(position, origin, *wind, dragon_position, downwash, gust_reach)
    return sway.offset + wind_jiggle(position, time, loop, wind_heading) * sway.flutter


@shader_group
def crown_shadow_vertex(
    position: Vector,
    origin: Vector,
    time: Float,
    loop: Float,
    wind_heading: Vector,
    wind_strength: Float,
    wind_gusts: Float,
    dragon_position: Vector,
    downwash: Float,
    gust_reach: Float,
    travel: Float,
    key_direction: Vector,
) -> Vector:
    """Moves a crown's shadow with the leaves, and along the light to spare its sunny side."""
    wind = (time, loop, wind_heading, wind_strength, wind_gusts)
    blown = leaf_vertex(position, origin, *wind, dragon_position, downwash, gust_reach)
    return blown - key_direction * travel
