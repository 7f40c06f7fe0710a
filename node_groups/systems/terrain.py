"""The ground, and the normal and tones that the grass shares with it."""

from typing import NamedTuple

from ..builder import Colour, Float, Number, Vector, frame
from ..functions import (
    dot,
    length,
    luma,
    maximum,
    minimum,
    mix,
    normalize,
    saturate,
    smoothstep,
    vector,
)
from ..group import shader_group
from .common import Cutout, noise, texture
from .ground_materials import forest_floor, soils
from .look.light import DIMMEST_KEY, cel_bands, cloud_shadow, illuminate, under_clouds
from .moss import MOSS_TILE
from .rock import bedrock, rock_ambience, rock_canvas, rock_facets, violet_shade
from .water import fresnel
from .weather import rain_rings, snow_share, weathered

# Metres across the texture of rock, at each of its three sizes.
BLOCK_TILE, CRAG_TILE, BUTTRESS_TILE = 10.0, 88.0, 430.0


@shader_group
def turf_normal(normal: Vector, key_direction: Vector) -> Vector:
    """Leans the ground's normal toward a low light, which upright blades would still catch."""
    return normalize(normal + key_direction * (0.55 * smoothstep(0.65, 0.15, key_direction.z)))


@shader_group
def root_tone(distance: Float) -> Float:
    """Darkens the ground between near blades. Far off, only their tips show."""
    return mix(0.55, 1.0, smoothstep(3, 26, distance))


@shader_group
def foreground_tone(distance: Float, bare: Number, foreground: Float) -> Colour:
    """A deep, cool tone near the eye, as a painter would frame the lit middle distance."""
    # The grass's tone would turn bare earth grey.
    deep = mix((0.3, 0.54, 0.66), (0.74, 0.64, 0.74), bare)
    return mix((1, 1, 1), deep, foreground * smoothstep(12, 3.5, distance))


@shader_group
def drift_share(position: Vector, snow_cover: Float) -> Float:
    """Where snow is blue with the shade of a drift."""
    return smoothstep(0.5, 0.42, noise(position * (0.045, 0.1, 0)).x) * (snow_cover > 0)


@shader_group
def puddle_share(hollow: Float, path: Float, position: Vector, wetness: Float) -> Float:
    """Where water stands, as 1 or 0: first in the hollows of a path."""
    low = hollow * (0.4 + 0.6 * path) + 0.25 * path + 1.8 * (0.5 - noise(position / 11).x)
    return smoothstep(0, 0.03, low - mix(2.2, 0.82, wetness)) * (wetness > 0)


class Outcrop(NamedTuple):
    """`rock_depth` grows from 0 at the edge of the turf.

    `rock_shift` is added to a position, so that a texture lies on the rock unstretched.
    """

    lit_normal: Vector
    is_rock: Float
    rock_depth: Float
    rock_tone: Float
    rock_shift: Vector


@shader_group
def ground_relief(
    ground_rock: Float, position: Vector, normal: Vector, distance: Float, key_direction: Vector
) -> Outcrop:
    """Crags and blocks that break through the turf as the weight of rock rises."""
    canvas = rock_canvas(position, normal)
    crags = rock_facets(position, *canvas, CRAG_TILE)
    with frame("One read gives blocks near the eye, and buttresses where those would be speckle"):
        near, far = smoothstep(130, 20, distance), smoothstep(130, 330, distance)
        is_far = distance > 130
        tile = mix(BLOCK_TILE, BUTTRESS_TILE, is_far)
        # Buttresses are strata turned on end, so they run down a face.
        across = mix(canvas.across, canvas.upward * 0.8, is_far)
        upward = mix(canvas.upward, canvas.across + canvas.upward * 0.2, is_far)
        others = rock_facets(position + crags.lean * (4 * near), across, upward, tile)
        boldness = 1 - 0.6 * near - 0.6 * far
        lean = crags.lean * (2.2 * boldness) + others.lean * (2 * near + 2 * far)
        tone = crags.tone * (boldness - 0.3 * near) + others.tone * (1.1 * near + 0.5 * far)
    with frame("Turf holds on the ledges"):
        jutting = 0.85 * crags.bareness + 0.6 * near * others.bareness
        depth = minimum(ground_rock - 0.6 + jutting, 3 * (ground_rock - 0.27 + 0.1 * jutting))
        is_rock = smoothstep(0, 0.002 + 0.0004 * minimum(distance, 100), depth)
    hewn = mix(turf_normal(normal, key_direction), normal + lean, is_rock)
    shift = vector(dot(position, canvas.across), dot(position, canvas.upward), 0) - position
    return Outcrop(normalize(hewn), is_rock, depth, tone, shift * (depth > 0))


@shader_group
def ground_surface(
    colour: Colour,
    earth: Colour,
    path: Float,
    hollow: Float,
    openness: Float,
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
    bands: Float,
    softness: Float,
    foreground: Float,
    rain: Float,
    wetness: Float,
    snow_cover: Float,
    pale: Colour,
    stone: Colour,
    green: Colour,
    leaf: Colour,
    ground_dirt: Float,
    ground_sand: Float,
    ground_moss: Float,
    ground_needles: Float,
    ground_litter: Float,
    is_rock: Float,
    rock_depth: Float,
    rock_tone: Float,
    rock_shift: Vector,
    treeless: Float,
) -> Cutout:
    """Turf and the ground's materials, a worn path, and puddles in flat hollows.

    The alpha is 0 on turf, for a sheet over the artist's own ground.
    """
    with frame("Albedo"):
        layers = noise(position / 4.5)
        worn = 0.86 + 0.14 * smoothstep(0.44, 0.48, mix(layers.x, layers.y, 0.35))
        cushions = texture("moss", (position + rock_shift) / MOSS_TILE)
        pebbles = smoothstep(0.7, 0.72, cushions.number("Alpha")) * smoothstep(0.45, 0.6, layers.z)
        tufts = 0.94 + 0.12 * smoothstep(0.4, 0.6, layers.y)
        is_path = smoothstep(0.42, 0.5, path + 1.1 * (layers.y - 0.5) * saturate(6 * path))
        trodden = earth * (worn * (1 - 0.3 * pebbles))
        rut = mix(0.8, 1.0, smoothstep(0.5, 0.95, path))
        # Too far off for trees, the dark greens are mottled like a forest, unless treeless.
        far = noise(position / 130)
        crowns = smoothstep(0.3, 0.62, far.z)
        is_afar = smoothstep(170, 260, length(position)) * smoothstep(60, 140, distance)
        is_wooded = smoothstep(0.3, 0.2, luma(colour))
        tufts *= mix(1, 0.42 + 0.5 * crowns, is_afar * is_wooded * (1 - treeless))
        turf = colour * (root_tone(distance) * tufts)
        soil = soils(turf, trodden, pale, ground_dirt, ground_sand, position, distance, layers)
    with frame("Rock, which is dark under the lip of the turf"):
        face = bedrock(stone, rock_tone, position, distance, far.x, cushions.vector("Color"))
        face *= mix((0.6, 0.66, 0.7), (1, 1, 1), smoothstep(0.02, 0.05, rock_depth))
    with frame("What lies on top"):
        dry, bare, covered = forest_floor(
            mix(mix(soil.albedo, face, is_rock), trodden * rut, is_path),
            maximum(maximum(soil.bare, is_rock), is_path),
            green,
            leaf,
            ground_moss,
            ground_needles,
            ground_litter,
            position,
            distance,
            layers,
            cushions.vector("Color"),
        )
        dry *= foreground_tone(distance, bare, foreground * (1 - 0.7 * is_rock))
        holding = mix(1.0, smoothstep(0.45, 0.85, lit_normal.z), is_rock)
        snow = snow_share(position, openness * holding * (1 - 0.6 * path), snow_cover)
        # From afar the drifts would show their repeat, so there the woods shade the snow.
        woods = is_wooded * (2.4 - 1.6 * crowns) * (1 - treeless)
        drifts = mix(drift_share(position, snow_cover), woods, smoothstep(50, 130, distance)) * snow
        albedo = weathered(dry, wetness, snow) * mix((1, 1, 1), (0.82, 0.89, 1.03), drifts)
    with frame("Light"):
        sunlit = key_colour * maximum(dot(lit_normal, key_direction), 0)
        banded = cel_bands(light, key_colour, bands, softness)
        clouded = under_clouds(banded, sunlit, cloud_shadow(position, time, loop, clouds, snow))
        sheen = horizon * (0.12 * wetness * bare * fresnel(lit_normal, view))
        ambience = rock_ambience(lit_normal, key_direction, key_colour, shade) * is_rock
        # Blue shade alone would turn brown litter to mud, and a path to asphalt.
        is_shaded = smoothstep(0.3, 0.05, luma(light) / maximum(luma(key_colour), DIMMEST_KEY))
        bounce = 0.13 * bare * (1 - is_rock) * mix(1.0, is_shaded, is_path) * (1 - snow)
        ambience += key_colour * bounce
        lit = illuminate(albedo, shade, clouded + ambience) + sheen
        lit += violet_shade(albedo, light, key_colour, shade) * (0.8 * is_rock)
    with frame("Puddles mirror the sky's gradient"):
        puddle = puddle_share(hollow, path, position, wetness) * (1 - snow)
        rings = rain_rings(position, time, loop, rain)
        surface = normalize(rings.slope * 0.3 + (0, 0, 1))
        sky = mix(horizon, zenith, saturate(1.6 * dot(view, surface))) * (1 + 0.8 * rings.crest)
        water = mix(lit * 0.6, sky, 0.25 + 0.75 * fresnel(surface, view))
    return Cutout(mix(lit, water, puddle), albedo, covered > 0.5)
