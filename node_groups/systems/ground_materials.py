"""What lies on the ground besides turf: dirt, sand, rock, moss, needles and fallen leaves."""

from typing import NamedTuple

from ..builder import Colour, Float, Number, Vector, frame
from ..functions import dot, maximum, mix, saturate, sin, smoothstep, vector
from ..group import shader_group
from .common import texture
from .moss import moss_cushions, moss_depth

# Metres across the texture of litter.
LITTER_TILE = 2.1


class Covered(NamedTuple):
    """An albedo, and the share of it that is not green."""

    albedo: Colour
    bare: Float


@shader_group
def wandering_edge(weight: Float, noise: Float) -> Float:
    """1 where a weight passes about a half. The edge is crisp, however coarse the ground is."""
    return smoothstep(0.485, 0.515, weight + (noise - 0.5) * saturate(4 * weight))


@shader_group
def fallen_leaves(
    albedo: Colour, leaf: Colour, amount: Number, leaves: Colour, distance: Float
) -> Covered:
    """An albedo under leaves of about the colour `leaf`: a few at a low `amount`, and all at 1.

    `leaves` is a texel of the texture "litter". Far off they merge into one calm tone.
    """
    far = smoothstep(5, 13.5, distance)
    single = smoothstep(0, 0.05, leaves.z + 1.15 * amount - 1.05)
    share = mix(single, smoothstep(0.1, 0.8, amount), far)
    hue = mix((0.82, 0.68, 0.85), (1.12, 1.42, 1.3), mix(leaves.y, 0.48, far))
    with frame("Where they lie thick, older ones fill the gaps"):
        mould = smoothstep(0.45, 0.75, amount)
        under = mix(albedo, leaf * (0.42, 0.44, 0.55), mould)
    fresh = leaf * hue * (0.25 + 1.3 * mix(leaves.x, 0.52, far))
    return Covered(mix(under, fresh, share), maximum(share, mould))


@shader_group
def soils(
    turf: Colour,
    earth: Colour,
    pale: Colour,
    dirt: Float,
    sand: Float,
    position: Vector,
    distance: Float,
    layers: Vector,
) -> Covered:
    """Turf, with dark earth and rippled sand. `layers` is noise."""
    wander = mix(layers.x, layers.y, 0.3)
    with frame("Earth is darkest under the lip of the turf"):
        is_dirt = wandering_edge(dirt, wander)
        soil = earth * mix(
            (0.27, 0.24, 0.25), (0.46, 0.41, 0.38), wandering_edge(dirt - 0.07, wander)
        )
    with frame("Sand"):
        is_sand = wandering_edge(sand, 1 - wander)
        ripples = sin(dot(position, (16, 27, 0)) + 14 * layers.x) * smoothstep(13, 3, distance)
        drift = pale * mix(
            (1, 1, 1),
            (0.9, 0.87, 0.85),
            smoothstep(0.3, 0.9, ripples) * smoothstep(0.4, 0.6, layers.z),
        )
    return Covered(mix(mix(turf, soil, is_dirt), drift, is_sand), maximum(is_dirt, is_sand))


class Floor(NamedTuple):
    """As `Covered`, with the share that is anything but turf."""

    albedo: Colour
    bare: Float
    covered: Float


@shader_group
def forest_floor(
    albedo: Colour,
    bare: Float,
    green: Colour,
    leaf: Colour,
    moss: Float,
    needles: Float,
    litter: Float,
    position: Vector,
    distance: Float,
    layers: Vector,
    cushions: Colour,
) -> Floor:
    """An albedo under needles, moss and leaves, in that order."""
    fallen, far = texture("litter", position / LITTER_TILE), smoothstep(5, 13.5, distance)
    leaf *= mix(
        (0.8, 0.78, 0.85), (1.15, 1.25, 1.1), smoothstep(0.4, 0.56, mix(layers.z, layers.y, 0.25))
    )
    with frame("Needles"):
        straws = mix(fallen.number("Alpha"), 0.45, far)
        is_needles = wandering_edge(needles, mix(layers.x, straws + 0.05, 0.5))
        albedo = mix(albedo, leaf * (0.8, 0.82, 0.9) * (0.1 + 1.7 * straws), is_needles)
    with frame("Moss"):
        liking = moss * (0.5 + 0.8 * layers.x)
        lush = green * mix((1, 1, 1), (1.45, 1.2, 0.9), smoothstep(0.25, 0.75, layers.z))
        # Far off, broad mounds take over from the cushions, which would be speckle.
        mounds = vector(0.5, 0.5, 0.5 + 0.8 * (layers.z - 0.5) + 0.35 * (layers.y - 0.5))
        cushions = mix(cushions, mounds, 0.25 + 0.5 * far)
        albedo = moss_cushions(albedo, lush, liking, cushions)
        is_moss = smoothstep(-0.012, 0.012, moss_depth(liking, cushions.x))
    with frame("Leaves lie in drifts"):
        amount = saturate(litter * (0.5 + 1.2 * layers.z))
        leaves = fallen_leaves(albedo, leaf, amount, fallen.vector("Color"), distance)
    is_bare = maximum(maximum(bare, is_needles) * (1 - is_moss), leaves.bare)
    return Floor(leaves.albedo, is_bare, maximum(is_bare, is_moss))
