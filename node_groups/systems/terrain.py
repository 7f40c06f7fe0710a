"""The ground, and the normal and tones that the grass shares with it."""

from ..builder import Colour, Float, Number, Vector, frame
from ..functions import dot, length, maximum, mix, normalize, saturate, smoothstep
from ..group import shader_group
from .common import Surface, noise
from .look.light import cel_bands, cloud_shadow, illuminate, under_clouds
from .water import fresnel
from .weather import rain_rings, snow_share, wave_slope, weathered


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
    deep = mix((0.44, 0.6, 0.78), (0.74, 0.66, 0.8), bare)
    return mix((1, 1, 1), deep, foreground * smoothstep(11, 3.5, distance))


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
) -> Surface:
    """Green ground, with worn patches and pebbles on the path, and puddles in flat hollows."""
    with frame("Albedo"):
        layers = noise(position / 4.5)
        worn = 0.86 + 0.14 * smoothstep(0.44, 0.48, mix(layers.x, layers.y, 0.35))
        pebbles = smoothstep(0.7, 0.72, noise(position / 1.9).y) * smoothstep(0.45, 0.6, layers.z)
        tufts = 0.94 + 0.12 * smoothstep(0.4, 0.6, layers.y)
        bare = smoothstep(0.42, 0.5, path + 1.1 * (layers.y - 0.5) * saturate(6 * path))
        rut = mix(0.8, 1.0, smoothstep(0.5, 0.95, path)) * worn * (1 - 0.3 * pebbles)
        # Hills too far off for trees are mottled like a forest.
        crowns = smoothstep(0.3, 0.62, noise(position / 130).z)
        tufts *= mix(1, 0.4 + 0.9 * crowns, smoothstep(170, 260, length(position)))
        dry = mix(colour * (root_tone(distance) * tufts), earth * rut, bare)
        dry *= foreground_tone(distance, bare, foreground)
        snow = snow_share(position, openness * (1 - 0.6 * path), snow_cover)
        drifts = smoothstep(0.5, 0.42, noise(position * (0.045, 0.1, 0)).x) * snow
        albedo = weathered(dry, wetness, snow) * mix((1, 1, 1), (0.82, 0.89, 1.03), drifts)
    with frame("Light"):
        sunlit = key_colour * maximum(dot(lit_normal, key_direction), 0)
        banded = cel_bands(light, key_colour, bands, softness)
        clouded = under_clouds(banded, sunlit, cloud_shadow(position, time, loop, clouds, snow))
        sheen = horizon * (0.12 * wetness * bare * fresnel(lit_normal, view))
        lit = illuminate(albedo, shade, clouded) + sheen
    with frame("Puddles mirror the sky's gradient"):
        low = hollow * (0.4 + 0.6 * path) + 0.25 * path + 1.8 * (0.5 - noise(position / 11).x)
        puddle = smoothstep(0, 0.03, low - mix(2.2, 0.82, wetness)) * (1 - snow)
        rings = rain_rings(position, time, loop, rain)
        surface = normalize(
            wave_slope(position, time, loop) * (0.2 * rain) + rings.slope * 0.3 + (0, 0, 1)
        )
        sky = mix(horizon, zenith, saturate(1.6 * dot(view, surface))) * (1 + 0.8 * rings.crest)
        water = mix(lit * 0.6, sky, 0.25 + 0.75 * fresnel(surface, view))
    return Surface(mix(lit, water, puddle), albedo)
