"""Still water, which freezes from its edges."""

from ...builder import Colour, Float, Vector, frame
from ...functions import absolute, mix, saturate, smoothstep
from ...group import shader_group
from ..common import noise
from ..look.light import cel_bands, illuminate
from ..water import Mirror, fresnel
from ..weather import SNOW, snow_share
from .calendar import in_season

# Water deeper than this many metres stays open, as the sea does.
DEEPEST_ICE = 1.6


@shader_group
def frozen_depth(month: Float) -> Float:
    """The depth out to which water is frozen. It is under zero while there is no ice."""
    # It creeps through the shallows, or a small pond would freeze within days.
    winter = in_season(month, 12.5, 14.6, 2.1)
    return mix(-0.2, DEEPEST_ICE, winter * (0.6 + 0.4 * winter**3))


@shader_group
def ice_share(month: Float, depth: Float, position: Vector) -> Float:
    """0 on open water. Ice starts thin and clear, and is 1 where it has thickened."""
    layers = noise(position / 9) - 0.5
    # Uneven, or a level bed would freeze all at once.
    beyond = depth * (1 + 1.3 * layers.x) + 0.1 * layers.z - frozen_depth(month)
    return 0.3 * smoothstep(0.02, -0.02, beyond) + 0.7 * smoothstep(0, -0.3, beyond)


@shader_group
def iced_surface(
    water_colour: Colour,
    water_albedo: Colour,
    water_mirror: Float,
    ice: Float,
    shallow: Colour,
    deep: Colour,
    depth: Float,
    position: Vector,
    view: Vector,
    lit_normal: Vector,
    light: Colour,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    snow_cover: Float,
) -> Mirror:
    """Ice over water: clear and cracked in the middle, and white with rime at the bank."""
    with frame("Albedo"):
        layers = noise(position * (1 / 26, 1 / 15, 0))
        cracks = smoothstep(0.006, 0.001, absolute(layers.x - 0.5))
        rime = smoothstep(0.3, 0.02, depth + 0.5 * (layers.y - 0.5))
        drifts = smoothstep(0.5, 0.62, mix(layers.x, layers.z, 0.5))
        white = saturate(
            0.2 + 0.7 * rime + 0.25 * drifts + 0.3 * cracks * smoothstep(0.4, 0.55, layers.z)
        )
        white = mix(white, 1.0, snow_share(position, 0.6, snow_cover))
        albedo = mix(mix(shallow, deep, 0.8) * (0.9, 0.9, 1.25), SNOW, white)
    with frame("Light, and a dull mirror"):
        mirror = 0.6 * fresnel(lit_normal, view) * (1 - white)
        lit = illuminate(albedo, shade, 0.75 * cel_bands(light, key_colour, bands, softness))
    return Mirror(
        mix(water_colour, lit * (1 - mirror), ice),
        mix(water_albedo, albedo, ice),
        mix(water_mirror, mirror, ice),
    )
