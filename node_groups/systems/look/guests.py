"""The artist's own models, in the glade's light, wind and weather."""

from ...builder import Colour, Float, Number, Vector
from ...functions import saturate
from ...group import shader_group
from ..common import Cutout
from ..wind import bark_vertex, grass_vertex
from .master import master_surface

# Plants up to this tall bow like grass. Taller ones sway like trees.
LOW_PLANT = 2.5


@shader_group
def guest_surface(
    colour: Colour,
    glow: Colour,
    alpha: Float,
    gloss: Float,
    openness: Number,
    position: Vector,
    view: Vector,
    lit_normal: Vector,
    light: Colour,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    wetness: Float,
    snow_cover: Float,
) -> Cutout:
    """The master material, on a colour, a glow and an alpha that come from the artist's nodes."""
    place = (position, view, lit_normal, light, key_direction, key_colour, shade)
    masks = gloss * (0, 1, 0) + (1, 0, 0)
    surface = master_surface(colour, masks, openness, *place, bands, softness, wetness, snow_cover)
    return Cutout(surface.colour + glow, surface.albedo, alpha)


@shader_group
def plant_vertex(
    plant_height: Float,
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
    snow_cover: Float,
) -> Vector:
    """How far the wind moves a point of any plant whose origin is at its foot."""
    wind = (time, loop, wind_heading, wind_strength, wind_gusts)
    air = (*wind, dragon_position, downwash, gust_reach)
    rise = saturate((position.z - origin.z) / plant_height)
    pliant = plant_height * 0.45 * saturate(1 - plant_height / LOW_PLANT)
    bowing = grass_vertex(origin, rise, pliant, *air, rise * 0.3, snow_cover)
    return bark_vertex(position, origin, *air) + bowing
