"""Crowns through the year, with their limbs and their shadows."""

from typing import NamedTuple

from ...builder import Colour, Float, Number, Triple, Vector, frame, math
from ...functions import absolute, dot, length, luma, mix, saturate, sin, smoothstep, vector
from ...group import shader_group
from ..common import noise
from .calendar import FROST, frost_share, greenness, in_season, months_after, rgb

# The most months by which a tree is early or late.
LAG = 0.3
BUDS = rgb("#78b048"), rgb("#d2ec6c")
WITHERED = rgb("#6e3c26"), rgb("#c8823e")


class Crown(NamedTuple):
    low: Colour
    high: Colour


@shader_group
def tree_month(month: Float, origin: Vector) -> Float:
    """The month as one tree has it, from 1 to 13."""
    return months_after(month + LAG * sin(dot(origin, (0.83, 1.37, 0))), 7) + 7


@shader_group
def leaf_share(own_month: Float) -> Float:
    """How much of its leaf a tree has, from 0 to 1."""
    return saturate((own_month - 2.9) / 1.6) * saturate((12.5 - own_month) / 1.75)


@shader_group
def turning_crown(
    low: Colour,
    high: Colour,
    early_low: Colour | Triple,
    early_high: Colour | Triple,
    autumn_low: Colour | Triple,
    autumn_high: Colour | Triple,
    turns: Number,
    keeps: Number,
    own_month: Float,
    position: Vector,
    origin: Vector,
    crown_rise: Float,
) -> Crown:
    """The colours of a crown that buds, greens, turns and withers."""
    with frame("It turns from the top down, and bough by bough"):
        boughs = noise((position + vector(position.z, -position.z, 0) * 0.6) / 17).x - 0.5
        since = own_month - turns + 1.5 * boughs + 0.6 * (crown_rise - 0.55)
        early = smoothstep(-1.0, -0.1, since)
        depth = 0.8 + 0.35 * sin(dot(origin, (1.9, -0.7, 0))) + 1.1 * boughs
        late = smoothstep(-0.2, 0.7, since) * saturate(depth)
    with frame("Leaves that stay all winter are brown until the new ones come"):
        kept = smoothstep(4.6, 3.4, own_month + boughs) * (keeps > 0)
        withered = smoothstep(11.1, 12.5, own_month) + kept
        fresh = 0.8 * smoothstep(6.2, 4.2, own_month)

    def coloured(green: Colour, first: Colour | Triple, last: Colour | Triple, end: int) -> Colour:
        turned = mix(mix(mix(green, BUDS[end], fresh), first, early), last, late)
        return mix(turned, WITHERED[end], withered)

    return Crown(
        coloured(low, early_low, autumn_low, 0), coloured(high, early_high, autumn_high, 1)
    )


@shader_group
def blossom_share(own_month: Float, crown_rise: Float) -> Float:
    """How much of a flowering crown is blossom, which the leaves replace from below."""
    return smoothstep(5.7, 4.8, own_month - 0.5 * (crown_rise - 0.5))


@shader_group
def leaves_left(texel_alpha: Float, share: Float, card_normal: Vector, uv: Vector) -> Float:
    """A card's alpha with only a `share` of its leaves. They go one by one, and card by card."""
    card = 2 * absolute(math("FRACT", dot(card_normal, (1.3, 2.1, 1.7))) - 0.5)
    spots = noise(uv * 0.55 + card_normal).z
    # Cards hide one another, so a crown looks half full with far fewer than half of them.
    own = saturate((1.1 * share**2.6 - card) / 0.1) * mix(0.5, 1.0, share**2)
    return texel_alpha * saturate(0.5 + 6 * (spots - mix(1.0, -0.1, own))) * saturate(12 * own)


@shader_group
def crown_left(share: Float) -> Float:
    """How much of a whole crown's outline Leaves Left fills. About two cards lie over each spot."""
    cards = saturate(1.1 * share**2.6 - 0.04) * mix(0.6, 1.0, saturate(2 * share**2))
    return 1 - (1 - cards) * (1 - cards)


@shader_group
def twig_haze(origin: Vector, distance: Float) -> Float:
    """How far cards stand for twigs. A far tree has too few of its own to make a winter wood."""
    return smoothstep(35, 55, length(origin)) * smoothstep(45, 85, distance)


@shader_group
def hazy_colour(colour: Colour, top: Number, haze: Float, share: Float, month: Float) -> Colour:
    """A far crown turns to the mauve of twigs as it loses its leaves."""
    twigs = mix(rgb("#5e4a62"), rgb("#b08e8e"), top)
    rimed = mix(twigs, FROST, frost_share(month) * (0.12 + 0.5 * top))
    return mix(colour, rimed, saturate(3 * haze) * smoothstep(0.7, 0.25, share))


@shader_group
def evergreen_colour(colour: Colour, month: Float, lit_normal: Vector, exposure: Number) -> Colour:
    """Needles are bright with new growth in May, and blue with rime in winter."""
    shoots = in_season(month, 4.6, 6.4, 1.2) * exposure
    rime = frost_share(month) * (0.04 + 0.6 * exposure * smoothstep(0.35, 0.85, lit_normal.z))
    return mix(colour * mix((1, 1, 1), (1.45, 1.22, 0.8), shoots), FROST, rime)


@shader_group
def crown_tint(leaves: Colour, summer: Colour, own_month: Float, evergreen: Float) -> Colour:
    """The colour that limbs take from their crown."""
    green = mix(leaves, summer, smoothstep(4.8, 5.7, own_month))
    russet = rgb("#8a4a26")
    turned = smoothstep(9.0, 10.3, own_month) * (1 - evergreen) * smoothstep(0.6, 0.4, luma(leaves))
    return mix(green, russet, turned)


@shader_group
def rimed_wood(wood: Colour, month: Float, shelter: Float, lit_normal: Vector) -> Colour:
    """Bark under hoar frost, which is thickest on the twigs."""
    twig = smoothstep(0.4, 1, shelter)
    exposed = smoothstep(0.25, 0.6, lit_normal.z + 0.45 * twig)
    return mix(wood, (0.85, 1.0, 1.35), frost_share(month) * (0.75 * exposed + 0.04 * twig))


@shader_group
def hedge_body(colour: Colour, month: Float, foliage: Float) -> Colour:
    """What stands for the depths of a hedge turns brown with its leaves."""
    turned = foliage * greenness(colour) * in_season(month, 10.1, 16.0, 1.3)
    return mix(colour, rgb("#5c3a26"), turned)
