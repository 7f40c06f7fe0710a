"""The sea: its colour by depth, its swell, and the surf on its shore.

Its mesh has the `depth` of the water, the metres that a wave has yet to `travel` to the shore, and
the strength of the surf as `foam`.
"""

from math import tau

from ..builder import Colour, Float, Vector, frame, math
from ..functions import (
    absolute,
    cos,
    dot,
    maximum,
    minimum,
    mix,
    normalize,
    saturate,
    sin,
    smoothstep,
    vector,
)
from ..group import shader_group
from .common import Surface, cycles, noise, texture
from .look.light import cel_bands, cloud_shadow, illuminate, under_clouds
from .weather import rain_rings

# Metres by which the wash rises and falls on the shore.
WASH = 0.11
FOAM = (0.9, 0.95, 1.0)


@shader_group
def breakers(position: Vector, time: Float, loop: Float) -> Float:
    """How many waves have reached the shore here. They come in at a slant, and not all at once."""
    slant = 0.3 * sin(dot(position, (0.061, 0.043, 0))) + 0.16 * sin(dot(position, (-0.1, 0.15, 0)))
    return cycles(time, loop, 0.15) + slant


@shader_group
def sea_vertex(position: Vector, depth: Float, foam: Float, time: Float, loop: Float) -> Vector:
    """Each wave lifts the shallows, so the water runs up a beach and draws back."""
    rise = cos(tau * (breakers(position, time, loop) - 0.28))
    return vector(0, 0, WASH * rise * minimum(foam, 1) * smoothstep(0.9, 0.3, depth))


@shader_group
def sea_normal(position: Vector, depth: Float, time: Float, loop: Float, ripples: Float) -> Vector:
    """Long-crested waves that cross one another, and die down in the shallows."""
    swell = texture("waves", position / (46, 19, 1) - vector(0, cycles(time, loop, 0.05), 0))
    across = vector(dot(position, (0.11, 0.05, 0)), dot(position, (-0.09, 0.2, 0)), 0)
    chop = texture("waves", across - vector(0, cycles(time, loop, 0.15), 0))
    slope = (swell.vector("Color") + chop.vector("Color") - 1) * (1, 1, 0)
    return normalize(slope * (ripples * mix(1.5, 4.0, smoothstep(0, 3, depth))) + (0, 0, 1))


@shader_group
def surf_share(
    position: Vector, water: Float, travel: Float, foam: Float, time: Float, loop: Float
) -> Float:
    """1 on white water, and a half on thin foam. `water` is the depth with the wash."""
    wave = breakers(position, time, loop)
    surge = vector(sin(tau * wave), cos(tau * wave), 0) * 0.012
    broad, fine = noise(position / 37) - 0.5, noise(position / 13 + surge) - 0.5
    with frame("A net of foam, which closes up where there is more of it"):
        net = 0.5 - 1.6 * fine.z + 0.7 * fine.y
    with frame("Each wave has a sharp front, and a wake that thins out behind"):
        behind = math(
            "FRACT", 0.34 * maximum(travel, 0) ** 0.66 + wave + 0.2 * broad.x + 0.07 * fine.x
        )
        grown = smoothstep(30 * foam, 3 * foam, travel + 40 * broad.x) * smoothstep(5.5, 1, water)
        froth = grown * (0.6 * (1 - behind) ** 9 + 0.62 * (1 - behind) ** 2)
    with frame("Water churns at the foot of rock, and a line of foam edges the wash"):
        churn = smoothstep(8 + 2 * cos(tau * wave), 0.5, travel + 9 * broad.y)
        froth = maximum(froth, 0.95 * churn * smoothstep(0.2, 0.8, water / (travel + 0.5) * 2.5))
        froth = maximum(froth, smoothstep(0.17, 0.04, water) * 0.75) * saturate(4 * foam)
    cover = froth + 0.62 * (net - 0.5) * saturate(5 * froth)
    with frame("It ends in scallops, short of the straight edges where the sheet meets the sand"):
        cover *= smoothstep(0.022, 0.028, water + 0.06 * fine.z + 0.04 * fine.y)
    return 0.35 * smoothstep(0.26, 0.34, cover) + 0.65 * smoothstep(0.52, 0.58, cover)


@shader_group
def sea_surface(
    shallow: Colour,
    deep: Colour,
    sand: Colour,
    depth: Float,
    travel: Float,
    foam: Float,
    position: Vector,
    view: Vector,
    distance: Float,
    lit_normal: Vector,
    light: Colour,
    time: Float,
    loop: Float,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    zenith: Colour,
    horizon: Colour,
    clouds: Float,
    overcast: Float,
    bands: Float,
    softness: Float,
    wind_strength: Float,
    rain: Float,
) -> Surface:
    """Sand shows through the shallows, and the deeps darken toward the horizon."""
    water = depth + sea_vertex(position, depth, foam, time, loop).z
    patches = noise(position / 120)
    with frame("The colour of the water, with beds of weed and lanes of wind"):
        murk = water * (0.35 + 1.3 * patches.x)
        albedo = mix(sand * (0.7, 0.92, 0.95), shallow, smoothstep(-0.25, 0.7, water))
        albedo = mix(sand * (0.62, 0.6, 0.58), albedo, smoothstep(0.01, 0.07, water))
        albedo = mix(albedo, deep * (0.9, 1.25, 1.1), smoothstep(0.5, 4.2, murk))
        albedo = mix(albedo, deep * (0.62, 0.62, 0.88), smoothstep(3.5, 12, murk))
        weed = smoothstep(0.56, 0.62, mix(patches.y, patches.z, 0.4)) * smoothstep(0.7, 1.6, water)
        albedo = mix(albedo, deep * (0.6, 0.85, 0.72), 0.5 * weed * smoothstep(6, 2.5, water))
        lanes = noise(position / (900, 330, 1))
        albedo *= 1 + 0.3 * smoothstep(0.5, 0.6, mix(lanes.x, lanes.y, 0.3)) * smoothstep(
            3, 8, water
        )
    with frame("Waves are dark toward the eye, and have the sky on their backs"):
        tilt = dot(lit_normal * (1, 1, 0), normalize(view * (1, 1, 0)))
        albedo *= 1 - 0.2 * smoothstep(0.035, 0.06, tilt)
        backs = smoothstep(-0.06, -0.085, tilt)
        mirror = (0.04 + 0.12 * smoothstep(0.5, 0, absolute(view.z))) * (1 + 1.2 * backs)
    with frame("White water"):
        caps = noise(position / (52, 21, 1) - vector(0, cycles(time, loop, 0.05), 0))
        breaking = caps.y + 0.1 * sin(tau * (cycles(time, loop, 0.2) + 4 * patches.y))
        caps = smoothstep(0, 0.02, breaking + 0.3 * caps.x - 1.1 + 0.05 * minimum(wind_strength, 2))
        white = maximum(
            surf_share(position, water, travel, foam, time, loop),
            0.85 * caps * smoothstep(2, 5, water) * smoothstep(25, 70, distance),
        )
        white = maximum(white, 0.4 * rain_rings(position, time, loop, rain).crest)
        albedo = mix(albedo, FOAM, white)
    with frame("Light, the sky's image, and glitter under the key light"):
        sunlit = key_colour * maximum(dot(lit_normal, key_direction), 0)
        banded = mix(light, cel_bands(light, key_colour, bands, softness), 0.25)
        clouded = under_clouds(
            banded, sunlit, 0.6 * cloud_shadow(position / 3, time, loop, clouds, white)
        )
        # Under a low sun the sea takes more of the horizon's glow.
        is_low = smoothstep(0.35, 0.1, key_direction.z)
        sky, mirror = mix(horizon, zenith, 0.6 - 0.3 * is_low), mirror * (1 + 0.7 * is_low)
        lit = mix(illuminate(albedo, shade, clouded), sky, mirror * (1 - white))
        facing = maximum(dot(lit_normal, normalize(key_direction + view)), 0)
        glitter = smoothstep(0.9975, 0.999, facing) + 0.3 * facing**60 * smoothstep(
            20, 300, distance
        )
    return Surface(lit + clouded * (0.6 * glitter * (1 - overcast) * (1 - white)), albedo)
