"""What the ground of an open country has besides: snow on its peaks, scree, and far woods."""

from typing import NamedTuple

from ..builder import Colour, Float, Vector, frame
from ..functions import dot, luma, maximum, minimum, mix, normalize, saturate, smoothstep, vector
from ..group import shader_group
from ..shell import Overrides, Shell, source_of
from .common import Cutout, noise
from .look.light import cel_bands, cloud_shadow, illuminate
from .rock import terraced
from .weather import SNOW


class Fell(NamedTuple):
    """As an `Outcrop`, with where snow lies all year, and where it is blue in its hollows."""

    lit_normal: Vector
    is_rock: Float
    rock_depth: Float
    rock_tone: Float
    rock_shift: Vector
    is_snow: Float
    snow_hollows: Float


@shader_group
def country_noise(position: Vector) -> Vector:
    """Noise that is not stretched on a steep face."""
    return noise((position + vector(position.z, position.z, 0) * 0.45) / 70)


@shader_group
def fell_relief(
    lit_normal: Vector,
    is_rock: Float,
    rock_depth: Float,
    rock_tone: Float,
    rock_shift: Vector,
    ground_rock: Float,
    ground_scree: Float,
    ground_snow: Float,
    layers: Vector,
    position: Vector,
    normal: Vector,
    distance: Float,
) -> Fell:
    """Scree buries the crags, and snow lies on their ledges first."""
    edge = 0.004 + 0.00006 * minimum(distance, 1500)
    with frame("On far ranges, rock and turf part in broad shapes and not ledge by ledge"):
        broad = ground_rock - 0.55 + 0.5 * (layers.x - 0.5) * saturate(4 * ground_rock)
        rock_depth = mix(rock_depth, broad, smoothstep(250, 550, distance))
    with frame("No turf holds on the barest rock"):
        rock_depth += 0.6 * smoothstep(0.8, 1, ground_rock)
        is_rock = smoothstep(0, edge, rock_depth)
    with frame("Scree is pale and smooth from afar, and stones from near by"):
        near = smoothstep(110, 25, distance)
        stones = noise(position / 7).z - 0.5
        spill = 0.7 * (layers.y - 0.5) + 0.35 * stones * near
        is_scree = smoothstep(0, edge, ground_scree - 0.5 + spill * saturate(4 * ground_scree))
        tone = 0.07 + 0.25 * (layers.y - 0.5) + terraced(stones, 5) * (0.3 + 0.3 * near)
    with frame("Snow"):
        # Near by it lies in round drifts: the edge of each small ledge would tear it to rags.
        drifts = layers.z - 0.5 + 0.12 * stones
        ledges = (lit_normal.z - normal.z) * is_rock * (0.5 - 0.3 * smoothstep(90, 300, distance))
        lying = mix(ledges, 0.2 * drifts, near) + 0.25 * (layers.x + layers.y - 1)
        depth = ground_snow - 0.5 + lying * saturate(4 * ground_snow)
        is_snow = smoothstep(0, edge, depth)
        hollows = near * smoothstep(0.16, -0.3, terraced(drifts + 0.25 * stones, 6))
        hollows = maximum(hollows, near * smoothstep(0.02, 0.012, depth))
    with frame("Far off, the mountain's own planes must outweigh its crags"):
        calm = maximum(
            0.8 * maximum(is_scree, is_snow), 0.25 * smoothstep(60, 260, distance) * is_rock
        )
    return Fell(
        normalize(mix(lit_normal, normal, calm)),
        maximum(is_rock, is_scree),
        maximum(rock_depth, is_scree),
        mix(rock_tone * (1 - calm), tone, is_scree),
        rock_shift,
        is_snow,
        hollows,
    )


@shader_group
def snow_capped(
    colour: Colour,
    albedo: Colour,
    alpha: Float,
    is_snow: Float,
    snow_hollows: Float,
    is_rock: Float,
    lit_normal: Vector,
    distance: Float,
    light: Colour,
    key_direction: Vector,
    key_colour: Colour,
    shade: Colour,
    bands: Float,
    softness: Float,
    horizon: Colour,
    zenith: Colour,
    fog_density: Float,
) -> Cutout:
    """A surface under the snow of the peaks, which is warm in the sun and blue in the shade."""
    with frame("From afar, a face that is turned from the light is one deep blue shape"):
        facing = dot(lit_normal, key_direction)
        sunny = mix((0.66, 0.72, 0.8), (1.04, 1.04, 0.92), smoothstep(0.66, 0.72, facing))
        # Blue light alone would turn warm rock grey.
        blue = shade * (0.58, 0.58, 0.7) * (luma(colour) / maximum(luma(shade), 0.001))
        shaded = mix(colour * (0.46, 0.62, 0.8), blue, 0.6)
        sides = mix(colour * sunny, shaded, smoothstep(0.36, 0.28, facing))
        colour = mix(colour, sides, is_rock * smoothstep(30, 160, distance))
    skylit = shade * (1.0 + 0.35 * lit_normal.z) + luma(shade) * (0, 0.06, 0.3)
    banded = cel_bands(light, key_colour, bands, softness) * (0.74, 0.62, 0.46)
    with frame("Near by, the full sun would burn its forms out"):
        banded *= mix((0.84, 0.78, 0.4), (1, 1, 1), smoothstep(40, 160, distance))
        lit = illuminate(mix(SNOW, (0.6, 0.72, 1.06), snow_hollows), skylit, banded)
    with frame("Far ranges are pale blue, or they would vie with the near peaks"):
        aloof = smoothstep(650, 1600, distance) * (0.3 + 0.15 * is_rock) * saturate(3 * fog_density)
        seen = mix(mix(colour, lit, is_snow), mix(horizon, zenith, 0.65), aloof)
    return Cutout(seen, mix(albedo, SNOW, is_snow), alpha)


@shader_group
def painted_patches(colour: Colour, layers: Vector, distance: Float) -> Colour:
    """Far turf in flat patches with brushed edges. Between the land's vertices it is a blur."""
    total, ragged = colour.x + colour.y + 0.001, layers.y - 0.5
    warmth = terraced(colour.x / total + 0.03 * ragged, 14)
    lightness = terraced(total**0.5 + 0.05 * ragged, 8) ** 2
    flat = vector(warmth, 1 - warmth, colour.z / total) * lightness
    return mix(colour, flat, 0.85 * smoothstep(50, 140, distance))


@shader_group
def far_shadows(
    clouds: Float, position: Vector, distance: Float, time: Float, loop: Float
) -> Colour:
    """A tone for the far land, which the shadows of whole banks of cloud part into masses."""
    cover = clouds + 0.3 * saturate(4 * clouds)
    held = cloud_shadow(position / (15, 9, 15), time, loop, minimum(cover, 0.54), 0)
    return mix((1, 1, 1), (0.52, 0.64, 0.9), 2 * held * smoothstep(80, 190, distance))


@shader_group
def far_canopy(ground_woods: Float, layers: Vector) -> Float:
    """Where the far land is wooded, as 1 or 0. The edge is as round as crowns."""
    ragged = 0.7 * (layers.z - 0.5) + 0.5 * (layers.x - 0.5)
    return smoothstep(0.46, 0.54, ground_woods + ragged * saturate(4 * ground_woods))


def open_country(overrides: Overrides) -> Overrides:
    """Has the land's material draw all this."""
    turf = source_of(overrides, "colour")

    def relief(shell: Shell) -> Fell:
        weights = (shell[f"ground_{name}"] for name in ("rock", "scree", "snow"))
        return shell.call(fell_relief, *shell["usual_relief"], *weights, shell["country_noise"])

    def colour(shell: Shell) -> Colour:
        # Near woods are the shade under their trees, and far ones the crowns themselves.
        wooded = mix((0.42, 0.6, 0.7), (0.46, 0.66, 0.72), smoothstep(300, 700, shell["distance"]))
        patches = painted_patches(turf(shell), shell["country_noise"], shell["distance"])
        patches *= shell.call(far_shadows, shell["usual_clouds"])
        return patches * mix(wooded, (1, 1, 1), shell["treeless"])

    return {
        # From afar the shadows of clouds would show as a pattern of spots.
        "clouds": lambda shell: shell["usual_clouds"] * smoothstep(330, 90, shell["distance"]),
        "country_noise": lambda shell: shell.call(country_noise),
        "treeless": lambda shell: 1 - far_canopy(shell["ground_woods"], shell["country_noise"]),
        "colour": colour,
        "relief": relief,
        "surface": lambda shell: shell.call(
            snow_capped,
            *shell["usual_surface"],
            shell["relief"].is_snow,
            shell["relief"].snow_hollows,
        ),
    }
