"""The sky: a gradient, the sun and the moon, and clouds."""

from ..builder import Colour, Float, Vector, frame
from ..functions import cross, dot, length, maximum, mix, normalize, saturate, smoothstep
from ..group import shader_group
from .common import noise

SUN_RADIUS = 0.03
MOON_RADIUS = 0.042


@shader_group
def cloud_density(direction: Vector, clouds: Float) -> Float:
    """Above zero inside a cloud. Heaps gather toward the horizon."""
    # A stereographic map has no seam and keeps billows round.
    height = maximum(direction.z, 0)
    heaps = noise(direction * (0.62, 0.62, 0) / (1 + 3.2 * height) + (0.31, 0.12, 0)).x
    dome = direction * (1, 1, 0) / (1 + 1.5 * height)
    billows = 0.2 * noise(dome * 1.15).z + 0.075 * noise(dome * 3.3).z
    return heaps + billows + 0.7 * clouds - 0.98 - 0.2 * smoothstep(0.08, 0.5, height)


@shader_group
def moon_disc(direction: Vector, moon_direction: Vector) -> Colour:
    """A pale disc with darker seas."""
    offset = direction - moon_direction
    disc = smoothstep(MOON_RADIUS, MOON_RADIUS * 0.95, length(offset))
    east = normalize(cross(moon_direction, (0, 0, 1)))
    face = dot(offset, east) * (5, 0, 0) + dot(offset, cross(east, moon_direction)) * (0, 5, 0)
    seas = smoothstep(0.45, 0.6, noise(face).x)
    return mix((1.05, 1.02, 0.85), (0.68, 0.72, 0.72), seas) * disc


@shader_group
def sky_colour(
    direction: Vector,
    sun_direction: Vector,
    moon_direction: Vector,
    key_direction: Vector,
    key_colour: Colour,
    zenith: Colour,
    horizon: Colour,
    cloud_colour: Colour,
    clouds: Float,
) -> Colour:
    """The sky in one direction."""
    with frame("Gradient, with a halo round the key light"):
        clear = mix(horizon, zenith, smoothstep(0, 0.55, direction.z) ** 0.62)
        halo = maximum(dot(direction, key_direction), 0)
        clear += key_colour * (0.09 * halo**14 + 0.22 * halo**200)
    with frame("Sun and moon"):
        sun = smoothstep(SUN_RADIUS, SUN_RADIUS * 0.9, length(direction - sun_direction))
        discs = sun * (4, 3.2, 2) + moon_disc(direction, moon_direction)
        clear += discs * smoothstep(-0.01, 0.01, direction.z)
    with frame("Clouds, bright on the side that faces up and toward the light"):
        heaped = cloud_density(direction, clouds)
        # Fair-weather clouds part round the moon.
        density = heaped - smoothstep(0.5, 0.05, length(direction - moon_direction)) * 0.5
        lightward = normalize(direction + key_direction * 0.012 + (0, 0, 0.016))
        relief = heaped - cloud_density(lightward, clouds)
        exposed = smoothstep(-0.07, 0.02, relief - 0.22 * density)
        cloud = mix(mix(mix(cloud_colour, horizon, 0.6), zenith, 0.22), cloud_colour, exposed)
        cover = smoothstep(0, 0.014, density) * saturate(direction.z * 5) * saturate(10 * clouds)
    return mix(clear, cloud, cover)
